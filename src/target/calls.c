#include <stdlib.h>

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
static const double longest_wake_up = 2e-3;

void calls_forget_breakpoints(struct target *target)
{
    struct call_tracking *calls = &target->calls;
    free(calls->moved_entries);
    map_deinit(&calls->loop_heads);
    free(calls->guards);
    *calls = (struct call_tracking){
        .stopped = calls->stopped, .latency = calls->latency, .entries = calls->entries};
}

static void set_guards(struct target *target)
{
    static const char *const names[] = {"__cxa_begin_catch", "longjmp", "_longjmp", "siglongjmp",
                                        "__longjmp_chk"};
    struct call_tracking *calls = &target->calls;
    uint64_t previous = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct gdb_function_breakpoint guard =
            gdb_break_at_function(target->gdb, NULL, names[i], false);
        if (guard.address && guard.address != previous)
            *APPEND(calls->guards, calls->guard_count) = (struct guard){guard.number, i > 0};
        else
            gdb_delete_breakpoint(target->gdb, guard.number);
        previous = guard.address;
    }
    calls->guards_set = true;
}

/* Each call arms the guards. They stay so until they cost stops to no purpose. */
static void arm_guards(struct target *target, bool armed)
{
    struct call_tracking *calls = &target->calls;
    if (armed && !calls->guards_set)
        set_guards(target);
    for (size_t i = 0; armed != calls->guards_armed && i < calls->guard_count; i++)
        gdb_enable_breakpoint(target->gdb, calls->guards[i].breakpoint, armed);
    calls->guards_armed = armed;
    calls->idle_guard_hits = 0;
}

/* While every thread is in a call, hits at the entry are only recursion, and cost a stop each. */
static void mute_entries(struct target *target, bool muted)
{
    struct call_tracking *calls = &target->calls;
    if (muted == calls->entries_muted || calls->stopped)
        return;
    calls->entries_muted = muted;
    gdb_enable_breakpoint(target->gdb, calls->entry, !muted);
    for (size_t i = 0; i < calls->moved_count; i++)
        gdb_enable_breakpoint(target->gdb, calls->moved_entries[i], !muted);
    if (calls->new_thread_guard)
        gdb_enable_breakpoint(target->gdb, calls->new_thread_guard, muted);
    else
        calls->new_thread_guard =
            gdb_break_at_function(target->gdb, NULL, "pthread_create", true).number;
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
    thread->in_call = thread->pause_wanted = false;
    mute_entries(target, false);
}

static bool is_above_frame(const struct call *call, uint64_t sp)
{
    return sp - call->frame_top < SAME_STACK_DISTANCE;
}

static bool frame_is_gone(const struct thread *thread, uint64_t sp)
{
    uint64_t slot;
    return is_above_frame(&thread->call, sp) ||
           !proc_read_word(thread->tid, thread->call.frame_top - sizeof slot, &slot) ||
           slot != thread->call.return_address;
}

bool calls_is_inside(struct target *target, struct thread *thread,
                     const struct registers *registers)
{
    const struct call *call = &thread->call;
    uint64_t sp = registers->general[target->arch->sp], pc = registers->general[target->arch->pc];
    double now = monotonic_now();
    if (frame_is_gone(thread, sp)) {
        /* GDB steps over a breakpoint that a thread was stopped on, so that hit will not come. */
        bool just_returned = pc == call->return_address && sp == call->frame_top;
        end_call(target, thread);
        target_emit(target, just_returned ? TARGET_LEFT : TARGET_LOST_CALL, thread->tid, now, now);
        return false;
    }
    /* Stepping over the entry's breakpoint takes the thread one instruction on, without a run. */
    bool has_not_run = pc - call->entry_address <= target->arch->longest_instruction &&
                       call->entry_sp - sp <= target->arch->word_size &&
                       now - call->entered < longest_wake_up;
    return !has_not_run;
}

/* Frames of tail calls, which GDB reconstructs, can stand between a function and its caller. */
static bool find_frame(struct target *target, const struct thread *thread, uint64_t address,
                       struct call *call, bool *inlined)
{
    const int *numbers = target->register_numbers;
    int wanted[] = {numbers[target->arch->sp], numbers[target->arch->pc]};
    for (int level = 1; level <= MOST_TAIL_CALL_FRAMES; level++) {
        uint64_t values[2];
        if (!gdb_read_registers(target->gdb, thread->number, level, wanted, 2, values))
            return false;
        *inlined = level == 1 && values[0] == call->entry_sp && values[1] == address;
        if (*inlined)
            return false;
        if (values[0] > call->entry_sp) {
            call->frame_top = values[0];
            return proc_read_word(thread->tid, values[0] - sizeof(uint64_t), &call->return_address);
        }
    }
    return false;
}

/* GDB breaks after the prologue, which may be the head of a loop. The first instruction seldom is.
 */
static bool move_entry(struct target *target, uint64_t address)
{
    struct call_tracking *calls = &target->calls;
    if (map_find(&calls->loop_heads, &address, sizeof address, NULL))
        return false;
    map_add(&calls->loop_heads, &address, sizeof address);
    uint64_t start = gdb_function_start(target->gdb, address);
    int breakpoint = start && start != address ? gdb_break_at_address(target->gdb, start, 0) : 0;
    if (breakpoint) {
        *APPEND(calls->moved_entries, calls->moved_count) = breakpoint;
        gdb_disable_location(target->gdb, calls->entry, address);
    }
    return breakpoint != 0;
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

static void on_first_entry(struct target *target, struct thread *thread,
                           const struct gdb_event *hit, uint64_t sp, double stopped)
{
    struct call_tracking *calls = &target->calls;
    if (thread->probe.address) {
        recent_times_add(&calls->latency, hit->time - thread->probe.resumed);
        stopped = thread->probe.first_stopped;
        thread->probe.address = 0;
    } else if (calls->entries++ < FIRST_PROBES || calls->entries % ENTRIES_PER_PROBE == 0) {
        thread->probe.first_stopped = stopped;
        calls_probe(target, thread, hit->address);
        return;
    }
    struct call call = {.entry_address = hit->address, .entry_sp = sp};
    bool inlined = false;
    bool found = find_frame(target, thread, hit->address, &call, &inlined);
    if (!found && !inlined) {
        gdb_unwind_past_main(target->gdb, true);
        found = find_frame(target, thread, hit->address, &call, &inlined);
        gdb_unwind_past_main(target->gdb, false);
    }
    if (found)
        call.return_breakpoint =
            gdb_break_at_address(target->gdb, call.return_address, thread->number);
    if (!call.return_breakpoint) {
        if (inlined)
            gdb_disable_location(target->gdb, calls->entry, hit->address);
        target_emit(target, inlined ? TARGET_INLINED : TARGET_NO_CALLER, thread->tid, stopped,
                    resume_thread(target, thread));
        return;
    }
    arm_guards(target, true);
    thread->in_call = true;
    thread->call = call;
    thread->call.entered = resume_thread(target, thread);
    target_emit(target, TARGET_ENTERED, thread->tid, stopped, thread->call.entered);
}

static void on_entry(struct target *target, struct thread *thread, const struct gdb_event *hit,
                     uint64_t sp, double stopped)
{
    bool same_frame = sp == thread->call.entry_sp && hit->address == thread->call.entry_address;
    if (thread->in_call && frame_is_gone(thread, sp)) {
        end_call(target, thread);
        target_emit(target, TARGET_LOST_CALL, thread->tid, stopped, stopped);
    }
    if (!thread->in_call) {
        on_first_entry(target, thread, hit, sp, stopped);
        return;
    }
    bool moved =
        same_frame && hit->breakpoint == target->calls.entry && move_entry(target, hit->address);
    if (!moved && !target->calls.thread_is_coming &&
        threads_in_calls(target) == target->thread_count)
        mute_entries(target, true);
    hold(target, thread, stopped);
}

/* The stack pointer that the thread is about to go on with, or 0. */
static uint64_t landing_stack(struct target *target, const struct thread *thread,
                              const struct guard *guard, uint64_t sp)
{
    if (!guard->is_longjmp) {
        struct call begin_catch = {.entry_sp = sp};
        find_frame(target, thread, 0, &begin_catch, &(bool){false});
        return begin_catch.frame_top;
    }
    struct registers registers;
    if (!gdb_read_registers(target->gdb, thread->number, 0, target->register_numbers,
                            target->arch->register_count, registers.general))
        return 0;
    return target->arch->longjmp_stack(thread->tid, target->arch, &registers);
}

static void on_guard(struct target *target, struct thread *thread, const struct guard *guard,
                     uint64_t sp, double stopped)
{
    if (thread->in_call &&
        is_above_frame(&thread->call, landing_stack(target, thread, guard, sp))) {
        leave(target, thread, TARGET_LEFT, stopped);
        return;
    }
    if (!threads_in_calls(target) || ++target->calls.idle_guard_hits >= MOST_IDLE_GUARD_HITS)
        arm_guards(target, false);
    hold(target, thread, stopped);
}

static const struct guard *guard_for(const struct call_tracking *calls, int breakpoint)
{
    for (size_t i = 0; i < calls->guard_count; i++)
        if (calls->guards[i].breakpoint == breakpoint)
            return &calls->guards[i];
    return NULL;
}

static bool is_entry(const struct call_tracking *calls, int breakpoint)
{
    for (size_t i = 0; i < calls->moved_count; i++)
        if (calls->moved_entries[i] == breakpoint)
            return true;
    return breakpoint == calls->entry;
}

void calls_handle_hit(struct target *target, struct thread *thread, const struct gdb_event *hit)
{
    struct call_tracking *calls = &target->calls;
    double stopped = hit->time - recent_times_quantile(&calls->latency, 0.5);
    const struct guard *guard = guard_for(calls, hit->breakpoint);
    uint64_t sp, pc;
    if (calls->stopped || !target->arch || !proc_thread_position(thread->tid, &sp, &pc)) {
        thread->probe.address = 0;
        hold(target, thread, stopped);
    } else if (thread->in_call && hit->address == thread->call.return_address &&
               is_above_frame(&thread->call, sp)) {
        leave(target, thread, sp == thread->call.frame_top ? TARGET_LEFT : TARGET_LOST_CALL,
              stopped);
    } else if (is_entry(calls, hit->breakpoint)) {
        on_entry(target, thread, hit, sp, stopped);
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
    arm_guards(target, false);
    calls->stopped = true;
    gdb_flush(target->gdb);
}
