#include "linux/syscalls.h"

#include <linux/futex.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "base/text.h"
#include "linux/descriptors.h"
#include "linux/proc.h"

enum { MOST_NAMED = 6, MOST_POLLED = 256 };

struct descriptor_set {
    int numbers[MOST_NAMED];
    size_t count;
};

static void add_to_set(void *context, int descriptor)
{
    struct descriptor_set *set = context;
    if (descriptor >= 0 && set->count++ < MOST_NAMED)
        set->numbers[set->count - 1] = descriptor;
}

static void read_poll_set(struct descriptor_set *set, pid_t tid, const uint64_t *arguments)
{
    struct pollfd polled[MOST_POLLED];
    size_t size = proc_read_memory(tid, arguments[0], polled,
                                   MIN(arguments[1], MOST_POLLED) * sizeof *polled);
    for (size_t i = 0; i < size / sizeof *polled; i++)
        add_to_set(set, polled[i].fd);
}

static void read_select_sets(struct descriptor_set *set, pid_t tid, const uint64_t *arguments)
{
    unsigned char bits[3][FD_SETSIZE / 8] = {0};
    unsigned count = MIN((unsigned)arguments[0], FD_SETSIZE);
    for (size_t i = 0; i < COUNT_OF(bits); i++)
        proc_read_memory(tid, arguments[1 + i], bits[i], (count + 7) / 8);
    for (unsigned i = 0; i < count; i++)
        if ((bits[0][i / 8] | bits[1][i / 8] | bits[2][i / 8]) >> i % 8 & 1)
            add_to_set(set, (int)i);
}

static void add_set(struct text *target, enum syscall_subject subject, pid_t pid, pid_t tid,
                    const uint64_t *arguments)
{
    struct descriptor_set set = {0};
    if (subject == ON_POLL_SET)
        read_poll_set(&set, tid, arguments);
    else if (subject == ON_SELECT_SET)
        read_select_sets(&set, tid, arguments);
    else
        each_epoll_member(tid, (int)arguments[0], add_to_set, &set);
    for (size_t i = 0; i < MIN(set.count, MOST_NAMED); i++) {
        text_add_string(target, i ? ", " : "");
        describe_descriptor(target, pid, tid, set.numbers[i]);
    }
    if (set.count > MOST_NAMED)
        text_add_string(target, " and others");
}

static void add_path(struct text *target, pid_t pid, pid_t tid, int folder, uint64_t address)
{
    char path[1024] = "";
    proc_read_memory(tid, address, path, sizeof path - 1);
    if (folder >= 0 && *path != '/') {
        describe_descriptor(target, pid, tid, folder);
        text_add_string(target, *path ? "/" : "");
    }
    text_add_string(target, path);
}

static bool futex_waits(uint64_t operation)
{
    int command = (int)operation & FUTEX_CMD_MASK;
    return command == FUTEX_WAIT || command == FUTEX_WAIT_BITSET || command == FUTEX_LOCK_PI;
}

/* For a call that was not seen to block. */
static bool may_have_waited(pid_t tid, const struct syscall_state *state)
{
    const uint64_t *arguments = state->arguments;
    struct open_file file;
    switch (state->row->subject) {
    case NEVER_WAITS:
        return false;
    case ON_FUTEX:
        return futex_waits(arguments[1]);
    case ON_CHILD:
        return !(arguments[2] & WNOHANG);
    case ON_CHILD_BY_TYPE:
        return !(arguments[3] & WNOHANG);
    default:
        break;
    }
    if (!(state->traits & (SYSCALL_RECEIVES | SYSCALL_SENDS)) && state->row->subject != ON_COPY)
        return true;
    return !(syscall_socket_flags(state) & MSG_DONTWAIT) &&
           !(open_file_read(&file, tid, (int)arguments[0]) &&
             (file.never_blocks || file.is_memory));
}

struct awaited_child system_call_child(pid_t pid, pid_t tid, const struct syscall_state *state)
{
    enum { BY_DESCRIPTOR = 3 }; /* P_PIDFD, which older headers lack */
    const uint64_t *arguments = state->arguments;
    if (state->row->subject == ON_CHILD)
        return child_by_id(pid, (pid_t)arguments[0]);
    return (int)arguments[0] == BY_DESCRIPTOR
               ? child_by_descriptor(pid, tid, (int)arguments[1])
               : child_by_id(pid, (int)arguments[0] == P_PID ? (pid_t)arguments[1] : 0);
}

void system_call_init(struct system_call *call, pid_t tid, const struct architecture *arch,
                      const struct syscall_state *state)
{
    *call = (struct system_call){0};
    if (state->number < 0)
        return;
    const uint64_t *arguments = state->arguments;
    call->name = state->name ? xstrdup(state->name) : xasprintf("syscall_%d", state->number);
    enum syscall_subject subject = state->row->subject;
    /* A stop interrupts even a poll that has no time to wait. */
    bool only_looks = (state->traits & SYSCALL_HAS_TIMEOUT) &&
                      syscall_timeout(tid, arch, state, &(int64_t){0}) == 0;
    call->waiting = !only_looks && (state->will_wait_on || may_have_waited(tid, state));
    call->bytes = subject == ON_TRANSFER && !state->will_wait_on ? arguments[2] : 0;
}

void system_call_find_target(struct system_call *call, pid_t pid, pid_t tid,
                             const struct syscall_state *state)
{
    if (state->number < 0)
        return;
    const uint64_t *arguments = state->arguments;
    enum syscall_subject subject = state->row->subject;
    struct text target = {0};
    if (subject == ON_TRANSFER || subject == ON_DESCRIPTOR)
        describe_descriptor(&target, pid, tid, (int)arguments[0]);
    else if (subject == ON_COPY && state->row->transfer == TRANSFER_FILE)
        describe_copy(&target, pid, tid, (int)arguments[1], (int)arguments[0]);
    else if (subject == ON_COPY)
        describe_copy(&target, pid, tid, (int)arguments[0], (int)arguments[2]);
    else if (subject == ON_PATH || subject == ON_PATH_AT)
        add_path(&target, pid, tid, subject == ON_PATH ? -1 : (int)arguments[0],
                 arguments[subject == ON_PATH_AT]);
    else if (subject == ON_ADDRESS)
        describe_destination(&target, pid, tid, (int)arguments[0], arguments[1], arguments[2]);
    else if (subject == ON_POLL_SET || subject == ON_SELECT_SET || subject == ON_EPOLL_SET)
        add_set(&target, subject, pid, tid, arguments);
    else if (subject == ON_CHILD || subject == ON_CHILD_BY_TYPE)
        call->child = system_call_child(pid, tid, state);
    if (target.length)
        call->target = text_release(&target);
    text_deinit(&target);
    system_call_refresh(call);
}

void system_call_refresh(struct system_call *call)
{
    char *target = call->child.parent ? child_describe(call->child) : NULL;
    if (target) {
        free(call->target);
        call->target = target;
    }
}

void system_call_deinit(struct system_call *call)
{
    free(call->name);
    free(call->target);
    *call = (struct system_call){0};
}
