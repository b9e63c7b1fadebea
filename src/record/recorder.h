/* The state of a recording, for the files of this folder only. */
#pragma once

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

struct sampled_thread {
    pid_t tid;
    double began, last_stop, cpu_seconds;
    size_t lane;
    enum phase phase;
    double look_at; /* the earliest time for the next look */
    struct stack *stack;
    struct {
        double asked, stopped, resumed;
        unsigned checks;
        bool was_in_disk_wait;
    } pause;
    struct {
        struct registers registers;
        uint64_t blocks, fingerprint;
        int syscall_number;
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
    struct gdb *gdb;
    struct target *target;
    struct target_options target_options;
    struct signal_relay signals;
    struct cpu_plan cpus;
    struct progress progress;
    int timer;

    struct stacks stacks;
    struct long_waits long_waits;
    struct code_files files;
    struct layout *layout;
    unsigned layout_version;
    struct decoder *decoder;
    struct judge *judge;
    struct matcher matcher;
    struct syscall_names syscall_names;

    struct sampled_thread *threads;
    size_t thread_count;
    bool sampling; /* past --delay, and before --duration */
    double began, run_began, next_review;
    struct stop_costs costs;
    int ending_signal;
    bool out_of_time, hurried;

    /* For the warnings. */
    uint64_t calls_seen, calls_passed_over, lost_calls, strays;
    double pause_delays, stop_seconds, outlasted_seconds, *run_seconds;
    size_t run_seconds_count;
    bool thread_was_matched, told_bad_expression;
};

/* record.c */
void recorder_tell(struct recorder *recorder, const char *format, ...) PRINTF(2, 3);
/* Tells the user at once, and puts it in the profile. */
void recorder_warn_now(struct recorder *recorder, const char *format, ...) PRINTF(2, 3);
/* The first function that no library has had so far, or SIZE_MAX. */
size_t recorder_unknown_function(const struct recorder *recorder);
void recorder_start_schedule(struct recorder *recorder);
void recorder_avoid_cpu(struct recorder *recorder, int cpu);

/* run.c: one run of the program. Returns false if it could not be run. */
bool run_once(struct recorder *recorder, struct error *error);

/* scope.c: which threads are on the clock, and their calls. */
void scope_handle_event(struct recorder *recorder, const struct target_event *event);
void scope_set_sampling(struct recorder *recorder, bool sampling, double now);
void scope_judge_stack(struct recorder *recorder, struct sampled_thread *thread, double now);
bool scope_wants_thread(struct recorder *recorder, pid_t tid, const char *name);
struct sampled_thread *find_thread(struct recorder *recorder, pid_t tid);

/* sampler.c: pausing the threads that are on the clock. */
double sampler_next_look(const struct recorder *recorder);
void sampler_look(struct recorder *recorder);
void sampler_on_pause(struct recorder *recorder, const struct target_event *event);
/* Ends whatever pause or wait the thread is in, as it goes off the clock. */
void sampler_let_go(struct recorder *recorder, struct sampled_thread *thread, double now);

/* finish.c: decodes the kept stacks into the profile. */
void finish_profile(struct recorder *recorder);

/* doubts.c: warns of whatever may have made the numbers wrong or too few. */
void add_doubts(struct recorder *recorder);
