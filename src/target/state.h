/* The inside of a target, for the files of this folder only. */
#pragma once

#include <sys/stat.h>

#include "base/duration.h"
#include "base/map.h"
#include "gdb/events.h"
#include "linux/descriptors.h"
#include "target/launch.h"
#include "target/target.h"

/* A stack pointer further than this from a frame is on some other stack. */
enum { SAME_STACK_DISTANCE = 8 << 20 };

struct call {
    uint64_t entry_address, entry_sp;
    uint64_t frame_top; /* the caller's stack pointer, which the return restores */
    uint64_t return_address;
    int return_breakpoint;
    double run_seconds; /* the thread's CPU time at the entry */
};

struct thread {
    int number; /* GDB's */
    pid_t tid;
    char name[64]; /* of a remote one */
    bool pause_wanted, sigstop_sent;
    bool sigstop_repeated; /* so that more of ours may come than are expected */
    bool stop_is_harmless; /* without us, it would not have interrupted a system call */
    double rests_until;
    bool is_stopped; /* while attaching or detaching */
    struct {
        double first;
        uint64_t blocks, sp;
        int syscall;
    } restart;        /* of a call that our stops interrupt */
    int last_syscall; /* that it was seen in, which restart_syscall goes on with; or 0 */
    bool in_call;
    struct call call;
    uint64_t arguments[CALL_ARGUMENTS], arguments_sp; /* as at a first instruction */
    struct {
        uint64_t address; /* 0 unless the thread is on its way to a stop that we are timing */
        double resumed, first_stopped;
    } probe;
};

/* Breakpoints on the ways out of a call that skip its return. */
struct guard {
    int breakpoint;
    enum guard_kind { AT_CATCH, AT_LONGJMP, AT_THREAD_EXIT } kind;
};

struct call_tracking {
    bool stopped;
    struct first_instruction {
        int breakpoint;
        size_t function;
        bool only_for_arguments;
    } * firsts;
    size_t first_count;
    struct map examined; /* the locations whose first instructions were looked for */
    struct guard *guards;
    size_t guard_count;
    int new_thread_guard;
    bool guards_set, guards_armed, entries_muted, thread_is_coming;
    unsigned idle_guard_hits;
    struct recent_times latency;
    uint64_t entries;
};

struct function_search {
    char *debug_directory; /* GDB's own setting, while we have it switched off */
    int program_start_breakpoint;
    bool stripped, setuid, missing;
    char *program;
    struct stat file; /* of the executable that GDB has */
};

struct sought_function {
    int entry; /* the breakpoint on its name */
    bool found;
    char *advice;
};

/* A write that a stop cut short, and that the thread is being stepped through the rest of. */
struct transfer {
    pid_t tid; /* 0 for none */
    struct registers original;
    uint64_t done;
};

/* What the guardian must know. */
struct shared {
    pid_t pid;       /* 0 unless GDB may be attached */
    int owed_signal; /* a stop signal of the program's own, to be sent after the detach */
    struct transfer transfers[256];
    struct transfer borrowed; /* a thread whose registers are set to make a copy */
    struct held_process held[256];
    bool is_copy, is_attaching;
    enum link { LINK_LOCAL, LINK_NON_STOP, LINK_ALL_STOP } link;
};

/* The process whose call is being repeated. */
struct original {
    bool was_kept;
    pid_t tid;
    struct registers registers;
    uint64_t entry_address, syscall_site;
    struct file_offset *offsets;
    size_t offset_count;
};

struct target {
    struct shared *shared;
    pid_t driver, guardian;
    bool out_of_patience;
    uint64_t stack_mark; /* an address that differs after an exec */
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
    struct sought_function *functions;
    uint64_t watched_signals;
    unsigned looks_since_end;
    struct original original;
    /* In all-stop mode. */
    bool is_interrupted;
    size_t threads_to_serve;
};

struct thread *thread_by_number(struct target *target, int number);
struct thread *thread_by_tid(struct target *target, pid_t tid);
struct thread *add_thread(struct target *target, int number, pid_t tid);
void end_run(struct target *target, double time);

/* pause.c */
/* One that may merge with GDB's own, or come after it. */
void pause_send_spare_stop(struct target *target, struct thread *thread);
/* Whether we sent the SIGSTOP that it has stopped at, which is then no longer expected. */
bool pause_claim_stop(struct target *target, struct thread *thread);
/* Whether it handles or ignores a signal that would otherwise stop it. */
bool survives_stop_signal(pid_t tid, int signal);

/* upkeep.c */
void watch_ignored_signals(struct target *target, pid_t tid);

/* forks.c */
void forks_watch(struct target *target);
void forks_on_fork(struct target *target, const struct thread *thread,
                   const struct gdb_event *event);
void forks_on_child_let_go(struct target *target, const struct gdb_event *event);
/* NULL if that fails, or too many are held. */
struct held_process *forks_hold(struct target *target, pid_t child, bool is_copy);
/* For a child that we have not heard of yet. */
void forks_undo_vfork_patch(struct target *target);

struct target_event *target_emit(struct target *target, enum target_event_kind kind, pid_t tid,
                                 double stopped, double resumed);
/* Sets up breakpoints and registers for a program that was just executed or attached to. */
void begin_program(struct target *target, const struct thread *thread);
/* For a guardian, which knows nothing yet. */
void learn_architecture(struct target *target, pid_t pid);

/* repair.c: reads a stopped thread's registers, and undoes what the stop did to its system call. */
bool repair_stop(struct target *target, struct thread *thread, struct paused_thread *paused,
                 bool stopped_by_us);
struct transfer *repair_transfer_of(struct target *target, pid_t tid);
/* From /proc, which is much quicker than reading its registers. */
bool repair_may_be_needed(struct target *target, struct thread *thread);
/* For the threads that GDB has stopped for a vfork, and will resume without a word. */
void repair_after_vfork(struct target *target);
/* Of a stopped thread. */
bool read_registers(struct target *target, const struct thread *thread,
                    struct registers *registers);
void write_registers(struct target *target, const struct thread *thread,
                     const struct registers *from, const struct registers *to);
bool read_stack_pointer(struct target *target, const struct thread *thread, uint64_t *sp);
bool read_word(struct target *target, const struct thread *thread, uint64_t address,
               uint64_t *word);
double resume_thread(struct target *target, const struct thread *thread);

/* attach.c */
void detach_in_order(struct target *target);
/* For a guardian: passes on the signals that only the driver was told of. */
void pass_on_held_signals(struct target *target);

/* passing.c. The first two return whether they resumed a thread. */
bool passing_handle_stop(struct target *target, const struct gdb_event *event);
bool passing_take_events(struct target *target);
void passing_send_owed_signal(struct target *target, pid_t pid);

/* remote.c */
void remote_handle_stop(struct target *target, const struct gdb_event *event);
void remote_look_for_threads(struct target *target);
bool remote_pause(struct target *target, struct thread *thread);
void remote_resume(struct target *target, const struct thread *thread);
void remote_detach(struct target *target);

/* copies.c. The first returns whether the thread is to stay where it is. */
bool copies_keep_at_entry(struct target *target, struct thread *thread,
                          const struct gdb_event *hit);
void copies_enter_again(struct target *target, struct thread *thread, uint64_t address);
void copies_give_back_registers(struct target *target, const struct thread *thread);

/* guardian.c: the guardian is a process that detaches in order if the driver dies. */
void guardian_start(struct target *target);
void guardian_dismiss(struct target *target);
/* Once GDB is lost: lets the program run on, as far as that can be done. */
void rescue(struct target *target);

/* symbols.c: has GDB read no more than is needed, and finds the function. */
void symbols_before_attach(struct target *target);
void symbols_before_exec(struct target *target);
void symbols_examine_executable(struct target *target, pid_t tid);
void symbols_set_breakpoints(struct target *target);
/* The slow part, for which a process that we attached to need not stand still. */
void symbols_read_libraries(struct target *target, pid_t tid, bool libraries_are_loaded);
void symbols_before_attaching_to(struct target *target, pid_t tid);
bool symbols_before_connecting(struct target *target, const char *program);
/* Its path, for the caller to free, if it is setuid or setgid; or else NULL. */
char *symbols_setuid_program(const struct target *target);
void symbols_note_bound(struct target *target, int breakpoint);
void symbols_at_program_start(struct target *target);

/* calls.c: follows each thread into the function and out. */
void calls_forget_breakpoints(struct target *target);
/* Resumes the thread. */
void calls_handle_hit(struct target *target, struct thread *thread, const struct gdb_event *hit);
/* Resumes a thread into the breakpoint that it stands on: a call of no length, to time a stop. */
void calls_probe(struct target *target, struct thread *thread, uint64_t address);
bool calls_is_inside(struct target *target, struct thread *thread,
                     const struct registers *registers);
/* After an attach: takes up the call that the thread was in at the detach. */
void calls_carry_on(struct target *target, struct thread *thread);
void calls_thread_started(struct target *target);
void calls_thread_ended(struct target *target, struct thread *thread, double time);
/* Fills in the frame's top and return address, from the entry's address and stack pointer. */
bool calls_find_frame(struct target *target, const struct thread *thread, struct call *call,
                      bool *inlined);
/* Of the function around `address`, unless that is the address, or it was done before. */
bool calls_break_at_first_instruction(struct target *target, uint64_t address, size_t function,
                                      bool only_for_arguments);

/* guards.c: each call arms them, and they stay so until they cost stops to no purpose. */
void guards_arm(struct target *target, bool armed);
const struct guard *guards_find(const struct target *target, int breakpoint);
/* The stack pointer that a thread at a guard is about to go on with, or 0. */
uint64_t guards_landing_stack(struct target *target, const struct thread *thread,
                              const struct guard *guard, uint64_t sp);

/* expressions.c: --if and --label. */
bool expressions_use_registers(const struct target *target);
void expressions_watch_entries(struct target *target);
void expressions_save_arguments(struct target *target, struct thread *thread, uint64_t sp);
/* The caller frees the label, which may be NULL. */
bool expressions_choose_call(struct target *target, struct thread *thread, const struct call *call,
                             char **label);
