#include "scope/scope.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "base/duration.h"
#include "base/random.h"
#include "base/registry.h"
#include "linux/syscall_state.h"
#include "scope/call_frame.h"
#include "scope/conditions.h"

static const double plain_stop = 300e-6;

struct scoped_process {
    struct process_ref ref;
    struct process_sites *sites;
    struct filter *filter;
    struct layout *filtered; /* the layout that the filter is for */
    bool has_its_libraries;
    const struct followed_process *followed;
    struct ration *ration;
    bool is_overdrawn;
    double unmatched;       /* of the stops at calls, by other stops */
    double overdrew_in_gap; /* when it last did */
};

struct scoping {
    struct scope_parts parts;
    struct scope_options options;
    struct scope_listener listener;
    struct site_options site_options;
    struct calls *calls;
    struct conditions *conditions;
    struct repeat *repeat; /* or NULL */
    struct registry processes;
    struct ration *last_ration; /* of the process that has ended last */
    struct recent_times stops;
    double warmed_up;
    bool has_prepared_reader, is_at_loader;
};

static struct scoped_process *process_of(const struct scoping *scope,
                                         const struct followed_thread *thread)
{
    return registry_find(&scope->processes, thread->process->ref.number);
}

static enum following following_of(const struct scoping *scope)
{
    return scope->site_options.following;
}

static void charge(struct scoping *scope, const struct followed_thread *thread, double seconds,
                   double now)
{
    struct scoped_process *process = process_of(scope, thread);
    if (!seconds || following_of(scope) == FOLLOWS_NONE ||
        !ration_charge(process->ration, thread->ref.number, seconds, now))
        return;
    process->is_overdrawn = true;
    scope->listener.on_overdraft(scope->listener.context);
}

/* The stop that ends a sampled call is paid for by the schedule, like the pause that began it. */
static void report(void *context, const struct call_event *event)
{
    struct scoping *scope = context;
    struct call_event priced = *event;
    if (event->resumed > event->stopped && !scope->is_at_loader)
        priced.cost = recent_times_add_stop(&scope->stops, event->resumed - event->stopped);
    double pardoned =
        fmin(fmax(0, priced.cost - plain_stop), scope->options.warm_up - scope->warmed_up);
    scope->warmed_up += pardoned;
    if (following_of(scope) != FOLLOWS_SAMPLED || event->kind == CALL_HELD)
        charge(scope, event->thread, priced.cost - pardoned, event->resumed);
    if (priced.cost) {
        double *unmatched = &process_of(scope, event->thread)->unmatched;
        *unmatched = fmin(*unmatched + priced.cost - pardoned, scope->options.ration.overdraft / 4);
    }
    if (event->kind == CALL_INLINED)
        process_sites_drop_inlined(process_of(scope, event->thread)->sites);
    scope->listener.on_call(scope->listener.context, &priced);
}

/* To follow fewer calls would not end the other stops, so those count only as far as the calls' do.
 */
void scope_on_delay(struct scoping *scope, const struct followed_thread *thread, double of_calls,
                    double others)
{
    struct scoped_process *process = process_of(scope, thread);
    others = following_of(scope) == FOLLOWS_SAMPLED ? 0 : fmin(others, process->unmatched);
    charge(scope, thread, of_calls + others, engine_now(scope->parts.engine));
    process->unmatched -= others;
}

static bool is_in_code(const struct layout *layout, uint64_t address)
{
    const struct elf_segment *segment = layout_segment_at(layout, address);
    return layout->has_only_names || (segment && segment->executable);
}

static uint64_t pointer_guard(void *context, const struct followed_thread *thread)
{
    (void)context;
    const struct layout *layout = thread_layout(thread, AS_LAST_SEEN);
    uint64_t address = layout_runtime_symbol(layout, POINTER_GUARD);
    return address ? address : layout_runtime_symbol(layout, STATIC_POINTER_GUARD);
}

static bool is_in_module(void *context, const struct followed_thread *thread, uint64_t address)
{
    (void)context;
    return is_in_code(thread_layout(thread, AS_LAST_SEEN), address) ||
           is_in_code(thread_layout(thread, CHECKED), address);
}

static void want_guards(void *context, const struct followed_thread *thread)
{
    process_sites_want_guards(process_of(context, thread)->sites, thread);
}

static void note_idle_guard(void *context, const struct followed_thread *thread, bool any_in_call)
{
    process_sites_note_idle_guard(process_of(context, thread)->sites, any_in_call);
}

static bool choose(void *context, const struct call_entry *entry, char **label)
{
    struct scoping *scope = context;
    AUTO_ERROR struct error problem = {0};
    bool counts = conditions_choose(scope->conditions, entry, label, &problem);
    if (problem.message)
        scope->listener.on_bad_expression(scope->listener.context, problem.message);
    return counts;
}

static bool keep(void *context, const struct followed_thread *thread)
{
    return repeat_keeps(((struct scoping *)context)->repeat, thread);
}

static double admit(void *context, const struct followed_thread *thread, double time)
{
    struct scoping *scope = context;
    return following_of(scope) == FOLLOWS_SOME
               ? ration_admit(process_of(scope, thread)->ration, thread->ref.number, time)
               : following_of(scope) == FOLLOWS_ALL;
}

static struct call_frame find_outer_call(void *context, const struct followed_thread *thread,
                                         const struct engine_event *hit)
{
    struct scoping *scope = context;
    struct capture capture;
    struct capture_request request = {scope->options.capture, NULL, thread, hit, true};
    capture_init(&capture, &request);
    capture_unwind_quickly(&capture, &request);
    struct filter_match match = scope_filter(scope, thread, &capture);
    struct call_frame frame =
        match.caller > 1 ? call_frame_of(thread, &capture, &match) : (struct call_frame){0};
    capture_deinit(&capture);
    return frame;
}

static struct region_ends own_ends(void *context, const struct followed_thread *thread)
{
    return thread->process->thread_count > 1
               ? region_ends_among(process_sites_places(process_of(context, thread)->sites))
               : (struct region_ends){0};
}

/* Returns whether the starts have just gone in. */
static bool choose_sites(struct scoping *scope, struct scoped_process *process)
{
    bool is_open = following_of(scope) == FOLLOWS_SOME && ration_is_open(process->ration);
    struct shared_ends needed = scope->site_options.is_region
                                    ? calls_need_shared(scope->calls, process->followed)
                                    : (struct shared_ends){0};
    if (!process_sites_choose(process->sites, is_open || needed.start, is_open || needed.end))
        return false;
    process_sites_update(process->sites);
    return is_open;
}

static void review_ends(void *context, const struct followed_thread *thread)
{
    choose_sites(context, process_of(context, thread));
}

static bool has_expressions(const struct scope_options *options)
{
    return options->condition || options->label;
}

struct scoping *scope_create(struct scope_parts parts, struct scope_options options,
                             struct scope_listener listener)
{
    struct scoping *scope = xcalloc(1, sizeof *scope);
    bool is_region = options.capture->is_region;
    struct calls_hooks hooks = {scope,
                                report,
                                is_in_module,
                                want_guards,
                                note_idle_guard,
                                has_expressions(&options) ? choose : NULL,
                                options.repeats ? keep : NULL,
                                admit,
                                find_outer_call,
                                own_ends,
                                review_ends,
                                pointer_guard};
    *scope = (struct scoping){parts,
                              options,
                              listener,
                              {parts.engine, parts.finder, is_region, options.following},
                              calls_create(parts.engine, is_region, hooks),
                              conditions_create(parts.reader, options.condition, options.label)};
    calls_set_following(scope->calls, options.following);
    if (options.repeats)
        scope->repeat = repeat_create(parts.engine, scope->calls, options.repeats,
                                      listener.on_repeat, listener.context);
    return scope;
}

static void remove_process(struct scoping *scope, struct scoped_process *process)
{
    process_sites_destroy(process->sites);
    filter_destroy(process->filter);
    layout_release(process->filtered);
    ration_destroy(scope->last_ration);
    scope->last_ration = process->ration;
    free(registry_remove(&scope->processes, process->ref.number));
}

void scope_destroy(struct scoping *scope)
{
    REGISTRY_EACH (struct scoped_process, process, &scope->processes)
        remove_process(scope, process);
    registry_deinit(&scope->processes);
    ration_destroy(scope->last_ration);
    repeat_destroy(scope->repeat);
    conditions_destroy(scope->conditions);
    calls_destroy(scope->calls);
    free(scope);
}

/* GDB takes long over its first symbols, and no tick is missed while no thread is in scope. */
static void prepare_reader(struct scoping *scope, const struct followed_thread *thread)
{
    const struct places *places = process_sites_places(process_of(scope, thread)->sites);
    bool reads_samples = capture_needs_reader(scope->options.capture);
    const char *expressions[] = {scope->options.condition, scope->options.label};
    scope->has_prepared_reader = true;
    if (reads_samples)
        reader_prepare(scope->parts.reader, thread, 0, NULL, 0);
    for (size_t i = 0; i < places->count && (reads_samples || has_expressions(&scope->options));
         i++)
        if (places->items[i].kind != PLACE_INLINED)
            reader_prepare(scope->parts.reader, thread, places->items[i].body, expressions,
                           COUNT_OF(expressions));
}

static void update(struct scoping *scope, const struct followed_thread *thread)
{
    size_t failed = process_sites_update(process_of(scope, thread)->sites);
    double now = engine_now(scope->parts.engine);
    if (failed != SIZE_MAX)
        report(scope, &(struct call_event){CALL_UNFOLLOWABLE, thread, now, now, failed});
}

static void search_again(struct scoping *scope, const struct followed_thread *thread)
{
    if (process_sites_search(process_of(scope, thread)->sites, thread_layout(thread, READ_AGAIN)))
        update(scope, thread);
}

static void note_libraries(struct scoping *scope, struct scoped_process *process)
{
    if (!process->has_its_libraries && finder_first_unknown(scope->parts.finder) != SIZE_MAX)
        scope->listener.on_unknown(scope->listener.context);
    process->has_its_libraries = true;
}

static bool is_still_loading(const struct followed_thread *thread)
{
    const struct layout *layout = thread_layout(thread, AS_LAST_SEEN);
    const struct elf_file *elf = layout->executable ? &layout->executable->elf : NULL;
    return elf && (elf->has_interpreter || elf->has_soname) &&
           (thread->process->origin == BY_EXEC || (layout->has_only_names && layout->count < 2));
}

double scope_on_process_start(struct scoping *scope, const struct followed_thread *thread,
                              const struct engine_event *event)
{
    struct engine *engine = scope->parts.engine;
    struct scoped_process *process =
        registry_add(&scope->processes, event->process.number, xcalloc(1, sizeof *process));
    struct ration_options ration = scope->options.ration;
    ration.seed = random_keyed(ration.seed, event->process.number).state;
    *process = (struct scoped_process){
        event->process, process_sites_create(&scope->site_options, event->process),
        .followed = thread->process,
        .ration = ration_create(ration, scope->last_ration, engine_now(engine))};
    bool is_open = following_of(scope) == FOLLOWS_SOME && ration_is_open(process->ration);
    process_sites_choose(process->sites, is_open, is_open);
    if (event->origin == BY_FORK && following_of(scope) == FOLLOWS_SAMPLED &&
        !scope->site_options.is_region)
        process_sites_await_first_call(process->sites);
    bool seeks = scope->options.capture->function_count > 0;
    if (seeks)
        process_sites_search(process->sites, thread_layout(thread, AS_LAST_SEEN));
    if (!event->is_held) /* and so runs meanwhile */
        prepare_reader(scope, thread);
    if (seeks)
        update(scope, thread);
    if (seeks && !event->is_held) /* it may have loaded a library meanwhile */
        search_again(scope, thread);
    bool is_loading = seeks && is_still_loading(thread);
    double resumed = engine_now(engine);
    if (event->origin == BY_CLONE)
        repeat_on_clone(scope->repeat, thread);
    else if (event->is_held)
        resumed = engine_resume(engine, thread->ref, NULL).time;
    if (seeks && !is_loading)
        note_libraries(scope, process);
    return resumed;
}

static void remove_sites(struct scoping *scope, struct scoped_process *process)
{
    engine_remove_all_sites(scope->parts.engine, process->ref);
    process_sites_forget(process->sites);
    calls_cut_short(scope->calls, process->ref, engine_now(scope->parts.engine));
    process_sites_choose(process->sites, false, false);
    process_sites_update(process->sites);
}

/* Returns when it next has something to do. */
static double keep_ration(struct scoping *scope, struct scoped_process *process)
{
    struct engine *engine = scope->parts.engine;
    bool follows_some = following_of(scope) == FOLLOWS_SOME;
    bool was_open = follows_some && ration_is_open(process->ration);
    if (process->is_overdrawn && follows_some)
        ration_tighten(process->ration, engine_now(engine));
    if (process->is_overdrawn && !was_open) {
        /* Once may be what is left of a window's costs. */
        if (!follows_some || engine_now(engine) < process->overdrew_in_gap + 1) {
            remove_sites(scope, process);
            scope->listener.on_crowding(scope->listener.context);
        }
        process->overdrew_in_gap = engine_now(engine);
    }
    process->is_overdrawn = false;
    if (!follows_some)
        return INFINITY;
    double next = ration_keep_time(process->ration, engine_now(engine));
    if (was_open != ration_is_open(process->ration) && choose_sites(scope, process))
        ration_note_sites(process->ration, engine_now(engine));
    return next;
}

void scope_on_hit(struct scoping *scope, const struct followed_thread *thread,
                  const struct engine_event *event)
{
    struct scoped_process *process = process_of(scope, thread);
    struct site_meaning meaning =
        process_sites_meaning(process->sites, event->registers.general[thread->process->arch->pc]);
    bool has_loaded =
        meaning.is_loader_hook && process_sites_loader_is_done(process->sites, thread);
    if (has_loaded)
        search_again(scope, thread);
    if (meaning.starts && !scope->has_prepared_reader)
        prepare_reader(scope, thread);
    scope->is_at_loader = meaning.is_loader_hook;
    calls_on_hit(scope->calls, thread, event, &meaning);
    scope->is_at_loader = false;
    if (following_of(scope) == FOLLOWS_SOME)
        keep_ration(scope, process);
    if (has_loaded)
        note_libraries(scope, process);
}

void scope_on_libraries(struct scoping *scope, const struct followed_thread *thread,
                        const struct engine_event *event)
{
    bool seeks = scope->options.capture->function_count > 0;
    if (seeks)
        search_again(scope, thread);
    else
        thread_layout(thread, READ_AGAIN);
    if (event->is_held)
        scope->listener.on_call(
            scope->listener.context,
            &(struct call_event){CALL_HELD, thread, event->time,
                                 engine_resume(scope->parts.engine, thread->ref, NULL).time});
    if (seeks && thread_layout(thread, AS_LAST_SEEN)->count > 1)
        note_libraries(scope, process_of(scope, thread));
}

bool scope_on_pause(struct scoping *scope, const struct followed_thread *thread,
                    const struct engine_event *event, uint64_t *return_address)
{
    *return_address = 0;
    return following_of(scope) == FOLLOWS_NONE ||
           calls_on_pause(scope->calls, thread, event, return_address);
}

bool scope_needs_look(const struct scoping *scope, const struct followed_thread *thread)
{
    return calls_need_frame(scope->calls, thread);
}

/* Most calls that a first sample lands in are quick, and not worth GDB's time; one that waits may
 * have no second. A label that moves shows at ever fewer of the later ones. */
static void label_within(struct scoping *scope, const struct capture_request *pause,
                         const struct capture *capture, const struct filter_match *match,
                         unsigned times_found)
{
    const struct followed_thread *thread = pause->thread;
    struct engine_event frame = *pause->stop;
    bool waits = syscall_state_of(thread->proc_id, frame.arch, &frame.registers).will_wait_on;
    bool is_due = times_found == 1 ? waits : !(times_found & (times_found - 1));
    /* A function has few places that it calls from, so those are soon learnt. */
    enum asking asking = is_due ? ASK_IF_NEEDED : match->caller > 1 ? ASK_TO_LEARN : ASK_NOT;
    AUTO_ERROR struct error problem = {0};
    AUTO_FREE char *label = NULL;
    if (match->caller && !match->has_left_frame) {
        frame.registers = capture_registers_at(capture, thread, match->caller - 1);
        if (!conditions_label_within(scope->conditions, thread, &frame, asking, &label, &problem))
            return;
    }
    if (problem.message)
        scope->listener.on_bad_expression(scope->listener.context, problem.message);
    report(scope, &(struct call_event){CALL_LABELLED, thread, frame.time, frame.time, match->sought,
                                       label});
}

struct filter_match scope_look(struct scoping *scope, const struct capture_request *pause,
                               const struct capture *capture)
{
    struct filter_match match = scope_filter(scope, pause->thread, capture);
    struct call_frame frame = call_frame_of(pause->thread, capture, &match);
    unsigned times_found = calls_on_frame(scope->calls, pause->thread, pause->stop, &frame);
    if (times_found && times_found != UINT_MAX && scope->options.labels_within_calls)
        label_within(scope, pause, capture, &match, times_found);
    match.is_in_scope =
        times_found || (match.is_in_scope && following_of(scope) == FOLLOWS_SAMPLED);
    match.is_in_doubt &= !times_found;
    return match;
}

struct resumption scope_resume(struct scoping *scope, const struct followed_thread *thread)
{
    return following_of(scope) == FOLLOWS_NONE
               ? engine_resume(scope->parts.engine, thread->ref, NULL)
               : calls_resume(scope->calls, thread);
}

void scope_after_pause(struct scoping *scope, const struct followed_thread *thread)
{
    calls_after_pause(scope->calls, thread, engine_now(scope->parts.engine));
}

void scope_suppose_call(struct scoping *scope, const struct followed_thread *thread, double now)
{
    if (following_of(scope) == FOLLOWS_ALL && (thread->proc_id || scope->site_options.is_region) &&
        process_sites_places(process_of(scope, thread)->sites)->count)
        calls_suppose(scope->calls, thread, now);
}

void scope_on_thread_end(struct scoping *scope, const struct followed_thread *thread,
                         const struct engine_event *event)
{
    calls_on_thread_end(scope->calls, thread, event);
    ration_end_thread(process_of(scope, thread)->ration, thread->ref.number, event->time);
    if (scope->repeat)
        repeat_on_thread_end(scope->repeat, thread);
    if (thread->process->thread_count == 1)
        remove_process(scope, process_of(scope, thread));
}

bool scope_on_lapse(struct scoping *scope, const struct roster *roster, double time)
{
    calls_on_lapse(scope->calls, time);
    if (scope->repeat)
        repeat_on_lapse(scope->repeat);
    const struct followed_thread *thread;
    for (size_t i = 0; scope->options.capture->function_count && (thread = roster_at(roster, i));
         i++)
        if (process_sites_search(process_of(scope, thread)->sites, thread_layout(thread, CHECKED)))
            update(scope, thread);
    return following_of(scope) != FOLLOWS_NONE;
}

double scope_go_on(struct scoping *scope, bool is_to_end)
{
    double next = INFINITY;
    if (scope->repeat)
        repeat_go_on(scope->repeat, is_to_end);
    if (following_of(scope) == FOLLOWS_SOME || following_of(scope) == FOLLOWS_SAMPLED)
        REGISTRY_EACH (struct scoped_process, process, &scope->processes)
            next = fmin(next, keep_ration(scope, process));
    return next;
}

void scope_end_run(struct scoping *scope)
{
    if (following_of(scope) != FOLLOWS_ALL)
        return;
    scope->warmed_up = 0;
    ration_destroy(scope->last_ration);
    scope->last_ration = NULL;
}

void scope_set_following(struct scoping *scope, enum following following)
{
    bool calls_go_on = following_of(scope) == FOLLOWS_ALL && following != FOLLOWS_NONE;
    REGISTRY_EACH (struct scoped_process, process, &scope->processes)
        if (!calls_go_on)
            calls_cut_short(scope->calls, process->ref, engine_now(scope->parts.engine));
    scope->site_options.following = following;
    calls_set_following(scope->calls, following);
    REGISTRY_EACH (struct scoped_process, process, &scope->processes) {
        process->is_overdrawn &= following == FOLLOWS_SOME;
        if (following == FOLLOWS_SAMPLED) /* whose schedule pays them */
            ration_forgive_debts(process->ration);
        if (!calls_go_on)
            remove_sites(scope, process);
        choose_sites(scope, process);
        process_sites_update(process->sites);
    }
}

bool scope_is_only_inlined(const struct scoping *scope, const struct followed_thread *thread)
{
    const struct places *places = process_sites_places(process_of(scope, thread)->sites);
    for (size_t i = 0; i < places->count; i++)
        if (places->items[i].kind != PLACE_INLINED)
            return false;
    return places->count > 0;
}

struct filter_match scope_filter(struct scoping *scope, const struct followed_thread *thread,
                                 const struct capture *capture)
{
    struct scoped_process *process = process_of(scope, thread);
    if (process_sites_search(process->sites, capture->layout))
        update(scope, thread);
    if (!process->filter || process->filtered != capture->layout) {
        filter_destroy(process->filter);
        process->filter = filter_create(process_sites_places(process->sites));
        layout_release(process->filtered);
        process->filtered = layout_retain(capture->layout);
    }
    return filter_test(process->filter, capture);
}
