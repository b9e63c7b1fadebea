/* Keeps the sites of one process in step with its modules, and says what each of them means. */
#pragma once

#include "capture/roster.h"
#include "profile/profile.h"
#include "symbols/finder.h"

/* The ways out of a call that skip its return. */
enum guard { GUARD_NONE, GUARD_CATCH, GUARD_LONGJMP, GUARD_THREAD_EXIT, GUARD_PROCESS_EXIT };

/* One address can be several things. Zeroed, it is none. */
struct site_meaning {
    bool starts, ends_region, is_loader_hook;
    struct found_place place; /* that it starts */
    enum guard guard;
};

struct site_options {
    struct engine *engine;
    struct finder *finder;
    bool is_region;
    enum following following;
};

struct process_sites;

/* Sets none yet. The options may change, and must outlive it. */
struct process_sites *process_sites_create(const struct site_options *options,
                                           struct process_ref process);
void process_sites_destroy(struct process_sites *sites);

/* Returns whether the process has other modules than at the last search. */
bool process_sites_search(struct process_sites *sites, struct layout *layout);
/* Puts in and takes out what that search, or a change in the options, calls for. Returns the index
 * of a spec whose site cannot go in, or SIZE_MAX. */
size_t process_sites_update(struct process_sites *sites);
/* Unless all calls are followed, the starts and a region's ends are in only while this says so.
 * Returns whether that is a change, which is then for process_sites_update to make. */
bool process_sites_choose(struct process_sites *sites, bool starts, bool ends);
/* After engine_remove_all_sites. */
void process_sites_forget(struct process_sites *sites);

const struct places *process_sites_places(const struct process_sites *sites);
struct site_meaning process_sites_meaning(const struct process_sites *sites, uint64_t address);
/* Whether the loader, at its hook, has finished a change. */
bool process_sites_loader_is_done(const struct process_sites *sites,
                                  const struct followed_thread *thread);

/* Each call wants the guards, and they stay in until they cost stops to no purpose. */
void process_sites_want_guards(struct process_sites *sites, const struct followed_thread *thread);
void process_sites_note_idle_guard(struct process_sites *sites, bool any_thread_is_in_call);
/* For good: the inlined copies, which have been noticed and cannot be followed. */
void process_sites_drop_inlined(struct process_sites *sites);
/* For a new child, which may well set its signals, work and end before a sample finds it in a call.
 */
void process_sites_await_first_call(struct process_sites *sites);
