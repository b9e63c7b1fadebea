/* Keeps a new process in one place between the tracer that saw it born and the next. A SIGSTOP
 * would be seen by its parent, so it is made to jump on the spot instead. */
#pragma once

#include <stdatomic.h>

#include "linux/arch.h"

struct held_process {
    _Atomic pid_t pid; /* 0 for none */
    pid_t sharer;      /* the parent whose memory it has, or 0 */
    const struct architecture *arch;
    uint64_t address;
    unsigned char code[2]; /* what stood there */
    bool is_at_exec;
    bool is_copy; /* of ours, which must never run free */
};

/* The process must be stopped by a tracer. */
bool handover_hold(struct held_process *held, pid_t pid, const struct architecture *arch);
/* Puts the code back, with the process stopped for that unless it has a tracer. */
void handover_release(struct held_process *held);

/* A child of vfork has its parent's memory, which no breakpoint may go into. This lets it run up
 * to its exec, and holds it again there. If that fails, or is called off, it is released. */
bool handover_await_exec(struct held_process *held, const atomic_bool *called_off);

/* Whether Yama lets us trace only our own descendants, and so our GDBs only by invitation. */
bool handover_needs_invitation(void);
/* Has the held process invite our children to trace it. */
bool handover_invite(const struct held_process *held);
