/* The breakpoint sites of one address space. A site is in for as long as someone wants it: the
 * driver, for all threads, or single threads for themselves. */
#pragma once

#include "linux/instruction.h"
#include "tracer/ledger.h"
#include "tracer/protocol.h"

struct sites;

struct site {
    struct patch patch;
    struct instruction instruction;
    bool is_shared;
    enum site_role role; /* as a shared one */
    unsigned owners;
    unsigned line;       /* in the ledger, while it is in */
    unsigned insertions; /* tells one stay in the program from the next */
    bool is_crowded;     /* threads have had to pass it while another owned it */
};

/* NULL if we may not reach the process's memory. */
struct sites *sites_create(pid_t pid, const struct architecture *arch, struct ledger *ledger);
struct sites *sites_retain(struct sites *sites);
/* The last release takes everything out. */
void sites_release(struct sites *sites);

bool sites_add_shared(struct sites *sites, uint64_t address, uint64_t semaphore,
                      enum site_role role);
void sites_remove_shared(struct sites *sites, uint64_t address);
void sites_remove_all_shared(struct sites *sites);
bool sites_add_owner(struct sites *sites, uint64_t address);
void sites_remove_owner(struct sites *sites, uint64_t address);

/* While any reason holds, the sites stay out but are remembered. */
enum withdrawal {
    WITHDRAWN_FOR_LAPSE = 1,
    WITHDRAWN_FOR_VFORK = 2,
    WITHDRAWN_FOR_GOOD = 4,
    WITHDRAWN_ENTRIES = 8,      /* only those, which no thread needs at present */
    WITHDRAWN_FOR_SIGTRAP = 16, /* whose handler we must know first */
};
void sites_withdraw(struct sites *sites, enum withdrawal reason, bool holds);

/* Reads the instruction there, and puts nothing in. NULL if we could not pass it. */
struct site *sites_prepare(struct sites *sites, uint64_t address);
/* Also finds one that is out, since a thread may have met it just before. */
struct site *sites_find(const struct sites *sites, uint64_t address);
/* Whether a trap at this site can be ours, and not that of code which has since replaced it. */
bool sites_explain_trap(const struct sites *sites, const struct site *site);
bool sites_were_ever_in(const struct sites *sites);
/* Or are about to, by an exit or an exec of which we have yet to hear. */
bool sites_have_lost_memory(const struct sites *sites);

/* The code as it would be without us. Returns how much could be read. */
size_t sites_read_code(const struct sites *sites, uint64_t address, unsigned char *bytes,
                       size_t size);
/* Takes out of a fork's memory whatever it may have inherited. */
void sites_clean_copy(const struct sites *sites, int memory);

uint64_t sites_take_slot(struct sites *sites, const unsigned char code[SLOT_SIZE],
                         bool is_for_long);
void sites_give_back_slot(struct sites *sites, uint64_t slot);
