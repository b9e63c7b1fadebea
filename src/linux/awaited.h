/* What would end the wait that a thread is in, as far as its system call and its memory tell. */
#pragma once

#include "linux/awaited_child.h"
#include "linux/syscall_state.h"

enum awaiting {
    AWAITS_NOTHING, /* that another thread does */
    AWAITS_WAKE,    /* of a futex */
    AWAITS_OWNER,   /* of a futex, whose id is in memory */
    AWAITS_CHILD,
    AWAITS_PEER, /* at the other end of a pipe or a socket */
    AWAITS_FILE_LOCK,
};

/* What a futex is a part of, where its call shows that. */
enum futex_use {
    FUTEX_UNKNOWN,
    FUTEX_OF_MUTEX,
    FUTEX_OF_RWLOCK,
    FUTEX_OF_SEMAPHORE,
    FUTEX_OF_JOIN
};

struct file_lock {
    bool is_by_range, is_exclusive; /* the first as from fcntl, and not from flock */
    int64_t first, last;
};

struct awaited {
    enum awaiting what;
    struct {
        uint64_t word, variable, owner; /* addresses; the second is that of the whole object */
        uint32_t value;
        int operation;
        enum futex_use use;
    } futex;
    struct awaited_child child;
    bool may_await_anything; /* and is known to have awaited a child only if SIGCHLD ends it */
    int descriptor;
    bool awaits_input;
    struct file_lock lock;
};

/* For a thread that is held in a call which goes on afterwards. A `tid` of 0 gives only a futex. */
struct awaited awaited_of(pid_t pid, pid_t tid, const struct architecture *arch,
                          const struct syscall_state *call);

/* Who made a futex call, by the frames around it. */
enum futex_caller { BY_C_LIBRARY, BY_RWLOCK_FUNCTION, BY_SYSCALL_FUNCTION };
/* Tells glibc's objects apart. A join is only supposed, until its owner proves to be a thread. */
void awaited_classify_futex(struct awaited *awaited, pid_t tid, unsigned word_size,
                            enum futex_caller caller);
/* Its id in its own PID namespace, or 0. */
pid_t awaited_owner(const struct awaited *awaited, pid_t tid);
bool awaited_is_private(const struct awaited *awaited);
/* Whether /proc shows the thread blocked on that futex at this moment. */
bool awaited_still_blocks(const struct awaited *awaited, pid_t tid);
