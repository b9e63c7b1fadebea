/* A program under control, told in events. Threads go by the kernel's ids, and remote ones by
 * negative numbers. */
#pragma once

#include <stdatomic.h>

#include "base/error.h"
#include "base/function_spec.h"
#include "gdb/gdb.h"
#include "linux/handover.h"
#include "linux/proc.h"
#include "target/signals.h"

struct target;

struct target_options {
    const struct function_spec *functions;
    size_t function_count;
    bool is_region; /* from the first of two to the second, which may also be lines or probes */
    const char *condition, *label; /* expressions for each call's entry, or NULL */
    bool track_calls;              /* or else only find out whether the function exists */
    bool needs_all_symbols;        /* because frames or values are read in place */
    bool follows_children, repeats_call;
    atomic_bool *are_in_an_executable; /* the functions, as any of the targets has found */
    const char *sysroot;               /* for a remote program; or NULL */
};

struct remote_options {
    const char *stub, *program;
    bool all_stop;
};

enum target_event_kind {
    TARGET_STARTED, /* a program was executed; all threads before this have ended */
    TARGET_THREAD_STARTED,
    TARGET_THREAD_ENDED,
    TARGET_ENTERED,       /* the outermost call began */
    TARGET_STILL_IN_CALL, /* that it was in when we let go of the process */
    TARGET_PASSED_OVER,   /* or would have, but for the condition */
    TARGET_LEFT,
    TARGET_LOST_CALL, /* it ended at some time before this */
    TARGET_HELD,      /* a breakpoint stopped the thread, and it was neither */
    TARGET_DELAYED,   /* a signal or a fork did, as it would without breakpoints */
    TARGET_INLINED,   /* the function was entered without a call, so its end cannot be known */
    TARGET_NO_CALLER, /* or GDB could not find its caller */
    TARGET_BAD_EXPRESSION,
    TARGET_FORKED,
    TARGET_KEPT_AT_CALL,     /* until target_let_call_go. A text says why it cannot be copied */
    TARGET_FUNCTION_UNKNOWN, /* the libraries are loaded, and none has it */
    TARGET_PAUSED,           /* the thread waits for target_resume */
    TARGET_DETACHED, /* as asked, or because the process is to stop; it can be attached again */
    TARGET_ENDED,    /* the process has, or GDB is lost */
};

struct target_event {
    enum target_event_kind kind;
    pid_t tid;
    /* When the thread stopped, with GDB's latency taken off, and when it ran again. */
    double stopped, resumed;
    size_t function; /* its index, where the event is about one */
    char *text;      /* the value of a call's label, why an expression failed, or a setuid program's
                        path; until the next event */
    /* The child of a fork, if it is to be followed. It waits for target_adopt or target_give_up. */
    struct held_process *held;
    bool shares_memory;
};

/* A paused thread. Without an architecture, its registers are unknown. */
struct paused_thread {
    pid_t tid;
    int gdb_thread;
    const struct architecture *arch;
    struct registers registers;
    struct syscall_state syscall;
    /* Of the call in progress; 0 if there is none, or the thread is on some other stack. */
    uint64_t return_address;
};

/* The options and GDB must outlive the target. */
struct target *target_create(struct gdb *gdb, const struct target_options *options,
                             struct error *error);
void target_destroy(struct target *target);

/* Starts a run, whose process the caller reaps. */
bool target_launch(struct target *target, char *const command[], const struct signal_relay *signals,
                   struct error *error);
pid_t target_pid(const struct target *target);
/* The process must not be stopped. */
bool target_attach(struct target *target, pid_t pid, struct error *error);
/* The same for a process that another target holds. A copy goes on with the registers `start`, and
 * is ended when its call is. */
bool target_adopt(struct target *target, struct held_process *held, const struct registers *start,
                  struct error *error);
void target_give_up(struct held_process *held);
bool target_connect(struct target *target, const struct remote_options *remote,
                    struct error *error);
/* Then it cannot track calls. */
bool target_stops_all_threads(const struct target *target);
/* Leaves it running, repaired and without breakpoints. */
void target_detach(struct target *target);
/* Once a launched process is reaped: 0 if the program was run, or else the exit status, with the
 * reason. */
int target_launch_failure(struct target *target, struct error *error);

/* Does not wait: poll GDB's descriptor for that. */
bool target_next_event(struct target *target, struct target_event *event);

/* Whether events are waiting that have already happened to the target. */
bool target_has_events(const struct target *target);

/* Asks for TARGET_PAUSED, which comes unless the thread leaves its call or ends first. */
bool target_pause(struct target *target, pid_t tid);
/* Asks again, if the first request was cancelled. */
void target_insist_on_pause(struct target *target, pid_t tid);
bool target_thread_status(struct target *target, pid_t tid, struct thread_status *status);
/* Fails if the thread is not to be sampled: it is gone, or not yet or no longer in its call. */
bool target_inspect(struct target *target, pid_t tid, struct paused_thread *paused);
/* Returns when it ran again. */
double target_resume(struct target *target, pid_t tid);

/* Of a process that is kept at a call. NULL if that fails. */
struct held_process *target_make_copy(struct target *target, struct registers *start);
void target_let_call_go(struct target *target);

/* Notices what no event tells of. To be called several times a second. */
void target_look_around(struct target *target);

/* Removes the breakpoints for good. Calls in progress end without an event. */
void target_stop_tracking_calls(struct target *target);

/* Changes whenever code is loaded or unloaded. */
unsigned target_code_version(const struct target *target);
const struct architecture *target_architecture(const struct target *target);
bool target_function_was_found(const struct target *target, size_t function);
/* Why the function is unknown, and what to do; or NULL. */
const char *target_function_advice(const struct target *target, size_t function);
