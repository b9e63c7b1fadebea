#include "engine/gdb_sites.h"

#include <stdlib.h>

#include "gdb/breakpoints.h"
#include "gdb/registers.h"

struct gdb_sites {
    struct gdb *gdb;
    struct placed_site {
        struct engine_site site;
        int thread; /* 0 for all */
        int breakpoint;
    } * placed;
    size_t count;
    int new_thread_watch;
    bool is_muted, has_made_threads;
};

struct gdb_sites *gdb_sites_create(struct gdb *gdb)
{
    struct gdb_sites *sites = xcalloc(1, sizeof *sites);
    sites->gdb = gdb;
    return sites;
}

void gdb_sites_destroy(struct gdb_sites *sites)
{
    free(sites->placed);
    free(sites);
}

static bool place(struct gdb_sites *sites, struct engine_site site, int thread)
{
    int breakpoint = gdb_break_at_address(sites->gdb, site.address, thread);
    if (!breakpoint)
        return false;
    *APPEND(sites->placed, sites->count) = (struct placed_site){site, thread, breakpoint};
    if (site.semaphore)
        gdb_add_to_counter(sites->gdb, site.semaphore, 1);
    return true;
}

static void take_out(struct gdb_sites *sites, size_t index)
{
    const struct placed_site *placed = &sites->placed[index];
    gdb_delete_breakpoint(sites->gdb, placed->breakpoint);
    if (placed->site.semaphore)
        gdb_add_to_counter(sites->gdb, placed->site.semaphore, -1);
    sites->placed[index] = sites->placed[--sites->count];
}

bool gdb_sites_add(struct gdb_sites *sites, struct engine_site site)
{
    return place(sites, site, 0);
}

void gdb_sites_remove(struct gdb_sites *sites, uint64_t address)
{
    for (size_t i = sites->count; i-- > 0;)
        if (!sites->placed[i].thread && sites->placed[i].site.address == address)
            take_out(sites, i);
    gdb_flush(sites->gdb);
}

bool gdb_sites_set_own(struct gdb_sites *sites, int thread, const struct thread_sites *own)
{
    uint64_t missing[] = {own->return_address, own->body};
    for (size_t i = sites->count; i-- > 0;) {
        uint64_t address = sites->placed[i].site.address;
        if (sites->placed[i].thread != thread)
            continue;
        if (address == missing[0] || address == missing[1])
            missing[address == missing[1]] = 0;
        else
            take_out(sites, i);
    }
    for (size_t i = 0; i < COUNT_OF(missing); i++) {
        if (missing[i] && (own->returns_to_generated_code ||
                           !place(sites, (struct engine_site){missing[i]}, thread))) {
            gdb_sites_set_own(sites, thread, &(struct thread_sites){0});
            return false;
        }
    }
    return true;
}

void gdb_sites_remove_all(struct gdb_sites *sites, bool code_is_gone)
{
    while (sites->count) {
        if (code_is_gone)
            sites->placed[sites->count - 1].site.semaphore = 0;
        take_out(sites, sites->count - 1);
    }
    gdb_delete_breakpoint(sites->gdb, sites->new_thread_watch);
    gdb_flush(sites->gdb);
    *sites = (struct gdb_sites){sites->gdb, sites->placed};
}

void gdb_sites_mute_entries(struct gdb_sites *sites, bool muted)
{
    muted &= !sites->has_made_threads;
    if (muted == sites->is_muted)
        return;
    sites->is_muted = muted;
    if (!sites->new_thread_watch)
        sites->new_thread_watch = gdb_break_at_name(sites->gdb, "pthread_create");
    for (size_t i = 0; i < sites->count; i++)
        if (sites->placed[i].site.purpose == FOR_ENTRIES)
            gdb_enable_breakpoint(sites->gdb, sites->placed[i].breakpoint, !muted);
    gdb_enable_breakpoint(sites->gdb, sites->new_thread_watch, muted);
}

bool gdb_sites_absorb_hit(struct gdb_sites *sites, int breakpoint)
{
    if (!breakpoint || breakpoint != sites->new_thread_watch)
        return false;
    sites->has_made_threads = true;
    gdb_sites_mute_entries(sites, false);
    return true;
}
