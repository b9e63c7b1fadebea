/* The layouts are those of glibc's bits/struct_mutex.h, struct_rwlock.h and internaltypes.h. */
#include "linux/awaited.h"

#include <fcntl.h>
#include <linux/futex.h>
#include <poll.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "base/text.h"
#include "linux/descriptors.h"
#include "linux/proc.h"
#include "linux/syscalls.h"

enum {
    MUTEX_CONTENDED = 2,
    MUTEX_OWNER = 8,
    MOST_USERS = 1 << 16,
    RWLOCK_PHASE_FUTEX = 8,
    RWLOCK_WRITERS_FUTEX = 12,
    SET_LOCK_AND_WAIT = 7,
    SET_WIDE_LOCK_AND_WAIT = 14, /* on 32 bits */
};

static int64_t signed_at(const char *bytes, unsigned size)
{
    int32_t narrow;
    int64_t wide;
    memcpy(&narrow, bytes, sizeof narrow);
    memcpy(&wide, bytes, sizeof wide);
    return size == sizeof narrow ? narrow : wide;
}

/* A range that is counted from elsewhere than the file's start is passed over. */
static bool read_range_lock(struct file_lock *lock, pid_t tid, unsigned word_size,
                            const uint64_t *arguments)
{
    int command = (int)arguments[1];
    unsigned size = command == SET_LOCK_AND_WAIT ? word_size : sizeof(int64_t);
    short kinds[2];
    char bytes[32] = {0};
    if ((command != SET_LOCK_AND_WAIT && command != SET_WIDE_LOCK_AND_WAIT &&
         command != F_OFD_SETLKW) ||
        !proc_read_memory(tid, arguments[2], bytes, word_size + 2 * size))
        return false;
    memcpy(kinds, bytes, sizeof kinds);
    int64_t start = signed_at(bytes + word_size, size),
            length = signed_at(bytes + word_size + size, size);
    *lock = (struct file_lock){true, kinds[0] == F_WRLCK, start, INT64_MAX};
    if (start < 0 || length < 0 || length > INT64_MAX - start)
        return false;
    lock->last = length ? start + length - 1 : INT64_MAX;
    return kinds[1] == SEEK_SET;
}

static struct awaited peer_of(pid_t tid, int descriptor, bool awaits_input)
{
    struct open_file file;
    bool has_peer =
        open_file_read(&file, tid, descriptor) && (S_ISFIFO(file.type) || S_ISSOCK(file.type));
    return (struct awaited){has_peer ? AWAITS_PEER : AWAITS_NOTHING, .descriptor = descriptor,
                            .awaits_input = awaits_input};
}

struct awaited awaited_of(pid_t pid, pid_t tid, const struct architecture *arch,
                          const struct syscall_state *call)
{
    const uint64_t *arguments = call->arguments;
    enum syscall_subject subject = call->row->subject;
    struct awaited awaited = {.descriptor = (int)arguments[0]};
    struct pollfd polled;
    if (subject == ON_FUTEX)
        return (struct awaited){
            AWAITS_WAKE,
            {arguments[0], arguments[0], 0, (uint32_t)arguments[2], (int)arguments[1]}};
    if (!tid || !call->name)
        return awaited;
    if (subject == ON_CHILD || subject == ON_CHILD_BY_TYPE)
        return (struct awaited){AWAITS_CHILD, .child = system_call_child(pid, tid, call)};
    /* A shell's `wait` and a parallel make sleep so. */
    if (ends_with(call->name, "sigsuspend") || starts_with(call->name, "pselect6"))
        return (struct awaited){AWAITS_CHILD, .child = {pid}, .may_await_anything = true};
    if (call->row->transfer && (call->traits & (SYSCALL_RECEIVES | SYSCALL_SENDS)) &&
        subject != ON_COPY)
        return peer_of(tid, (int)arguments[0], call->traits & SYSCALL_RECEIVES);
    if (subject == ON_POLL_SET && arguments[1] == 1 &&
        proc_read_memory(tid, arguments[0], &polled, sizeof polled) == sizeof polled)
        return peer_of(tid, polled.fd, polled.events & POLLIN);
    if (same_string(call->name, "flock")) {
        awaited.what = AWAITS_FILE_LOCK;
        awaited.lock = (struct file_lock){false, arguments[1] & LOCK_EX, 0, INT64_MAX};
    } else if (starts_with(call->name, "fcntl") &&
               read_range_lock(&awaited.lock, tid, arch->word_size, arguments)) {
        awaited.what = AWAITS_FILE_LOCK;
    }
    return awaited;
}

bool awaited_is_private(const struct awaited *awaited)
{
    return awaited->futex.operation & FUTEX_PRIVATE_FLAG;
}

static uint32_t word_at(pid_t tid, uint64_t address)
{
    uint32_t word = 0;
    proc_read_memory(tid, address, &word, sizeof word);
    return word;
}

/* The C library's own locks wait on the same value, but have neither an owner nor users. */
static bool is_mutex(const struct awaited *awaited, pid_t tid, unsigned word_size)
{
    int command = awaited->futex.operation & FUTEX_CMD_MASK;
    uint32_t users = word_at(tid, awaited->futex.word + (word_size == sizeof(uint64_t) ? 12 : 16));
    return (awaited->futex.value == MUTEX_CONTENDED || (awaited->futex.value & FUTEX_WAITERS) ||
            command == FUTEX_LOCK_PI) &&
           users && users < MOST_USERS;
}

/* Its two futexes can be told apart only where it is aligned to eight bytes. */
static void classify_rwlock(struct awaited *awaited, unsigned word_size)
{
    enum { CURRENT_WRITER = 24 };
    awaited->futex.use = FUTEX_OF_RWLOCK;
    if (word_size != sizeof(uint64_t))
        return;
    awaited->what = AWAITS_OWNER;
    awaited->futex.variable -= awaited->futex.word % 8 ? RWLOCK_WRITERS_FUTEX : RWLOCK_PHASE_FUTEX;
    awaited->futex.owner = awaited->futex.variable + CURRENT_WRITER;
}

void awaited_classify_futex(struct awaited *awaited, pid_t tid, unsigned word_size,
                            enum futex_caller caller)
{
    uint64_t word = awaited->futex.word;
    uint32_t value = awaited->futex.value;
    if (caller == BY_SYSCALL_FUNCTION)
        return;
    if (caller == BY_RWLOCK_FUNCTION) {
        classify_rwlock(awaited, word_size);
    } else if (is_mutex(awaited, tid, word_size)) {
        awaited->what = AWAITS_OWNER;
        awaited->futex.use = FUTEX_OF_MUTEX;
        awaited->futex.owner = word + MUTEX_OWNER;
    } else if ((awaited->futex.operation & FUTEX_CMD_MASK) == FUTEX_WAIT_BITSET &&
               value == (word_size != sizeof(uint64_t)) &&
               word_at(tid, word + (word_size == sizeof(uint64_t) ? 4 : 12)) - 1 < MOST_USERS) {
        awaited->futex.use = FUTEX_OF_SEMAPHORE;
    } else if (value > 1 && !awaited_is_private(awaited)) {
        awaited->what = AWAITS_OWNER;
        awaited->futex.use = FUTEX_OF_JOIN;
        awaited->futex.owner = word;
    }
}

pid_t awaited_owner(const struct awaited *awaited, pid_t tid)
{
    return (pid_t)(word_at(tid, awaited->futex.owner) & FUTEX_TID_MASK);
}

bool awaited_still_blocks(const struct awaited *awaited, pid_t tid)
{
    struct thread_position position;
    return proc_thread_position(tid, &position) && position.syscall >= 0 &&
           position.arguments[0] == awaited->futex.word;
}
