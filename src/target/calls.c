#include <stdlib.h>

#include "base/text.h"
#include "gdb/breakpoints.h"
#include "gdb/control.h"
#include "gdb/registers.h"
#include "gdb/stack.h"
#include "gdb/symbols.h"
#include "linux/proc.h"
#include "target/state.h"

enum {
    /* Past this, a call throws or jumps too often to stop each time; its samples are still checked.
     */
    MOST_IDLE_GUARD_HITS = 32,
    FIRST_PROBES = 3,
    ENTRIES_PER_PROBE = 32,
    MOST_TAIL_CALL_FRAMES = 16,
};
/* The CPU time that a thread spends on being stepped over a breakpoint and stopped again. */
static const double cost_of_stops = 100e-6;

void calls_forget_breakpoints(struct target *target)
{
    struct call_tracking *calls = &target->calls;
    free(calls->firsts);
    map_deinit(&calls->examined);
    free(calls->guards);
    *calls = (struct call_tracking){
        .stopped = calls->stopped, .latency = calls->latency, .entries = calls->entries};
}

/* While every thread is in a call, hits at the entry are only recursion, and cost a stop each. */
static void mute_entries(struct target *target, bool muted)
{
    struct call_tracking *calls = &target->calls;
    if (muted == calls->entries_muted || calls->stopped)
        return;
    calls->entries_muted = muted;
    for (size_t i = 0; i < target->options->function_count; i++)
        gdb_enable_breakpoint(target->gdb, target->functions[i].entry, !muted);
    for (size_t i = 0; i < calls->first_count; i++)
        gdb_enable_breakpoint(target->gdb, calls->firsts[i].breakpoint, !muted);
    if (calls->new_thread_guard)
        gdb_enable_breakpoint(target->gdb, calls->new_thread_guard, muted);
    else
        calls->new_thread_guard =
            gdb_break_at_function(target->gdb, &(struct function_spec){NULL, "pthread_create"},
                                  true)
                .number;
}

static size_t threads_in_calls(const struct target *target)
{
    size_t count = 0;
    for (size_t i = 0; i < target->thread_count; i++)
        count += target->threads[i].in_call;
    return count;
}

static void end_call(struct target *target, struct thread *thread)
{
    gdb_delete_breakpoint(target->gdb, thread->call.return_breakpoint);
    if (target->shared->is_copy)
        gdb_end_process(target->gdb);
    thread->in_call = thread->pause_wanted = false;
    mute_entries(target, false);
}

static bool is_above_frame(const struct call *call, uint64_t sp)
{
    return sp - call->frame_top < SAME_STACK_DISTANCE;
}

static bool frame_is_gone(struct target *target, const struct thread *thread, uint64_t sp)
{
    uint64_t slot;
    return !target->options->is_region &&
           (is_above_frame(&thread->call, sp) ||
            !read_word(target, thread, thread->call.frame_top - target->word_size, &slot) ||
            slot != thread->call.return_address);
}

bool calls_is_inside(struct target *target, struct thread *thread,
                     const struct registers *registers)
{
    const struct call *call = &thread->call;
    uint64_t sp = registers->general[target->arch->sp], pc = registers->general[target->arch->pc];
    double now = monotonic_now();
    if (frame_is_gone(target, thread, sp)) {
        /* GDB steps over a breakpoint that a thread was stopped on, so that hit will not come. */
        bool just_returned = pc == call->return_address && sp == call->frame_top;
        end_call(target, thread);
        target_emit(target, just_returned ? TARGET_LEFT : TARGET_LOST_CALL, thread->tid, now, now);
        return false;
    }
    /* Stepping over the entry's breakpoint takes the thread one instruction on, without a run. */
    bool has_not_run = pc - call->entry_address <= target->arch->longest_instruction &&
                       call->entry_sp - sp <= target->arch->word_size &&
                       proc_thread_run_seconds(thread->tid) - call->run_seconds < cost_of_stops;
    return !has_not_run;
}

/* Frames of tail calls, which GDB reconstructs, can stand between a function and its caller. */
bool calls_find_frame(struct target *target, const struct thread *thread, struct call *call,
                      bool *inlined)
{
    const int *numbers = target->register_numbers;
    int wanted[] = {numbers[target->arch->sp], numbers[target->arch->pc]};
    for (int level = 1; level <= MOST_TAIL_CALL_FRAMES; level++) {
        uint64_t values[2];
        if (!gdb_read_registers(target->gdb, thread->number, level, wanted, 2, values))
            return false;
        *inlined = level == 1 && values[0] == call->entry_sp && values[1] == call->entry_address;
        if (*inlined)
            return false;
        if (values[0] > call->entry_sp) {
            call->frame_top = values[0];
            return read_word(target, thread, values[0] - target->word_size, &call->return_address);
        }
    }
    return false;
}

bool calls_break_at_first_instruction(struct target *target, uint64_t address, size_t function,
                                      bool only_for_arguments)
{
    struct call_tracking *calls = &target->calls;
    if (map_find(&calls->examined, &address, sizeof address, NULL))
        return false;
    map_add(&calls->examined, &address, sizeof address);
    uint64_t start = gdb_function_start(target->gdb, address);
    int breakpoint = start && start != address ? gdb_break_at_address(target->gdb, start, 0) : 0;
    if (breakpoint)
        *APPEND(calls->firsts, calls->first_count) =
            (struct first_instruction){breakpoint, function, only_for_arguments};
    return breakpoint != 0;
}

/* GDB breaks after the prologue, which may be the head of a loop. The first instruction seldom is,
 * but there the arguments have no names yet. */
static bool move_entry(struct target *target, const struct gdb_event *hit, size_t function)
{
    if (hit->breakpoint != target->functions[function].entry || target->options->condition ||
        target->options->label ||
        !calls_break_at_first_instruction(target, hit->address, function, false))
        return false;
    gdb_disable_location(target->gdb, hit->breakpoint, hit->address);
    return true;
}

static void hold(struct target *target, const struct thread *thread, double stopped)
{
    target_emit(target, TARGET_HELD, thread->tid, stopped, resume_thread(target, thread));
}

static void leave(struct target *target, struct thread *thread, enum target_event_kind how,
                  double stopped)
{
    end_call(target, thread);
    target_emit(target, how, thread->tid, stopped, resume_thread(target, thread));
}

void calls_probe(struct target *target, struct thread *thread, uint64_t address)
{
    thread->probe.address = gdb_resume_at(target->gdb, thread->number, address) ? address : 0;
    thread->probe.resumed = monotonic_now();
    if (!thread->probe.address)
        resume_thread(target, thread);
}

/* Now and then, a thread first stops a second time at the entry, to time a stop. */
static bool is_being_timed(struct target *target, struct thread *thread,
                           const struct gdb_event *hit, double *stopped)
{
    struct call_tracking *calls = &target->calls;
    if (thread->probe.address) {
        recent_times_add(&calls->latency, hit->time - thread->probe.resumed);
        *stopped = thread->probe.first_stopped ? thread->probe.first_stopped : *stopped;
        thread->probe.address = 0;
    } else if (calls->entries++ < FIRST_PROBES || calls->entries % ENTRIES_PER_PROBE == 0) {
        thread->probe.first_stopped = *stopped;
        calls_probe(target, thread, hit->address);
        return true;
    }
    return false;
}

static bool break_at_return(struct target *target, const struct thread *thread, struct call *call)
{
    return target->options->is_region || (call->return_breakpoint = gdb_break_at_address(
                                              target->gdb, call->return_address, thread->number));
}

static bool find_end(struct target *target, const struct thread *thread, struct call *call,
                     bool *inlined)
{
    bool is_region = target->options->is_region;
    if (is_region && !expressions_use_registers(target))
        return true;
    bool found = calls_find_frame(target, thread, call, inlined);
    if (!found && !*inlined) {
        gdb_unwind_past_main(target->gdb, true);
        found = calls_find_frame(target, thread, call, inlined);
        gdb_unwind_past_main(target->gdb, false);
    }
    call->return_address = is_region ? 0 : call->return_address;
    return found || is_region;
}

static void on_first_entry(struct target *target, struct thread *thread,
                           const struct gdb_event *hit, size_t function, uint64_t sp,
                           double stopped)
{
    if (is_being_timed(target, thread, hit, &stopped))
        return;
    struct call call = {.entry_address = hit->address, .entry_sp = sp};
    bool inlined = false, found = find_end(target, thread, &call, &inlined);
    AUTO_FREE char *label = NULL;
    if (found && !expressions_choose_call(target, thread, &call, &label)) {
        if (target->shared->is_copy)
            gdb_end_process(target->gdb);
        target_emit(target, TARGET_PASSED_OVER, thread->tid, stopped,
                    resume_thread(target, thread));
        return;
    }
    if (found && copies_keep_at_entry(target, thread, hit))
        return;
    if (!found || !break_at_return(target, thread, &call)) {
        if (inlined)
            gdb_disable_location(target->gdb, hit->breakpoint, hit->address);
        target_emit(target, inlined ? TARGET_INLINED : TARGET_NO_CALLER, thread->tid, stopped,
                    resume_thread(target, thread))
            ->function = function;
        return;
    }
    guards_arm(target, !target->options->is_region);
    thread->in_call = true;
    thread->call = call;
    thread->call.run_seconds = proc_thread_run_seconds(thread->tid);
    struct target_event *event =
        target_emit(target, TARGET_ENTERED, thread->tid, stopped, resume_thread(target, thread));
    event->function = function;
    event->text = label ? xstrdup(label) : NULL;
}

static void on_edge_of_region(struct target *target, struct thread *thread,
                              const struct gdb_event *hit, bool is_end, uint64_t sp, double stopped)
{
    const struct function_spec *edges = target->options->functions;
    bool is_both =
        same_string(edges[0].name, edges[1].name) && same_string(edges[0].file, edges[1].file);
    if (thread->in_call && is_both) {
        end_call(target, thread);
        target_emit(target, TARGET_LEFT, thread->tid, stopped, stopped);
    }
    if (thread->in_call && is_end)
        leave(target, thread, TARGET_LEFT, stopped);
    else if (!thread->in_call && (!is_end || is_both))
        on_first_entry(target, thread, hit, 0, sp, stopped);
    else
        hold(target, thread, stopped);
}

static void on_entry(struct target *target, struct thread *thread, const struct gdb_event *hit,
                     size_t function, uint64_t sp, double stopped)
{
    bool same_frame = sp == thread->call.entry_sp && hit->address == thread->call.entry_address;
    if (thread->in_call && frame_is_gone(target, thread, sp)) {
        end_call(target, thread);
        target_emit(target, TARGET_LOST_CALL, thread->tid, stopped, stopped);
    }
    if (!thread->in_call) {
        on_first_entry(target, thread, hit, function, sp, stopped);
        return;
    }
    bool moved = same_frame && move_entry(target, hit, function);
    if (!moved && !target->calls.thread_is_coming &&
        threads_in_calls(target) == target->thread_count)
        mute_entries(target, true);
    hold(target, thread, stopped);
}

static void on_guard(struct target *target, struct thread *thread, const struct guard *guard,
                     uint64_t sp, double stopped)
{
    if (thread->in_call &&
        is_above_frame(&thread->call, guards_landing_stack(target, thread, guard, sp))) {
        leave(target, thread, TARGET_LEFT, stopped);
        return;
    }
    if (!threads_in_calls(target) || ++target->calls.idle_guard_hits >= MOST_IDLE_GUARD_HITS)
        guards_arm(target, false);
    hold(target, thread, stopped);
}

static bool is_entry(const struct target *target, int breakpoint, struct first_instruction *entry)
{
    for (size_t i = 0; i < target->calls.first_count; i++)
        if ((*entry = target->calls.firsts[i]).breakpoint == breakpoint)
            return true;
    for (size_t i = 0; i < target->options->function_count; i++)
        if ((*entry = (struct first_instruction){target->functions[i].entry, i, false})
                .breakpoint == breakpoint)
            return true;
    return false;
}

void calls_handle_hit(struct target *target, struct thread *thread, const struct gdb_event *hit)
{
    struct call_tracking *calls = &target->calls;
    double stopped = hit->time - recent_times_quantile(&calls->latency, 0.5);
    const struct guard *guard = guards_find(target, hit->breakpoint);
    struct first_instruction entry;
    uint64_t sp;
    if (calls->stopped || !target->arch || !read_stack_pointer(target, thread, &sp)) {
        thread->probe.address = 0;
        hold(target, thread, stopped);
    } else if (thread->in_call && hit->address == thread->call.return_address &&
               is_above_frame(&thread->call, sp)) {
        leave(target, thread, sp == thread->call.frame_top ? TARGET_LEFT : TARGET_LOST_CALL,
              stopped);
    } else if (is_entry(target, hit->breakpoint, &entry) && entry.only_for_arguments) {
        expressions_save_arguments(target, thread, sp);
        hold(target, thread, stopped);
    } else if (is_entry(target, hit->breakpoint, &entry) && target->options->is_region) {
        on_edge_of_region(target, thread, hit, entry.function == 1, sp, stopped);
    } else if (is_entry(target, hit->breakpoint, &entry)) {
        on_entry(target, thread, hit, entry.function, sp, stopped);
    } else if (guard) {
        on_guard(target, thread, guard, sp, stopped);
    } else {
        if (hit->breakpoint == calls->new_thread_guard) {
            mute_entries(target, false);
            calls->thread_is_coming = true;
        }
        hold(target, thread, stopped);
    }
}

void calls_carry_on(struct target *target, struct thread *thread)
{
    uint64_t sp;
    thread->pause_wanted = thread->sigstop_sent = false;
    thread->probe.address = 0;
    thread->in_call = thread->in_call && read_stack_pointer(target, thread, &sp) &&
                      !frame_is_gone(target, thread, sp) &&
                      break_at_return(target, thread, &thread->call);
}

void calls_thread_started(struct target *target)
{
    mute_entries(target, false);
    target->calls.thread_is_coming = false;
    gdb_flush(target->gdb);
}

void calls_thread_ended(struct target *target, struct thread *thread, double time)
{
    if (!thread->in_call)
        return;
    end_call(target, thread);
    gdb_flush(target->gdb);
    target_emit(target, TARGET_LEFT, thread->tid, time, time);
}

void target_stop_tracking_calls(struct target *target)
{
    struct call_tracking *calls = &target->calls;
    for (size_t i = 0; i < target->thread_count; i++)
        if (target->threads[i].in_call)
            end_call(target, &target->threads[i]);
    /* Muted, the entry's breakpoint still tells when a library brings the function. */
    mute_entries(target, true);
    gdb_delete_breakpoint(target->gdb, calls->new_thread_guard);
    guards_arm(target, false);
    calls->stopped = true;
    gdb_flush(target->gdb);
}
