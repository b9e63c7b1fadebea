#include "scope/calls.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/registry.h"
#include "scope/convention.h"

enum { FIRST_INSTRUCTION_REACH = 15 };

/* A thread that has no entry here is outside. */
struct call {
    const struct followed_thread *thread;
    enum { IN_PROLOGUE, KEPT, INSIDE, EXITING, SUPPOSED } state;
    bool is_to_be_dropped; /* once its pause is over */
    unsigned times_found;  /* 0 if it was seen to begin */
    double scale;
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
    enum following following;
    struct registry in_progress;
};

struct calls *calls_create(struct engine *engine, bool is_region, struct calls_hooks hooks)
{
    struct calls *calls = xcalloc(1, sizeof *calls);
    *calls = (struct calls){engine, is_region, hooks, FOLLOWS_ALL};
    return calls;
}

void calls_set_following(struct calls *calls, enum following following)
{
    calls->following = following;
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

void calls_destroy(struct calls *calls)
{
    REGISTRY_EACH (struct call, call, &calls->in_progress)
        drop(calls, call);
    registry_deinit(&calls->in_progress);
    free(calls);
}

static struct frame_marks frame_of(const struct call *call)
{
    return (struct frame_marks){
        call->frame_top, call->sites.return_address,
        call->at_entry.general[call->thread->process->arch->thread_pointer]};
}

static void report(const struct calls *calls, enum call_event_kind kind,
                   const struct followed_thread *thread, double stopped, double resumed,
                   size_t sought)
{
    calls->hooks.report(calls->hooks.context,
                        &(struct call_event){kind, thread, stopped, resumed, sought});
}

static bool has_begun(const struct call *call)
{
    return call->state == INSIDE || call->state == EXITING;
}

/* Ends a call that will not be seen to, with no stop. */
static void abandon(struct calls *calls, struct call *call, double time)
{
    const struct followed_thread *thread = call->thread;
    bool is_known = has_begun(call), is_supposed = call->state == SUPPOSED;
    drop(calls, call);
    if (is_known || is_supposed)
        report(calls, is_known ? CALL_CUT_SHORT : CALL_DENIED, thread, time, time, 0);
}

static struct resumption resume(struct calls *calls, const struct followed_thread *thread)
{
    const struct call *call = call_of(calls, thread);
    struct thread_sites sites = call ? call->sites : (struct thread_sites){0};
    sites.stays_in_scope = calls->following == FOLLOWS_SAMPLED || calls->following == FOLLOWS_NONE;
    sites.is_in_scope |= sites.stays_in_scope;
    sites.are_busy = calls->following != FOLLOWS_ALL;
    if (calls->is_region && calls->following != FOLLOWS_ALL)
        calls->hooks.review_ends(calls->hooks.context, thread);
    return engine_resume(calls->engine, thread->ref, &sites);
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
    how = call->state == IN_PROLOGUE ? CALL_HELD : call->state == SUPPOSED ? CALL_DENIED : how;
    drop(calls, call);
    go_on_outside(calls, stop, how);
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
    if (calls->is_region && calls->following != FOLLOWS_ALL)
        call->sites.return_address = calls->hooks.own_ends(calls->hooks.context, call->thread).end;
    call->state = INSIDE;
    call->sites.is_in_scope = true;
    call->sites.last_sp = process->origin == BY_CLONE ? 0 : call->frame_top;
    call->threads_started = process->thread_count == 1 ? process->threads_started : 0;
    struct call_event event = {CALL_ENTERED,       call->thread, stopped,    0,
                               call->place.sought, call->label,  call->scale};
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

/* The registers have the arguments only before the prologue, and the names only after it. */
static void on_entry(struct calls *calls, const struct stop *stop, const struct found_place *place,
                     double scale)
{
    struct call *call =
        registry_add(&calls->in_progress, stop->thread->ref.number, xcalloc(1, sizeof *call));
    *call = (struct call){stop->thread,
                          IN_PROLOGUE,
                          .scale = scale,
                          .place = *place,
                          .frame_top = calls->is_region ? 0 : entry_caller_sp(stop),
                          .at_entry = stop->event->registers,
                          .signals = stop->event->signals};
    if (!calls->is_region) {
        if (!(call->sites.return_address = entry_return_address(stop))) {
            drop(calls, call);
            go_on(calls, stop, CALL_UNFOLLOWABLE, place->sought);
            return;
        }
        call->sites.returns_to_generated_code = !calls->hooks.is_in_module(
            calls->hooks.context, stop->thread, call->sites.return_address);
    }
    if (calls->hooks.choose)
        entry_arguments(stop, call->arguments);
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
    switch (guard) {
    case GUARD_LONGJMP:
        return !calls->is_region &&
               frame_lies_below(frame_of(call),
                                entry_longjmp_sp(stop, calls->hooks.pointer_guard(
                                                           calls->hooks.context, stop->thread)));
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

static void take_up(struct calls *calls, const struct stop *stop, const struct call_frame *frame)
{
    const struct followed_thread *thread = stop->thread;
    struct call *call = call_of(calls, thread);
    if (!call)
        call = registry_add(&calls->in_progress, thread->ref.number, xcalloc(1, sizeof *call));
    *call =
        (struct call){thread,
                      INSIDE,
                      .times_found = 1,
                      .place.sought = frame->sought,
                      .sites = {frame->return_address, .last_sp = frame->top, .is_in_scope = true,
                                .returns_to_generated_code = !calls->hooks.is_in_module(
                                    calls->hooks.context, thread, frame->return_address)},
                      .frame_top = frame->top,
                      .at_entry = stop->event->registers,
                      .has_been_paused = true,
                      .signals = stop->event->signals};
    calls->hooks.want_guards(calls->hooks.context, thread);
    report(calls, CALL_FOUND, thread, stop->event->time, stop->event->time, frame->sought);
}

/* Leaves the thread inside a call, or outside, or still supposed. */
static void settle_at_hit(struct calls *calls, struct call *call, const struct stop *stop,
                          const struct site_meaning *meaning)
{
    double time = stop->event->time;
    if (calls->is_region && (meaning->ends_region || stop->pc == call->sites.return_address)) {
        call->state = INSIDE;
        report(calls, CALL_FOUND, stop->thread, time, time, 0);
    } else if (meaning->starts || stop->pc == call->sites.body) {
        struct call_frame outer =
            calls->is_region
                ? (struct call_frame){0}
                : calls->hooks.find_outer_call(calls->hooks.context, stop->thread, stop->event);
        if (outer.can_break)
            take_up(calls, stop, &outer);
        else
            abandon(calls, call, time);
    }
}

/* Returns whether the hit has been dealt with. If the call has ended, the hit may begin another. */
static bool on_hit_in_call(struct calls *calls, struct call *call, const struct stop *stop,
                           const struct site_meaning *meaning)
{
    bool has_returned = frame_has_just_returned(frame_of(call), stop),
         is_inside = call->state != IN_PROLOGUE;
    bool is_caught = meaning->guard == GUARD_CATCH && !calls->is_region &&
                     frame_lies_below(frame_of(call), entry_caller_sp(stop));
    bool is_at_end =
        meaning->ends_region || (calls->is_region && stop->pc == call->sites.return_address);
    bool has_ended = has_returned || is_caught || (is_inside && is_at_end);
    if (!has_ended && !frame_is_gone(frame_of(call), stop)) {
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
    struct stop stop = stop_of(calls->engine, thread, hit);
    struct call *call = call_of(calls, thread);
    bool was_supposed = call && call->state == SUPPOSED;
    if (was_supposed)
        settle_at_hit(calls, call, &stop, meaning);
    call = call_of(calls, thread);
    if (call && call->state != SUPPOSED && on_hit_in_call(calls, call, &stop, meaning))
        return;
    double scale = meaning->starts && hit->is_held && !call_of(calls, thread)
                       ? calls->hooks.admit(calls->hooks.context, thread, hit->time)
                       : 0;
    bool starts = scale > 0;
    if (starts && meaning->place.kind == PLACE_INLINED && !calls->is_region) {
        go_on(calls, &stop, CALL_INLINED, meaning->place.sought);
    } else if (starts) {
        on_entry(calls, &stop, &meaning->place, scale);
    } else {
        if (meaning->guard && meaning->guard != GUARD_PROCESS_EXIT)
            calls->hooks.note_idle_guard(calls->hooks.context, thread,
                                         any_thread_is_in_call(calls, thread->process));
        go_on(calls, &stop, was_supposed && !call ? CALL_DENIED : CALL_HELD, 0);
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

void calls_suppose(struct calls *calls, const struct followed_thread *thread, double time)
{
    if (call_of(calls, thread))
        return;
    struct region_ends own = calls->is_region && calls->following == FOLLOWS_SAMPLED
                                 ? calls->hooks.own_ends(calls->hooks.context, thread)
                                 : (struct region_ends){0};
    *(struct call *)registry_add(&calls->in_progress, thread->ref.number,
                                 xcalloc(1, sizeof(struct call))) =
        (struct call){thread, SUPPOSED,
                      .sites = {own.end, own.start == own.end ? 0 : own.start, .is_in_scope = true},
                      .has_been_paused = true};
    report(calls, CALL_SUPPOSED, thread, time, time, 0);
}

bool calls_on_pause(struct calls *calls, const struct followed_thread *thread,
                    const struct engine_event *pause, uint64_t *return_address)
{
    struct stop stop = stop_of(calls->engine, thread, pause);
    struct call *call = call_of(calls, thread);
    if (calls->following == FOLLOWS_SAMPLED) {
        if (calls->is_region)
            calls_suppose(calls, thread, pause->time);
        return true;
    }
    if (call && frame_is_gone(frame_of(call), &stop)) {
        leave(calls, call, &stop,
              frame_has_just_returned(frame_of(call), &stop) ? CALL_LEFT : CALL_LOST);
        return false;
    }
    bool is_sampled = call && call->state != IN_PROLOGUE && !has_yet_to_run(call, &stop);
    if (call)
        call->has_been_paused = true;
    if (!is_sampled)
        go_on(calls, &stop, CALL_HELD, 0);
    else if (frame_lies_above(frame_of(call), stop.sp))
        *return_address = call->sites.return_address;
    return is_sampled;
}

bool calls_need_frame(const struct calls *calls, const struct followed_thread *thread)
{
    const struct call *call = call_of(calls, thread);
    return !calls->is_region && (calls->following == FOLLOWS_SAMPLED ||
                                 (call && (call->state == SUPPOSED || call->times_found)));
}

static bool is_still_in(const struct calls *calls, const struct call *call, const struct stop *stop,
                        const struct call_frame *frame)
{
    return calls->following != FOLLOWS_SAMPLED ||
           (frame->top == call->frame_top && frame->return_address == call->sites.return_address) ||
           (frame->may_lie_beyond && !frame_is_gone(frame_of(call), stop));
}

unsigned calls_on_frame(struct calls *calls, const struct followed_thread *thread,
                        const struct engine_event *pause, const struct call_frame *frame)
{
    struct stop stop = stop_of(calls->engine, thread, pause);
    struct call *call = call_of(calls, thread);
    if (call && call->state != SUPPOSED && is_still_in(calls, call, &stop, frame))
        return call->times_found ? ++call->times_found : UINT_MAX;
    if (call && call->state != SUPPOSED) {
        enum call_event_kind how =
            frame_has_just_returned(frame_of(call), &stop) ? CALL_LEFT : CALL_LOST;
        drop(calls, call);
        report(calls, how, thread, pause->time, pause->time, 0);
    } else if (call) {
        call->is_to_be_dropped = true;
    }
    if (frame->can_break)
        take_up(calls, &stop, frame);
    return frame->can_break;
}

struct resumption calls_resume(struct calls *calls, const struct followed_thread *thread)
{
    struct call *call = call_of(calls, thread);
    if (call && call->is_to_be_dropped)
        call->sites = (struct thread_sites){0};
    struct resumption resumption = resume(calls, thread);
    if (call && resumption.outcome != RESUMED)
        call->is_to_be_dropped |= call->times_found == 1 || call->state == SUPPOSED;
    return resumption;
}

void calls_after_pause(struct calls *calls, const struct followed_thread *thread, double now)
{
    struct call *call = call_of(calls, thread);
    if (call && call->is_to_be_dropped)
        abandon(calls, call, now);
}

struct shared_ends calls_need_shared(const struct calls *calls,
                                     const struct followed_process *process)
{
    struct shared_ends needed = {0};
    REGISTRY_EACH (const struct call, call, &calls->in_progress) {
        bool shares = call->thread->process == process && !call->sites.return_address;
        needed.start |= shares && call->state == SUPPOSED;
        needed.end |= shares;
    }
    return needed;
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
    if (!is_whole || !has_begun(call)) {
        abandon(calls, call, end->time);
        return;
    }
    drop(calls, call);
    report(calls, CALL_LEFT, thread, end->time, end->time, 0);
}

/* A frame shows whether its call has ended meanwhile, but not whether another has taken its place,
 * and a region has no frame. */
void calls_on_lapse(struct calls *calls, double time)
{
    REGISTRY_EACH (struct call, call, &calls->in_progress) {
        bool can_go_on =
            call->state == SUPPOSED ||
            (has_begun(call) && calls->following == FOLLOWS_ALL && !calls->hooks.choose);
        if (calls->is_region || !can_go_on)
            abandon(calls, call, time);
    }
}

void calls_cut_short(struct calls *calls, struct process_ref process, double now)
{
    REGISTRY_EACH (struct call, call, &calls->in_progress)
        if (call->thread->process->ref.number == process.number)
            abandon(calls, call, now);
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
