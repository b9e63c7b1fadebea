#include "scope/calls.h"

#include <stdlib.h>
#include <string.h>

#include "base/registry.h"

enum {
    SAME_STACK_DISTANCE = 8 << 20, /* a stack pointer further from a frame is on some other stack */
    MOST_POPPED_BY_RETURN = 256,   /* where the callee takes its arguments off the stack */
    FIRST_INSTRUCTION_REACH = 15,
};

/* A thread that has no entry here is outside. */
struct call {
    const struct followed_thread *thread;
    enum { IN_PROLOGUE, KEPT, INSIDE, EXITING } state;
    struct found_place place;
    struct thread_sites sites;
    uint64_t frame_top; /* the caller's stack pointer, which the return restores */
    uint64_t arguments[CALL_ARGUMENTS];
    struct registers at_entry;
    char *label;
    bool has_been_paused;
    unsigned signals;         /* that the thread had had at the entry */
    uint64_t threads_started; /* in its process, if it was then alone; or 0 */
};

struct calls {
    struct engine *engine;
    bool is_region;
    struct calls_hooks hooks;
    struct registry in_progress;
};

/* A held thread, and where it stands. */
struct stop {
    const struct followed_thread *thread;
    const struct engine_event *event;
    uint64_t pc, sp;
    unsigned word_size;
};

struct calls *calls_create(struct engine *engine, bool is_region, struct calls_hooks hooks)
{
    struct calls *calls = xcalloc(1, sizeof *calls);
    *calls = (struct calls){engine, is_region, hooks};
    return calls;
}

static struct call *call_of(const struct calls *calls, const struct followed_thread *thread)
{
    return registry_find(&calls->in_progress, thread->ref.number);
}

static void drop(struct calls *calls, struct call *call)
{
    free(call->label);
    free(registry_remove(&calls->in_progress, call->thread->ref.number));
}

void calls_forget(struct calls *calls)
{
    REGISTRY_EACH (struct call, call, &calls->in_progress)
        drop(calls, call);
}

void calls_destroy(struct calls *calls)
{
    calls_forget(calls);
    registry_deinit(&calls->in_progress);
    free(calls);
}

static struct stop stop_of(const struct followed_thread *thread, const struct engine_event *event)
{
    const struct architecture *arch = thread->process->arch;
    return (struct stop){thread, event, event->registers.general[arch->pc],
                         event->registers.general[arch->sp], arch->word_size};
}

struct memory {
    struct engine *engine;
    const struct followed_thread *thread;
};

static bool read_word(void *context, uint64_t address, uint64_t *word)
{
    const struct memory *memory = context;
    const struct followed_thread *thread = memory->thread;
    return engine_read_word(memory->engine, thread->ref, thread->tid, address,
                            thread->process->arch->word_size, word);
}

static void report(const struct calls *calls, enum call_event_kind kind,
                   const struct followed_thread *thread, double stopped, double resumed,
                   size_t sought)
{
    calls->hooks.report(calls->hooks.context,
                        &(struct call_event){kind, thread, stopped, resumed, sought});
}

static struct resumption resume(struct calls *calls, const struct followed_thread *thread)
{
    const struct call *call = call_of(calls, thread);
    return engine_resume(calls->engine, thread->ref,
                         call ? &call->sites : &(struct thread_sites){0});
}

/* A thread that has been killed meanwhile only seems to have lost its frame, or to have none. */
static void go_on(struct calls *calls, const struct stop *stop, enum call_event_kind kind,
                  size_t sought)
{
    const struct engine_event *event = stop->event;
    struct resumption resumption =
        event->is_held ? resume(calls, stop->thread) : (struct resumption){RESUMED, event->resumed};
    if (resumption.outcome == NOT_HELD)
        kind = kind == CALL_LOST ? CALL_CUT_SHORT : kind == CALL_UNFOLLOWABLE ? CALL_HELD : kind;
    report(calls, kind, stop->thread, event->time, resumption.time, sought);
}

/* A clone must not run past its call, nor flush the program's buffers. */
static void go_on_outside(struct calls *calls, const struct stop *stop, enum call_event_kind kind)
{
    if (stop->thread->process->origin != BY_CLONE) {
        go_on(calls, stop, kind, 0);
        return;
    }
    engine_kill_clone(calls->engine, stop->thread->process->ref);
    report(calls, kind, stop->thread, stop->event->time, stop->event->time, 0);
}

/* One that had not yet begun ends as nothing. */
static void leave(struct calls *calls, struct call *call, const struct stop *stop,
                  enum call_event_kind how)
{
    how = call->state == IN_PROLOGUE ? CALL_HELD : how;
    drop(calls, call);
    go_on_outside(calls, stop, how);
}

/* glibc puts a thread's control block just above its stack, so what lies past that is another. */
static bool is_above_frame(const struct call *call, uint64_t sp)
{
    uint64_t control_block = call->at_entry.general[call->thread->process->arch->thread_pointer];
    return sp - call->frame_top < SAME_STACK_DISTANCE &&
           !(control_block > call->frame_top && sp > control_block);
}

static bool frame_is_gone(const struct calls *calls, const struct call *call,
                          const struct stop *stop)
{
    uint64_t slot;
    return !calls->is_region && (is_above_frame(call, stop->sp) ||
                                 !read_word(&(struct memory){calls->engine, stop->thread},
                                            call->frame_top - stop->word_size, &slot) ||
                                 slot != call->sites.return_address);
}

static bool has_just_returned(const struct call *call, const struct stop *stop)
{
    return stop->pc == call->sites.return_address &&
           stop->sp - call->frame_top <=
               (stop->thread->process->arch->arguments_are_on_stack ? MOST_POPPED_BY_RETURN : 0);
}

/* Resumes the thread with the call's sites. If it was no longer held, or they cannot go in, we know
 * nothing of the call's end. */
static bool go_on_in_call(struct calls *calls, struct call *call, double stopped, double *resumed)
{
    const struct followed_thread *thread = call->thread;
    size_t sought = call->place.sought;
    struct resumption resumption = resume(calls, thread);
    *resumed = resumption.time;
    if (resumption.outcome == RESUMED)
        return true;
    drop(calls, call);
    if (resumption.outcome == RESUMED_WITHOUT_SITES)
        report(calls, CALL_UNFOLLOWABLE, thread, stopped, *resumed, sought);
    return false;
}

static void enter(struct calls *calls, struct call *call, double stopped)
{
    const struct followed_process *process = call->thread->process;
    if (!calls->is_region || process->origin == BY_CLONE)
        calls->hooks.want_guards(calls->hooks.context, call->thread);
    call->state = INSIDE;
    call->sites.is_in_scope = true;
    call->sites.last_sp = process->origin == BY_CLONE ? 0 : call->frame_top;
    call->threads_started = process->thread_count == 1 ? process->threads_started : 0;
    struct call_event event = {CALL_ENTERED,       call->thread, stopped, 0,
                               call->place.sought, call->label};
    if (go_on_in_call(calls, call, stopped, &event.resumed))
        calls->hooks.report(calls->hooks.context, &event);
}

static void on_body(struct calls *calls, struct call *call, const struct stop *stop)
{
    struct call_entry entry = {stop->thread, stop->event, call->place.kind};
    memcpy(entry.arguments, call->arguments, sizeof entry.arguments);
    call->sites.body = 0;
    call->at_entry = stop->event->registers;
    if (calls->hooks.choose && !calls->hooks.choose(calls->hooks.context, &entry, &call->label)) {
        drop(calls, call);
        go_on_outside(calls, stop, CALL_PASSED_OVER);
    } else if (calls->hooks.keep && calls->hooks.keep(calls->hooks.context, stop->thread)) {
        call->state = KEPT;
    } else {
        enter(calls, call, stop->event->time);
    }
}

static void save_arguments(const struct calls *calls, struct call *call, const struct stop *stop)
{
    const struct architecture *arch = stop->thread->process->arch;
    for (size_t i = 0; i < CALL_ARGUMENTS; i++)
        if (arch->arguments_are_on_stack)
            read_word(&(struct memory){calls->engine, stop->thread},
                      stop->sp + (i + 1) * stop->word_size, &call->arguments[i]);
        else
            call->arguments[i] = stop->event->registers.general[arch->call_arguments[i]];
}

/* The registers have the arguments only before the prologue, and the names only after it. */
static void on_entry(struct calls *calls, const struct stop *stop, const struct found_place *place)
{
    struct call *call =
        registry_add(&calls->in_progress, stop->thread->ref.number, xcalloc(1, sizeof *call));
    *call = (struct call){stop->thread,
                          IN_PROLOGUE,
                          *place,
                          .frame_top = stop->sp + stop->word_size,
                          .at_entry = stop->event->registers,
                          .signals = stop->event->signals};
    if (!calls->is_region) {
        if (!read_word(&(struct memory){calls->engine, stop->thread}, stop->sp,
                       &call->sites.return_address) ||
            !call->sites.return_address) {
            drop(calls, call);
            go_on(calls, stop, CALL_UNFOLLOWABLE, place->sought);
            return;
        }
        call->sites.returns_to_generated_code = !calls->hooks.is_in_module(
            calls->hooks.context, stop->thread, call->sites.return_address);
    }
    if (calls->hooks.choose)
        save_arguments(calls, call, stop);
    if (!calls->hooks.choose || place->body == place->entry) {
        on_body(calls, call, stop);
        return;
    }
    double resumed;
    call->sites.body = place->body;
    if (go_on_in_call(calls, call, stop->event->time, &resumed))
        report(calls, CALL_HELD, stop->thread, stop->event->time, resumed, 0);
}

static bool any_thread_is_in_call(const struct calls *calls, const struct followed_process *process)
{
    REGISTRY_EACH (const struct call, call, &calls->in_progress)
        if (call->thread->process == process)
            return true;
    return false;
}

static bool guard_ends_call(const struct calls *calls, const struct call *call,
                            const struct stop *stop, enum guard guard)
{
    struct memory memory = {calls->engine, stop->thread};
    switch (guard) {
    case GUARD_LONGJMP:
        return !calls->is_region &&
               is_above_frame(
                   call, stop->thread->process->arch->longjmp_stack(
                             &stop->event->registers, (struct word_reader){read_word, &memory}));
    case GUARD_THREAD_EXIT:
        return true;
    case GUARD_PROCESS_EXIT: /* otherwise the handlers that exit runs are a part of the call */
        return stop->thread->process->origin == BY_CLONE;
    case GUARD_CATCH: /* the catching frame calls that, when the others have already gone */
    case GUARD_NONE:
        break;
    }
    return false;
}

/* Returns whether the hit has been dealt with. If the call has ended, the hit may begin another. */
static bool on_hit_in_call(struct calls *calls, struct call *call, const struct stop *stop,
                           const struct site_meaning *meaning)
{
    bool has_returned = has_just_returned(call, stop), is_inside = call->state != IN_PROLOGUE;
    bool is_caught = meaning->guard == GUARD_CATCH && !calls->is_region &&
                     is_above_frame(call, stop->sp + stop->word_size);
    bool has_ended = has_returned || is_caught || (is_inside && meaning->ends_region);
    if (!has_ended && !frame_is_gone(calls, call, stop)) {
        if (guard_ends_call(calls, call, stop, meaning->guard)) {
            leave(calls, call, stop, CALL_LEFT);
        } else if (stop->pc == call->sites.body) {
            on_body(calls, call, stop);
        } else {
            call->state = is_inside && meaning->guard == GUARD_PROCESS_EXIT ? EXITING : call->state;
            call->sites.skips_entries |= is_inside && meaning->starts && !calls->is_region;
            return false;
        }
        return true;
    }
    enum call_event_kind how = has_ended ? CALL_LEFT : CALL_LOST;
    if (!meaning->starts || stop->thread->process->origin == BY_CLONE) {
        leave(calls, call, stop, how);
        return true;
    }
    drop(calls, call);
    if (is_inside)
        report(calls, how, stop->thread, stop->event->time, stop->event->time, 0);
    return false;
}

void calls_on_hit(struct calls *calls, const struct followed_thread *thread,
                  const struct engine_event *hit, const struct site_meaning *meaning)
{
    struct stop stop = stop_of(thread, hit);
    struct call *call = call_of(calls, thread);
    if (call && on_hit_in_call(calls, call, &stop, meaning))
        return;
    bool starts = meaning->starts && hit->is_held && !call_of(calls, thread);
    if (starts && meaning->place.kind == PLACE_INLINED && !calls->is_region) {
        go_on(calls, &stop, CALL_INLINED, meaning->place.sought);
    } else if (starts) {
        on_entry(calls, &stop, &meaning->place);
    } else {
        if (meaning->guard && meaning->guard != GUARD_PROCESS_EXIT)
            calls->hooks.note_idle_guard(calls->hooks.context, thread,
                                         any_thread_is_in_call(calls, thread->process));
        go_on(calls, &stop, CALL_HELD, 0);
    }
}

/* A thread that we have resumed at the entry may still be waiting for a CPU. That time is ours. */
static bool has_yet_to_run(const struct call *call, const struct stop *stop)
{
    const struct architecture *arch = stop->thread->process->arch;
    size_t changed = 0;
    for (size_t i = 0; i < arch->pc; i++)
        changed += call->at_entry.general[i] != stop->event->registers.general[i];
    return !call->has_been_paused && changed <= 1 &&
           stop->pc - call->at_entry.general[arch->pc] <= FIRST_INSTRUCTION_REACH;
}

bool calls_on_pause(struct calls *calls, const struct followed_thread *thread,
                    const struct engine_event *pause, uint64_t *return_address)
{
    struct stop stop = stop_of(thread, pause);
    struct call *call = call_of(calls, thread);
    if (call && frame_is_gone(calls, call, &stop)) {
        leave(calls, call, &stop, has_just_returned(call, &stop) ? CALL_LEFT : CALL_LOST);
        return false;
    }
    bool is_sampled = call && call->state != IN_PROLOGUE && !has_yet_to_run(call, &stop);
    if (call)
        call->has_been_paused = true;
    if (!is_sampled)
        go_on(calls, &stop, CALL_HELD, 0);
    else
        *return_address =
            call->frame_top - stop.sp < SAME_STACK_DISTANCE ? call->sites.return_address : 0;
    return is_sampled;
}

/* A call is whole if its own thread chose to end the process or the program, and no signal can have
 * made it do so. */
void calls_on_thread_end(struct calls *calls, const struct followed_thread *thread,
                         const struct engine_event *end)
{
    struct call *call = call_of(calls, thread);
    if (!call)
        return;
    bool was_alone = call->threads_started == thread->process->threads_started;
    bool is_whole = end->ending != ENDED_BY_SIGNAL && end->signals == call->signals &&
                    (call->state == EXITING || (was_alone && end->ending != ENDED_UNSEEN));
    bool had_begun = call->state == INSIDE || call->state == EXITING;
    drop(calls, call);
    if (had_begun)
        report(calls, is_whole ? CALL_LEFT : CALL_CUT_SHORT, thread, end->time, end->time, 0);
}

/* A frame shows whether its call has ended meanwhile, but not whether another has taken its place,
 * and a region has no frame. */
void calls_on_lapse(struct calls *calls, double time)
{
    REGISTRY_EACH (struct call, call, &calls->in_progress) {
        const struct followed_thread *thread = call->thread;
        bool had_begun = call->state == INSIDE || call->state == EXITING;
        if (had_begun && !calls->is_region && !calls->hooks.choose)
            continue;
        drop(calls, call);
        if (had_begun)
            report(calls, CALL_CUT_SHORT, thread, time, time, 0);
    }
}

void calls_enter_kept(struct calls *calls, const struct followed_thread *kept,
                      const struct followed_thread *thread)
{
    struct call *call = call_of(calls, kept);
    if (call && thread != kept) {
        struct call *twin =
            registry_add(&calls->in_progress, thread->ref.number, xcalloc(1, sizeof *twin));
        *twin = *call;
        twin->thread = thread;
        twin->signals = 0;
        twin->label = call->label ? xstrdup(call->label) : NULL;
        call = twin;
    }
    if (call)
        enter(calls, call, engine_now(calls->engine));
}
