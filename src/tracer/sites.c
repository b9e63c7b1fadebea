#include "tracer/sites.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/registry.h"
#include "linux/proc.h"
#include "linux/process.h"
#include "tracer/slots.h"

enum { MOST_REMEMBERED = 4096 };

struct sites {
    unsigned references, withdrawals, insertions;
    pid_t pid;
    int memory;
    const struct architecture *arch;
    struct ledger *ledger;
    struct registry by_address;
    struct slots slots;
};

struct sites *sites_create(pid_t pid, const struct architecture *arch, struct ledger *ledger)
{
    int memory = proc_open_memory(pid);
    if (memory < 0)
        return NULL;
    struct sites *sites = xcalloc(1, sizeof *sites);
    *sites = (struct sites){1, .pid = pid, .memory = memory, .arch = arch, .ledger = ledger};
    return sites;
}

struct sites *sites_retain(struct sites *sites)
{
    if (sites)
        sites->references++;
    return sites;
}

void sites_release(struct sites *sites)
{
    if (!sites || --sites->references)
        return;
    sites_withdraw(sites, WITHDRAWN_FOR_GOOD, true);
    slots_restore(&sites->slots, sites->memory);
    REGISTRY_EACH (struct site, site, &sites->by_address)
        free(site);
    registry_deinit(&sites->by_address);
    close(sites->memory);
    free(sites);
}

static bool is_wanted(const struct site *site)
{
    return site->is_shared || site->owners;
}

/* Returns whether the site is now as it should be. */
static bool update(struct sites *sites, struct site *site)
{
    bool is_muted = site->role == SITE_ENTRY && (sites->withdrawals & WITHDRAWN_ENTRIES);
    bool belongs_in = !(sites->withdrawals & ~WITHDRAWN_ENTRIES) &&
                      (site->owners || (site->is_shared && !is_muted));
    if (belongs_in == (site->line != 0))
        return true;
    if (!belongs_in) {
        patch_undo(&site->patch, sites->memory);
    } else if ((site->line = ledger_note_patch(sites->ledger, sites->pid, &site->patch)) &&
               patch_apply(&site->patch, sites->memory)) {
        site->insertions = ++sites->insertions;
        return true;
    }
    ledger_strike(sites->ledger, site->line);
    site->line = 0;
    return !belongs_in;
}

static void forget_oldest(struct sites *sites)
{
    struct site *oldest = NULL;
    REGISTRY_EACH (struct site, site, &sites->by_address)
        if (!is_wanted(site) && (!oldest || site->insertions < oldest->insertions))
            oldest = site;
    if (oldest)
        free(registry_remove(&sites->by_address, oldest->patch.address));
}

/* The code may have changed since the site was last wanted. */
struct site *sites_prepare(struct sites *sites, uint64_t address)
{
    struct site *site = sites_find(sites, address);
    if (site && is_wanted(site))
        return site;
    if (address % sites->arch->breakpoint.size)
        return NULL;
    unsigned char bytes[DECODED_BYTES];
    struct instruction instruction;
    size_t size = sites_read_code(sites, address, bytes, sizeof bytes);
    if (!sites->arch->instructions->decode(&instruction, sites->arch, bytes, size) ||
        (!sites->slots.count && !slots_find(&sites->slots, process_living_thread(sites->pid),
                                            sites->arch->word_size, sites->memory)))
        return NULL;
    if (!site && sites->by_address.count >= MOST_REMEMBERED)
        forget_oldest(sites);
    if (!site)
        site = registry_add(&sites->by_address, address, xcalloc(1, sizeof *site));
    site->instruction = instruction;
    site->patch = (struct patch){address, .size = MIN(size, sizeof site->patch.original),
                                 .breakpoint = sites->arch->breakpoint};
    memcpy(site->patch.original, bytes, site->patch.size);
    return site;
}

bool sites_add_shared(struct sites *sites, uint64_t address, uint64_t semaphore,
                      enum site_role role)
{
    struct site *site = sites_prepare(sites, address);
    if (!site)
        return false;
    if (!site->line)
        site->patch.semaphore = semaphore;
    site->is_shared = true;
    site->role = role;
    return site->is_shared = update(sites, site);
}

void sites_remove_shared(struct sites *sites, uint64_t address)
{
    struct site *site = sites_find(sites, address);
    if (site) {
        site->is_shared = false;
        update(sites, site);
        slots_restore_unused(&sites->slots, sites->memory);
    }
}

void sites_remove_all_shared(struct sites *sites)
{
    REGISTRY_EACH (struct site, site, &sites->by_address)
        sites_remove_shared(sites, site->patch.address);
}

bool sites_add_owner(struct sites *sites, uint64_t address)
{
    struct site *site = sites_prepare(sites, address);
    if (!site)
        return false;
    site->owners++;
    bool is_added = update(sites, site);
    site->owners -= !is_added;
    return is_added;
}

void sites_remove_owner(struct sites *sites, uint64_t address)
{
    struct site *site = sites_find(sites, address);
    site->owners--;
    update(sites, site);
}

void sites_withdraw(struct sites *sites, enum withdrawal reason, bool holds)
{
    if (!sites || holds == ((sites->withdrawals & reason) != 0))
        return;
    sites->withdrawals ^= reason;
    REGISTRY_EACH (struct site, site, &sites->by_address)
        update(sites, site);
}

struct site *sites_find(const struct sites *sites, uint64_t address)
{
    return sites ? registry_find(&sites->by_address, address) : NULL;
}

bool sites_explain_trap(const struct sites *sites, const struct site *site)
{
    unsigned char bytes[sizeof site->patch.original];
    size_t size = sites->arch->breakpoint.size;
    return site->line || (sites_read_code(sites, site->patch.address, bytes, size) == size &&
                          memcmp(bytes, site->patch.original, size) == 0);
}

bool sites_were_ever_in(const struct sites *sites)
{
    return sites && sites->insertions;
}

/* While there is any memory, reading an address that is not mapped gives an error. */
bool sites_have_lost_memory(const struct sites *sites)
{
    struct thread_status main_thread;
    return !proc_thread_status(sites->pid, &main_thread) || main_thread.is_dying ||
           pread(sites->memory, &(char){0}, 1, 0) == 0;
}

size_t sites_read_code(const struct sites *sites, uint64_t address, unsigned char *bytes,
                       size_t size)
{
    ssize_t length = pread(sites->memory, bytes, size, (off_t)address);
    const struct opcode *breakpoint = &sites->arch->breakpoint;
    for (ssize_t i = 0; i + (ssize_t)breakpoint->size <= length; i += (ssize_t)breakpoint->size) {
        const struct site *site = memcmp(bytes + i, breakpoint->bytes, breakpoint->size) == 0
                                      ? sites_find(sites, address + i)
                                      : NULL;
        if (site && site->line)
            memcpy(bytes + i, site->patch.original, breakpoint->size);
    }
    return length < 0 ? 0 : length;
}

/* A site may have gone in or out between the fork and our hearing of it, so all are tried. */
void sites_clean_copy(const struct sites *sites, int memory)
{
    REGISTRY_EACH (const struct site, site, &sites->by_address)
        patch_undo(&site->patch, memory);
    slots_restore(&sites->slots, memory);
}

uint64_t sites_take_slot(struct sites *sites, const unsigned char code[SLOT_SIZE], bool is_for_long)
{
    return slots_take(&sites->slots, sites->memory, code, is_for_long);
}

void sites_give_back_slot(struct sites *sites, uint64_t slot)
{
    slots_give_back(&sites->slots, slot);
}
