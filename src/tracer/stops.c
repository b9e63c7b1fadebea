#include "tracer/stops.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ptrace.h>
#include <sys/wait.h>

#include "tracer/family.h"
#include "tracer/own_sites.h"
#include "tracer/pausing.h"
#include "tracer/running.h"

enum { FIRST_TIMINGS = 5, HITS_PER_TIMING = 32, STOPS_TO_AVERAGE = 64 };
enum { MOST_AT_ONCE = 256, SWAMPING_STOPS = 32 };

struct stops {
    struct tracees *tracees;
    struct registry strangers; /* whose first stop came before their parent's */
};

struct stops *stops_create(struct tracees *tracees)
{
    struct stops *stops = xcalloc(1, sizeof *stops);
    stops->tracees = tracees;
    return stops;
}

static bool is_last_hit(const struct thread *thread, const struct site *site)
{
    const struct context *context = &thread->context;
    site = site ? site : sites_find(thread->process->sites, context_pc(context));
    return context_pc(context) == thread->own.addresses[0] && !(site && site->is_shared) &&
           context->registers.general[context->arch->sp] == thread->own.last_sp;
}

/* That spares the thread a round trip to the driver. */
static void resume_and_report(struct tracees *tracees, struct thread *thread, double time)
{
    struct notice notice = notice_with_costs(tracees, thread, NOTICE_HIT);
    notice.time = time - tracees->latency;
    notice.registers = thread->context.registers;
    thread->wants_pause = thread->wants_stop = false;
    own_sites_set(tracees, thread, &(struct own_sites){.is_sampled = thread->own.stays_sampled});
    thread_resume(tracees, thread, 0);
    notice.resumed = fmax(time, tracees->last_resumed);
    channel_send(tracees->channel, &notice);
}

/* Now and then a thread is resumed into the site that it stands on: a call of no length, which
 * shows what must come off the times of the others. */
static bool begins_timing(struct tracees *tracees, struct thread *thread, const struct site *site,
                          double time)
{
    if (!site || !site->line || !site->is_shared || thread->wants_stop ||
        (tracees->latencies.added >= FIRST_TIMINGS && ++tracees->hits % HITS_PER_TIMING))
        return false;
    thread->timing.insertion = site->insertions;
    thread->timing.first_hit = time;
    thread->timing.resumed = monotonic_now();
    thread_proceed(thread);
    return true;
}

/* A signal's handler may never return to the site that it took the thread from, so a hit that looks
 * like that return can be a new one. A call's frame tells the driver which; a region has none. */
static bool is_for_the_driver(struct thread *thread, const struct site *site)
{
    bool seems_old = site && passage_take_return(&thread->passage, site, &thread->context);
    return own_sites_include(thread, context_pc(&thread->context)) ||
           (site && site->is_shared &&
            (site->role == SITE_ENTRY ? !thread->own.skips_entries
                                      : site->role == SITE_PLAIN && !seems_old));
}

static void act_on_hit(struct tracees *tracees, struct thread *thread, const struct site *site,
                       unsigned timed_insertion, double time)
{
    bool is_reported = is_for_the_driver(thread, site) && thread_can_be_held(tracees, thread);
    if (site && timed_insertion == site->insertions) {
        recent_times_add(&tracees->latencies, time - thread->timing.resumed);
        tracees->latency = recent_times_quantile(&tracees->latencies, 0.5);
        time = thread->timing.first_hit;
    } else if (is_reported && begins_timing(tracees, thread, site, time)) {
        return;
    }
    thread->stands_on_site = true;
    if (is_reported && is_last_hit(thread, site)) {
        resume_and_report(tracees, thread, time);
    } else if (is_reported) {
        pause_report(tracees, thread, NOTICE_HIT, time);
    } else {
        double seconds = monotonic_now() - time + tracees->latency;
        if (!site || site->owners || site->role == SITE_ENTRY)
            thread->passes += seconds;
        tracees_note_delay(tracees, thread, seconds);
        thread_resume(tracees, thread, 0);
    }
}

/* The pc is at the site, which is NULL if only a debug register has it. */
static void on_hit(struct tracees *tracees, struct thread *thread, const struct site *site,
                   unsigned timed_insertion, double time)
{
    /* Should we die now, the thread must not go on from within the instruction. */
    context_store(&thread->context, thread->tid);
    sigtrap_on_hit(tracees, thread, site);
    own_sites_note_pass(tracees, thread);
    act_on_hit(tracees, thread, site, timed_insertion, time);
}

/* The address of a fault in a slot must be the instruction's own. */
static void correct_fault_address(const struct thread *thread)
{
    const struct displacement *displacement = &thread->passage.displacement;
    siginfo_t fault;
    if (ptrace(PTRACE_GETSIGINFO, thread->tid, NULL, &fault) == 0 && fault.si_code > 0 &&
        (uintptr_t)fault.si_addr == displacement->slot) {
        fault.si_addr = (void *)(uintptr_t)displacement->address;
        ptrace(PTRACE_SETSIGINFO, thread->tid, NULL, &fault);
    }
}

static void on_signal(struct tracees *tracees, struct thread *thread, int signal)
{
    struct sites *sites = thread->process->sites;
    if (thread->passage.is_in_slot && (signal == SIGILL || signal == SIGFPE))
        correct_fault_address(thread);
    if (passage_end(&thread->passage, sites, thread->tid, &thread->context, false))
        sigtrap_on_move_back(thread);
    repair_at_stop(&thread->repair, sites, thread->tid, &thread->context, signal);
    wakes_on_signal(tracees, thread, signal);
    thread->kinds_of_signal |= signal ? signal_bit(signal) : 0;
    thread->signals += signal != SIGCHLD && signal != SIGCONT && signal != SIGSTOP;
    if (thread->is_announced &&
        (signal == SIGINT || signal == SIGTERM || signal == SIGHUP || signal == SIGQUIT)) {
        struct notice notice = notice_of(thread, NOTICE_INTERRUPTED);
        tracees_tell(tracees, &notice);
    }
    thread_resume(tracees, thread, signal);
}

/* Returns whether the SIGTRAP has been dealt with. Ours merges with one that is already pending,
 * and then has its code. If that was blocked, it must wait again; if not, ours will come again. */
static bool on_trap(struct tracees *tracees, struct thread *thread, unsigned timed_insertion,
                    double time)
{
    struct context *context = &thread->context;
    struct sites *sites = thread->process->sites;
    uint64_t *pc = &context->registers.general[context->arch->pc];
    unsigned advance = context->arch->trap_advance;
    siginfo_t trap = {0};
    ptrace(PTRACE_GETSIGINFO, thread->tid, NULL, &trap);
    if (passage_explains_trap(&thread->passage, context, trap.si_code)) {
        passage_end(&thread->passage, sites, thread->tid, context, true);
        sigtrap_on_passage(tracees, thread);
        thread_resume(tracees, thread, 0);
        return true;
    }
    const struct site *site = sites_find(sites, *pc - advance);
    site = site && sites_explain_trap(sites, site) ? site : NULL;
    bool is_at_hardware = own_sites_are_in_register(thread, *pc);
    bool was_blocked = trap.si_code <= 0 && (site || is_at_hardware) && sigtrap_was_blocked(thread);
    thread->sigtrap.is_pending |= was_blocked;
    if (is_at_hardware && (trap.si_code == TRAP_HWBKPT || (was_blocked && !site))) {
        on_hit(tracees, thread, NULL, 0, time);
        return true;
    }
    if (site && (trap.si_code == context->arch->trap_code || was_blocked)) {
        *pc -= advance;
        on_hit(tracees, thread, site, timed_insertion, time);
        return true;
    }
    *pc -= site && site->instruction.length > advance ? advance : 0;
    if (sigtrap_on_signal(thread, trap.si_code))
        return false;
    on_signal(tracees, thread, 0);
    return true;
}

static void on_interrupt(struct tracees *tracees, struct thread *thread, bool is_job_stop,
                         double time)
{
    struct process *process = thread->process;
    bool stays_stopped = is_job_stop && !process->is_leaving;
    if (!is_job_stop && thread->state == THREAD_SUSPENDED) {
        thread->state = THREAD_RUNNING;
        tracees_announce(tracees, thread);
    }
    /* Left behind, that trap would kill the program (test_breakpoints.py, and `make stress`). */
    bool has_trap = (sites_were_ever_in(process->sites) || thread->hardware.line) &&
                    stop_has_trap_behind_it(thread->tid);
    if (has_trap && !stays_stopped) {
        thread_proceed(thread);
        return;
    }
    if (!has_trap) {
        if (passage_end(&thread->passage, process->sites, thread->tid, &thread->context, false))
            sigtrap_on_move_back(thread);
        repair_at_stop(&thread->repair, process->sites, thread->tid, &thread->context, 0);
    }
    thread->wants_stop = false;
    if (!stays_stopped)
        sigtrap_settle(tracees, thread);
    if (stays_stopped) {
        thread_suspend(tracees, thread);
    } else if (thread->wants_pause && thread_can_be_held(tracees, thread)) {
        pause_on_stop(tracees, thread, time);
    } else {
        /* As without us, a stopped process's transfer ends short. */
        thread->repair.state = is_job_stop ? REPAIR_NONE : thread->repair.state;
        thread_resume(tracees, thread, 0);
    }
}

/* A pause can overtake a thread that was resumed into its site, whose hit has yet to be told of. */
static bool resumes_timed_hit(struct tracees *tracees, struct thread *thread,
                              unsigned timed_insertion, double time)
{
    const struct site *site = sites_find(thread->process->sites, context_pc(&thread->context));
    if (!timed_insertion || !site || site->insertions != timed_insertion)
        return false;
    if (stop_has_trap_behind_it(thread->tid)) {
        thread->timing.insertion = timed_insertion;
        return false;
    }
    /* No trap has come since, so what the hit showed of SIGTRAP's handling still stands. */
    act_on_hit(tracees, thread, site, timed_insertion, time);
    return true;
}

/* An interrupt leaves its mark even where another stop has taken its place, and the call would end
 * as if at a signal (tests/programs/calls.c, with a short interval). */
static void on_syscall_entry(struct tracees *tracees, struct thread *thread, double time)
{
    if (thread->wants_stop && following_skip(&thread->following, thread->tid, &thread->context)) {
        thread_expect_site(thread, context_pc(&thread->context));
    } else {
        double affordable = tracees->options.following_share / (2 * tracees->syscall_stop_cost);
        following_enter(&thread->following, thread->tid, &thread->context, affordable, time);
        repair_at_syscall_entry(&thread->repair, time);
        wakes_on_entry(tracees, thread, time);
        if (thread->process->awaits_privileged_exec)
            family_on_guest_syscall(thread);
    }
    thread_resume(tracees, thread, 0);
}

static void on_syscall_exit(struct tracees *tracees, struct thread *thread)
{
    bool was_made = thread->following.place != IN_SKIPPED_CALL;
    following_exit(&thread->following, thread->tid, &thread->context);
    if (tracees->is_swamped)
        following_give_way(&thread->following, thread->last_stopped);
    if (was_made) {
        sigtrap_on_syscall_exit(thread);
        thread->wants_stop |= repair_at_syscall_exit(&thread->repair, thread->tid, &thread->context,
                                                     thread->wants_stop);
        wakes_on_exit(tracees, thread, thread->last_stopped);
    }
    /* A call that has just been interrupted has yet to be repaired. If a signal did that, we will
     * be gone before its stop. */
    if (thread->process->is_leaving && !repair_is_unfinished(&thread->repair)) {
        thread->repair.was_untouched = false;
        thread_interrupt(thread);
        thread_proceed(thread);
    } else {
        thread_resume(tracees, thread, 0);
    }
}

/* Where a call does next to nothing, the time from one stop to the next is all ours. */
static double cost_of_syscall_stop(struct tracees *tracees, const struct thread *thread,
                                   double time)
{
    double since_resumed = fmax(0, time - thread->following.resumed);
    recent_times_add(&tracees->syscall_latencies, since_resumed);
    double latency =
        fmin(recent_times_quantile(&tracees->syscall_latencies, 0.25), tracees->latency);
    return monotonic_now() - time + fmin(latency, since_resumed);
}

static void on_syscall(struct tracees *tracees, struct thread *thread, double time)
{
    passage_end(&thread->passage, thread->process->sites, thread->tid, &thread->context, true);
    double cost = cost_of_syscall_stop(tracees, thread, time);
    tracees->syscall_stop_cost += (cost - tracees->syscall_stop_cost) / STOPS_TO_AVERAGE;
    tracees_note_delay(tracees, thread, cost);
    if (thread->following.place == BETWEEN_CALLS)
        on_syscall_entry(tracees, thread, time);
    else
        on_syscall_exit(tracees, thread);
}

static void serve(struct stops *stops, struct wait_report reported);

static void on_child(struct stops *stops, struct thread *parent, bool is_vfork)
{
    AUTO_FREE struct wait_report *early =
        registry_remove(&stops->strangers, family_on_child(stops->tracees, parent, is_vfork));
    if (early)
        serve(stops, *early);
}

static void on_stranger(struct stops *stops, struct wait_report reported, struct stop stop)
{
    free(registry_remove(&stops->strangers, reported.tid));
    if (stop.kind != STOP_ENDED)
        *(struct wait_report *)registry_add(&stops->strangers, reported.tid,
                                            xcalloc(1, sizeof reported)) = reported;
}

/* What is common to every stop of a living thread. Returns whether there is more to do. */
static bool take_in(struct tracees *tracees, struct thread *thread, struct wait_report reported,
                    struct stop stop)
{
    if (!stop_load(stop, reported.tid, thread->process->sites, &thread->context)) {
        if (stop.kind == STOP_EXEC && stop_still_holds(reported.tid))
            family_on_foreign_exec(tracees, thread);
        return false;
    }
    thread->last_stopped = reported.time;
    if (stop.kind == STOP_CHILD || stop.kind == STOP_VFORK_DONE)
        thread->following.place = IN_CALL;
    own_sites_end_awaiting(thread);
    passage_note_stop(&thread->passage, thread->process->sites, &thread->context);
    return thread->state != THREAD_UNBORN || !family_on_birth(tracees, thread);
}

static void serve(struct stops *stops, struct wait_report reported)
{
    struct tracees *tracees = stops->tracees;
    struct stop stop = stop_decode(reported.status);
    struct thread *thread = registry_find(&tracees->threads, reported.tid);
    /* A main thread that we have let go of is back, if one that we still trace has made an exec. */
    if (!thread && stop.kind == STOP_EXEC)
        thread = registry_find(&tracees->threads, stop_other_thread(reported.tid));
    if (!thread) {
        on_stranger(stops, reported, stop);
        return;
    }
    reported.time = fmax(reported.time, thread->following.resumed);
    if (thread->reading.state != NOT_READ && stop.kind != STOP_ENDED && stop.kind != STOP_EXEC) {
        tracees->deferred_count += !thread->deferred.tid;
        thread->deferred = reported;
        return;
    }
    if (stop.kind != STOP_ENDED && !take_in(tracees, thread, reported, stop))
        return;
    unsigned timed_insertion = thread->timing.insertion;
    thread->timing.insertion = 0;
    switch (stop.kind) {
    case STOP_ENDED:
        tracees_remove_thread(tracees, thread, stop.signal ? DEATH_SIGNAL : DEATH_EXIT);
        break;
    case STOP_INTERRUPT:
    case STOP_JOB:
        if (stop.kind == STOP_JOB ||
            !resumes_timed_hit(tracees, thread, timed_insertion, reported.time))
            on_interrupt(tracees, thread, stop.kind == STOP_JOB, reported.time);
        break;
    case STOP_SIGNAL:
        if (stop.signal != SIGTRAP || !on_trap(tracees, thread, timed_insertion, reported.time))
            on_signal(tracees, thread, stop.signal);
        break;
    case STOP_SYSCALL:
        on_syscall(tracees, thread, reported.time);
        break;
    case STOP_CHILD:
        on_child(stops, thread, stop.is_vfork);
        break;
    case STOP_VFORK_DONE:
        family_on_vfork_done(thread);
        thread_resume(tracees, thread, 0);
        break;
    case STOP_EXEC:
        family_on_exec(tracees, thread);
        break;
    }
}

/* All are taken before any is served, or a thread that stops again at once would starve the rest.
 */
bool stops_serve(struct stops *stops, double lateness)
{
    struct wait_report all[MOST_AT_ONCE];
    size_t count = 0;
    while (count < MOST_AT_ONCE &&
           (all[count].tid = waitpid(-1, &all[count].status, __WALL | WNOHANG)) > 0)
        all[count++].time = monotonic_now() - lateness;
    stops->tracees->is_swamped = count >= SWAMPING_STOPS;
    for (size_t i = 0; i < count; i++)
        serve(stops, all[i]);
    threads_resume_queued(stops->tracees);
    return count == MOST_AT_ONCE;
}

/* Serving a stop can remove any thread, so the search begins anew each time. */
static struct thread *next_deferred(const struct tracees *tracees)
{
    if (!tracees->deferred_count)
        return NULL;
    REGISTRY_EACH (struct thread, thread, &tracees->threads)
        if (thread->deferred.tid && thread->reading.state == NOT_READ)
            return thread;
    return NULL;
}

void stops_serve_deferred(struct stops *stops)
{
    for (struct thread *thread; (thread = next_deferred(stops->tracees));) {
        struct wait_report reported = thread->deferred;
        thread->deferred.tid = 0;
        stops->tracees->deferred_count--;
        serve(stops, reported);
    }
}

double stops_keep_time(struct stops *stops, double now)
{
    double next = INFINITY;
    REGISTRY_EACH (struct wait_report, stranger, &stops->strangers) {
        if (now < stranger->time + TRACER_HOLD_LIMIT) {
            next = fmin(next, stranger->time + TRACER_HOLD_LIMIT);
        } else {
            family_release_orphan(stops->tracees, stranger->tid);
            free(registry_remove(&stops->strangers, stranger->tid));
        }
    }
    REGISTRY_EACH (struct thread, thread, &stops->tracees->threads) {
        double *deadline = &thread->repair.deadline, *look = &thread->reading.look_again;
        if (*deadline && now >= *deadline) {
            *deadline = 0;
            thread_interrupt(thread);
        }
        if (*look && now >= *look && thread->wants_pause)
            pause_request(stops->tracees, thread);
        next = fmin(next, fmin(*deadline ? *deadline : INFINITY, *look > now ? *look : INFINITY));
    }
    REGISTRY_EACH (struct process, process, &stops->tracees->processes)
        next = fmin(next, sigtrap_keep_time(stops->tracees, process, now));
    return next;
}

bool stops_are_waiting(const struct stops *stops)
{
    return stops->strangers.count > 0;
}
