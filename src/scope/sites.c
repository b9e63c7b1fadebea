#include "scope/sites.h"

#include <link.h>
#include <stdlib.h>

#include "base/registry.h"

/* Past this, a call throws or jumps too often to stop each time; its samples are still checked. */
enum { MOST_IDLE_GUARD_HITS = 32 };

struct site {
    struct engine_site where;
    struct site_meaning meaning;
};

struct process_sites {
    const struct site_options *options;
    struct process_ref process;
    struct layout *layout; /* of the last search */
    struct places places;
    struct registry present;
    bool has_guards, drops_inlined, is_loading, wants_starts, wants_ends;
    bool awaits_first_call;
    unsigned searches, idle_guard_hits;
};

struct process_sites *process_sites_create(const struct site_options *options,
                                           struct process_ref process)
{
    struct process_sites *sites = xcalloc(1, sizeof *sites);
    *sites = (struct process_sites){options, process};
    return sites;
}

void process_sites_forget(struct process_sites *sites)
{
    REGISTRY_EACH (struct site, site, &sites->present)
        free(site);
    registry_deinit(&sites->present);
}

void process_sites_destroy(struct process_sites *sites)
{
    process_sites_forget(sites);
    places_deinit(&sites->places);
    layout_release(sites->layout);
    free(sites);
}

/* A site of a library that has gone must not stand for one of the library that took its place. */
static void remove_sites_of_lost_modules(struct process_sites *sites, const struct layout *layout)
{
    REGISTRY_EACH (struct site, site, &sites->present) {
        const struct loaded_file *was = layout_find(sites->layout, site->where.address);
        const struct loaded_file *is = layout_find(layout, site->where.address);
        if (was && !(is && is->file == was->file && is->bias == was->bias)) {
            engine_remove_site(sites->options->engine, sites->process, site->where.address);
            free(registry_remove(&sites->present, site->where.address));
        }
    }
}

bool process_sites_search(struct process_sites *sites, struct layout *layout)
{
    if (layout == sites->layout)
        return false;
    remove_sites_of_lost_modules(sites, layout);
    layout_release(sites->layout);
    sites->layout = layout_retain(layout);
    sites->is_loading = !sites->searches++ && !layout_runtime_symbol(layout, SIGNAL_MASK);
    places_deinit(&sites->places);
    sites->places = finder_search(sites->options->finder, layout);
    return true;
}

static struct site *want(struct registry *wanted, uint64_t address)
{
    struct site *site = registry_find(wanted, address);
    if (!site) {
        site = registry_add(wanted, address, xcalloc(1, sizeof *site));
        site->where.address = address;
    }
    return site;
}

static void want_places(const struct process_sites *sites, struct registry *wanted)
{
    bool is_region = sites->options->is_region;
    for (size_t i = 0; i < sites->places.count; i++) {
        const struct found_place *place = &sites->places.items[i];
        bool is_end = is_region && place->sought == 1;
        if (sites->options->following != FOLLOWS_ALL &&
            !(is_end ? sites->wants_ends : sites->wants_starts))
            continue;
        if (place->kind == PLACE_INLINED &&
            (sites->drops_inlined || (is_region && place->is_later_part)))
            continue;
        struct site *site = want(wanted, place->entry);
        site->where.semaphore = place->semaphore;
        if (is_end) {
            site->meaning.ends_region = true;
        } else if (!site->meaning.starts || site->meaning.place.kind == PLACE_INLINED) {
            site->meaning.starts = true;
            site->meaning.place = *place;
            site->where.purpose = is_region ? FOR_HITS : FOR_ENTRIES;
        }
    }
}

static void want_runtime(const struct process_sites *sites, struct registry *wanted,
                         enum runtime_symbol symbol, enum guard guard)
{
    size_t count;
    AUTO_FREE uint64_t *entries =
        finder_runtime_entries(sites->options->finder, sites->layout, symbol, &count);
    for (size_t i = 0; i < count; i++) {
        struct site *site = entries[i] ? want(wanted, entries[i]) : &(struct site){0};
        site->where.purpose = FOR_HITS;
        site->meaning.is_loader_hook |= symbol == LOADER_HOOK;
        site->meaning.guard = guard;
    }
}

static void want_guards(const struct process_sites *sites, struct registry *wanted)
{
    static const struct {
        enum runtime_symbol symbol;
        enum guard guard;
    } exits[] = {{BEGIN_CATCH, GUARD_CATCH},         {THREAD_EXIT, GUARD_THREAD_EXIT},
                 {PROCESS_EXIT, GUARD_PROCESS_EXIT}, {LONGJMP, GUARD_LONGJMP},
                 {BSD_LONGJMP, GUARD_LONGJMP},       {SIGNAL_LONGJMP, GUARD_LONGJMP},
                 {CHECKED_LONGJMP, GUARD_LONGJMP}};
    for (size_t i = 0; i < COUNT_OF(exits); i++)
        want_runtime(sites, wanted, exits[i].symbol, exits[i].guard);
}

/* A site that the driver needs to hear of stays as it is. */
static void want_signal_function(const struct process_sites *sites, struct registry *wanted,
                                 enum runtime_symbol symbol, enum site_purpose purpose)
{
    size_t count;
    AUTO_FREE uint64_t *entries =
        finder_runtime_entries(sites->options->finder, sites->layout, symbol, &count);
    for (size_t i = 0; i < count; i++)
        if (!registry_find(wanted, entries[i]))
            want(wanted, entries[i])->where.purpose = purpose;
}

static bool stops_at_entries(const struct site_options *options)
{
    return options->following == FOLLOWS_ALL || options->following == FOLLOWS_SOME ||
           (options->following == FOLLOWS_SAMPLED && options->is_region);
}

/* Under the filter, libraries are watched only to learn whether the function exists. A program that
 * has sites is watched until it has its C library, for the sake of the signal functions. */
static void want_loader(const struct process_sites *sites, struct registry *wanted, bool has_sites)
{
    const struct site_options *options = sites->options;
    bool watches = !sites->places.are_final &&
                   (stops_at_entries(options) || finder_first_unknown(options->finder) != SIZE_MAX);
    if (sites->layout->has_only_names)
        engine_stop_at_libraries(options->engine, watches);
    else if (watches || (has_sites && options->engine->can.repairs_all && sites->is_loading))
        want_runtime(sites, wanted, LOADER_HOOK, GUARD_NONE);
}

size_t process_sites_update(struct process_sites *sites)
{
    struct engine *engine = sites->options->engine;
    struct registry wanted = {0};
    size_t failed = SIZE_MAX;
    bool follows = sites->options->following != FOLLOWS_NONE;
    if (follows)
        want_places(sites, &wanted);
    if (follows && sites->has_guards)
        want_guards(sites, &wanted);
    /* A thread's own sites need the signal functions too. */
    bool has_sites = wanted.count || (follows && sites->places.count && !sites->awaits_first_call);
    want_loader(sites, &wanted, has_sites);
    if ((has_sites || wanted.count) && engine->can.repairs_all) {
        want_signal_function(sites, &wanted, SIGNAL_ACTION, FOR_SIGNAL_ACTIONS);
        want_signal_function(sites, &wanted, SIGNAL_MASK, FOR_SIGNAL_MASKS);
    }
    REGISTRY_EACH (struct site, site, &sites->present) {
        const struct site *same = registry_find(&wanted, site->where.address);
        if (same && same->where.purpose == site->where.purpose)
            continue;
        engine_remove_site(engine, sites->process, site->where.address);
        free(registry_remove(&sites->present, site->where.address));
    }
    REGISTRY_EACH (struct site, site, &wanted) {
        if (registry_find(&sites->present, site->where.address) ||
            engine_add_site(engine, sites->process, site->where))
            continue;
        if (site->meaning.starts || site->meaning.ends_region)
            failed = site->meaning.starts ? site->meaning.place.sought : 1;
        free(registry_remove(&wanted, site->where.address));
    }
    process_sites_forget(sites);
    sites->present = wanted;
    return failed;
}

void process_sites_await_first_call(struct process_sites *sites)
{
    sites->awaits_first_call = true;
    /* The tracer then asks anew how the process handles SIGTRAP. */
    engine_remove_all_sites(sites->options->engine, sites->process);
}

bool process_sites_choose(struct process_sites *sites, bool starts, bool ends)
{
    bool changes = starts != sites->wants_starts || ends != sites->wants_ends;
    sites->wants_starts = starts;
    sites->wants_ends = ends;
    sites->awaits_first_call &= !starts;
    return changes;
}

const struct places *process_sites_places(const struct process_sites *sites)
{
    return &sites->places;
}

struct site_meaning process_sites_meaning(const struct process_sites *sites, uint64_t address)
{
    const struct site *site = registry_find(&sites->present, address);
    return site ? site->meaning : (struct site_meaning){0};
}

bool process_sites_loader_is_done(const struct process_sites *sites,
                                  const struct followed_thread *thread)
{
    enum { WORDS_BEFORE_STATE = 3 }; /* in struct r_debug */
    uint64_t address = layout_runtime_symbol(sites->layout, LOADER_STATE), state = RT_CONSISTENT;
    if (address)
        proc_read_words(thread->tid,
                        address + WORDS_BEFORE_STATE * thread->process->arch->word_size,
                        sizeof(int), &state, 1);
    return state == RT_CONSISTENT;
}

void process_sites_want_guards(struct process_sites *sites, const struct followed_thread *thread)
{
    bool had_guards = sites->has_guards;
    sites->has_guards = true;
    sites->awaits_first_call = false;
    sites->idle_guard_hits = 0;
    if (process_sites_search(sites, thread_layout(thread, had_guards ? AS_LAST_SEEN : CHECKED)) ||
        !had_guards)
        process_sites_update(sites);
}

void process_sites_note_idle_guard(struct process_sites *sites, bool any_thread_is_in_call)
{
    if (sites->has_guards &&
        (!any_thread_is_in_call || ++sites->idle_guard_hits >= MOST_IDLE_GUARD_HITS)) {
        sites->has_guards = false;
        process_sites_update(sites);
    }
}

void process_sites_drop_inlined(struct process_sites *sites)
{
    sites->drops_inlined = true;
    process_sites_update(sites);
}
