#include "scope/scope.h"

#include <stdlib.h>

#include "base/registry.h"
#include "scope/conditions.h"

struct scoped_process {
    struct process_ref ref;
    struct process_sites *sites;
    struct filter *filter;
    struct layout *filtered; /* the layout that the filter is for */
    bool has_its_libraries;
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
    bool has_prepared_reader;
};

static struct scoped_process *process_of(const struct scoping *scope,
                                         const struct followed_thread *thread)
{
    return registry_find(&scope->processes, thread->process->ref.number);
}

static void report(void *context, const struct call_event *event)
{
    struct scoping *scope = context;
    if (event->kind == CALL_INLINED)
        process_sites_drop_inlined(process_of(scope, event->thread)->sites);
    scope->listener.on_call(scope->listener.context, event);
}

static bool is_in_code(const struct layout *layout, uint64_t address)
{
    const struct elf_segment *segment = layout_segment_at(layout, address);
    return layout->has_only_names || (segment && segment->executable);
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
                                options.repeats ? keep : NULL};
    *scope = (struct scoping){parts,
                              options,
                              listener,
                              {parts.engine, parts.finder, is_region, options.follows_calls},
                              calls_create(parts.engine, is_region, hooks),
                              conditions_create(parts.reader, options.condition, options.label)};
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
    free(registry_remove(&scope->processes, process->ref.number));
}

void scope_destroy(struct scoping *scope)
{
    REGISTRY_EACH (struct scoped_process, process, &scope->processes)
        remove_process(scope, process);
    registry_deinit(&scope->processes);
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
    scope->has_prepared_reader = true;
    if (reads_samples)
        reader_prepare(scope->parts.reader, thread, 0);
    for (size_t i = 0; i < places->count && (reads_samples || has_expressions(&scope->options));
         i++)
        if (places->items[i].kind != PLACE_INLINED)
            reader_prepare(scope->parts.reader, thread, places->items[i].body);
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
    *process = (struct scoped_process){event->process,
                                       process_sites_create(&scope->site_options, event->process)};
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
    calls_on_hit(scope->calls, thread, event, &meaning);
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
        report(scope,
               &(struct call_event){CALL_HELD, thread, event->time,
                                    engine_resume(scope->parts.engine, thread->ref, NULL).time});
    if (seeks && thread_layout(thread, AS_LAST_SEEN)->count > 1)
        note_libraries(scope, process_of(scope, thread));
}

bool scope_on_pause(struct scoping *scope, const struct followed_thread *thread,
                    const struct engine_event *event, uint64_t *return_address)
{
    *return_address = 0;
    return !scope->site_options.follows_calls ||
           calls_on_pause(scope->calls, thread, event, return_address);
}

void scope_on_thread_end(struct scoping *scope, const struct followed_thread *thread,
                         const struct engine_event *event)
{
    calls_on_thread_end(scope->calls, thread, event);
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
    return scope->site_options.follows_calls;
}

void scope_go_on(struct scoping *scope, bool is_to_end)
{
    if (scope->repeat)
        repeat_go_on(scope->repeat, is_to_end);
}

void scope_use_filter(struct scoping *scope)
{
    scope->site_options.follows_calls = false;
    calls_forget(scope->calls);
    REGISTRY_EACH (struct scoped_process, process, &scope->processes) {
        engine_remove_all_sites(scope->parts.engine, process->ref);
        process_sites_forget(process->sites);
        process_sites_update(process->sites);
    }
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
