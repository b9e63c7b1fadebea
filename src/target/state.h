/* The inside of a target, for the files of this folder only. */
#pragma once

#include "base/duration.h"
#include "base/map.h"
#include "gdb/events.h"
#include "target/launch.h"
#include "target/target.h"

/* A stack pointer further than this from a frame is on some other stack. */
enum { SAME_STACK_DISTANCE = 8 << 20 };

struct call {
    uint64_t entry_address, entry_sp;
    uint64_t frame_top; /* the caller's stack pointer, which the return restores */
    uint64_t return_address;
    int return_breakpoint;
    double entered;
};

struct thread {
    int number; /* GDB's */
    pid_t tid;
    bool pause_wanted;
    bool in_call;
    struct call call;
    struct {
        uint64_t address; /* 0 unless the thread is on its way to a stop that we are timing */
        double resumed, first_stopped;
    } probe;
};

/* Breakpoints on the ways out of a call that skip its return. */
struct guard {
    int breakpoint;
    bool is_longjmp;
};

struct call_tracking {
    bool stopped;
    int entry; /* the breakpoint on the function's name */
    int *moved_entries;
    size_t moved_count;
    struct map loop_heads; /* the addresses that they were moved from */
    struct guard *guards;
    size_t guard_count;
    int new_thread_guard;
    bool guards_set, guards_armed, entries_muted, thread_is_coming;
    unsigned idle_guard_hits;
    struct recent_times latency;
    uint64_t entries;
};

struct function_search {
    bool found, found_in_this_program;
    char *debug_directory; /* GDB's own setting, while we have it switched off */
    int program_start_breakpoint;
    bool stripped;
    char *program, *advice;
};

struct target {
    struct gdb *gdb;
    const struct target_options *options;
    struct launch launch;
    bool executed, ended;
    const struct architecture *arch;
    unsigned word_size, code_version;
    int register_numbers[MAX_REGISTERS];
    struct thread *threads;
    size_t thread_count;
    struct target_event *events;
    size_t event_count, events_taken;
    struct call_tracking calls;
    struct function_search search;
};

void target_emit(struct target *target, enum target_event_kind kind, pid_t tid, double stopped,
                 double resumed);
double resume_thread(struct target *target, const struct thread *thread);

/* symbols.c: has GDB read no more than is needed, and finds the function. */
void symbols_before_attach(struct target *target);
void symbols_before_exec(struct target *target);
void symbols_after_exec(struct target *target, const struct thread *thread);
void symbols_note_found(struct target *target);
void symbols_at_program_start(struct target *target);

/* calls.c: follows each thread into the function and out. */
void calls_forget_breakpoints(struct target *target);
/* Resumes the thread. */
void calls_handle_hit(struct target *target, struct thread *thread, const struct gdb_event *hit);
/* Resumes a thread into the breakpoint that it stands on: a call of no length, to time a stop. */
void calls_probe(struct target *target, struct thread *thread, uint64_t address);
bool calls_is_inside(struct target *target, struct thread *thread,
                     const struct registers *registers);
void calls_thread_started(struct target *target);
void calls_thread_ended(struct target *target, struct thread *thread, double time);
