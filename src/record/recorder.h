/* The state of a recording, for the files of this folder only. */
#pragma once

#include <pthread.h>
#include <sys/resource.h>

#include "base/escape.h"
#include "capture/matcher.h"
#include "record/idle.h"
#include "record/judge.h"
#include "record/progress.h"
#include "record/record.h"
#include "target/target.h"

#define NO_LANE SIZE_MAX

enum phase {
    RUNNING,
    STOPPING, /* signalled; until it stops, its ticks go to the stack that it will stop with */
    STOPPED,  /* GDB has yet to tell us */
    SETTLING, /* resumed in a wait, which may have ended meanwhile */
    WAITING,  /* as far as we know, still where its last stack was taken */
};

/* A process, with a GDB to itself. */
struct traced {
    pid_t pid;
    struct gdb *gdb;
    struct target *target;
    enum { TRACED_DONE, TRACED_SAMPLING, TRACED_AWAY } state;
    double look_at; /* while we are away */
    struct layout *layout;
    unsigned layout_version;
    struct rusage first_usage, usage;
    unsigned run; /* among those of one attach, from 0 */
    bool is_child, is_copy;
};

struct sampled_thread {
    struct traced *process;
    pid_t tid;
    double began, last_seen, last_stop, cpu_seconds;
    size_t lane;
    enum phase phase;
    double look_at; /* the earliest time for the next look */
    double looked_at;
    struct glances glances;
    struct stack *stack;
    struct {
        double asked, stopped, resumed;
        double repeated, budget_began, budget_spent, budget_interval;
        unsigned checks;
        bool was_in_disk_wait, was_in_our_way;
    } pause;
    struct {
        struct registers registers;
        uint64_t blocks, fingerprint;
        bool confirmed;
    } wait;
    struct {
        bool open, from_its_entry, known_slow;
        uint64_t number;
        char *label;
        double began, delays;
    } call;
};

/* What breakpoints have lately cost the threads that met them. */
struct stop_costs {
    double stopped, elapsed;
    unsigned stops;
    bool function_has_timed_waits;
};

struct recorder {
    const struct record_options *options;
    struct profile *profile;
    struct record_result result;
    const struct record_hooks *hooks;
    struct traced **processes; /* those that the user named come first */
    struct arrival **arrivals; /* are not among them until they are attached to */
    size_t process_count, arrival_count;
    struct {
        bool is_on;
        uint64_t turns;
        pid_t copy;
    } repeat;
    struct error refusal;
    struct target_options target_options;
    struct signal_relay signals;
    struct cpu_plan cpus;
    /* Moving to another CPU makes the next tick late. With a short slice, it can wait for a reason.
     */
    bool can_preempt;
    struct progress progress;
    int timer, wake;

    struct stacks stacks;
    struct long_waits long_waits;
    struct code_files files;
    struct decoder *decoder;
    struct judge *judge;
    struct matcher matcher;
    struct map unknown_watches;
    atomic_bool functions_are_in_an_executable;

    struct sampled_thread *threads;
    size_t thread_count;
    bool sampling; /* past --delay, and before --duration */
    double began, run_began, next_review, next_check;
    double suspension; /* when we were asked to stop, or 0 */
    double told_at, snapshot_at;
    size_t told_samples;
    pid_t snapshot;
    struct stop_costs costs;
    int ending_signal;
    bool out_of_time, has_enough, hurried, is_snapshot;

    /* For the warnings. */
    uint64_t calls_seen, calls_passed_over, lost_calls, strays;
    double children_held_seconds;
    double pause_delays, outlasted_seconds, *run_seconds;
    size_t run_seconds_count;
    size_t children_missed;
    bool is_all_stop, children_ran, told_of_orphans, thread_was_matched, told_bad_expression;
};

/* record.c */
void recorder_tell(struct recorder *recorder, const char *format, ...) PRINTF(2, 3);
/* Tells the user at once, and puts it in the profile. */
void recorder_warn_now(struct recorder *recorder, const char *format, ...) PRINTF(2, 3);
/* The first function that no library has had so far, or SIZE_MAX. */
size_t recorder_unknown_function(const struct recorder *recorder);
/* For "no function f", "no line a.c:1" and "no such probe:p". */
const char *kind_of_place(const struct record_options *options, size_t function);
size_t samples_wanted(const struct record_options *options);
void recorder_start_schedule(struct recorder *recorder);
void recorder_avoid_cpu(struct recorder *recorder, int cpu);

/* run.c: runs the program as often as it takes. */
void run_all(struct recorder *recorder, struct error *error);

/* attach.c */
void attach_all(struct recorder *recorder, struct error *error);
bool attach_has_enough(struct recorder *recorder, double now);
void attach_describe_need(const struct recorder *recorder, struct text *text);

/* process.c */
bool traced_init(struct traced *process, const struct recorder *recorder, struct error *error);
void traced_destroy(struct traced *process);
void traced_look_after(struct traced *process, struct recorder *recorder, double now);
/* The host, and the rank that a launcher such as mpirun gave us. */
void run_add_origin(struct run *run, struct profile *profile);
struct run run_between(const struct rusage *before, const struct rusage *after,
                       double wall_seconds);

/* children.c */
bool children_has(const struct recorder *recorder, pid_t pid);
bool children_add_copy(struct recorder *recorder, struct held_process *copy,
                       const struct registers *start);
void children_on_fork(struct recorder *recorder, const struct traced *parent,
                      const struct target_event *event);
/* Those that it already has. */
void children_find(struct recorder *recorder, const struct traced *parent);
void children_collect(struct recorder *recorder);

/* repeat.c */
void repeat_begin(struct recorder *recorder, const struct target_event *event);
void repeat_go_on(struct recorder *recorder);
void repeat_end(struct recorder *recorder);

/* loop.c: the event loop. Returns the time at which the last process was done with. */
double follow_processes(struct recorder *recorder, struct error *error);
void wait_until(struct recorder *recorder, double time);
/* Passes on those that have come, to `program` if it is not 0. */
void take_signals(struct recorder *recorder, pid_t program);

/* snapshot.c: --save-every. */
void snapshot_if_due(struct recorder *recorder, double now);
void snapshot_await(struct recorder *recorder);

/* scope.c: which threads are on the clock, and their calls. */
void scope_handle_event(struct recorder *recorder, struct traced *process,
                        const struct target_event *event);
/* Drops the samples so far, and returns their number. */
size_t scope_use_filter(struct recorder *recorder);
void scope_set_sampling(struct recorder *recorder, bool sampling, double now);
void scope_judge_stack(struct recorder *recorder, struct sampled_thread *thread, double now);
bool scope_wants_thread(struct recorder *recorder, pid_t tid, const char *name);
struct sampled_thread *find_thread(struct recorder *recorder, pid_t tid);

/* sampler.c: pausing the threads that are on the clock. */
double sampler_next_look(const struct recorder *recorder);
void sampler_look(struct recorder *recorder);
void sampler_on_pause(struct recorder *recorder, struct traced *process,
                      const struct target_event *event);
/* Ends whatever pause or wait the thread is in, as it goes off the clock. */
void sampler_let_go(struct recorder *recorder, struct sampled_thread *thread, double now);

/* finish.c: decodes the kept stacks into the profile. */
void finish_profile(struct recorder *recorder);

/* doubts.c: warns of whatever may have made the numbers wrong or too few. */
void add_doubts(struct recorder *recorder);
