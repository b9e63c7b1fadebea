#include "linux/transfer.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "linux/descriptors.h"
#include "linux/proc.h"
#include "linux/syscall_state.h"

enum { DESCRIPTOR, BUFFER, SIZE, FLAGS, ADDRESS, ADDRESS_SIZE };
enum { MESSAGE_PARTS_WORD = 2 }; /* in a struct msghdr; their count follows */

static uint64_t flags_of(const struct syscall_state *call)
{
    return !(call->traits & SYSCALL_ON_SOCKET)
               ? 0
               : call->arguments[call->traits & SYSCALL_GATHERS ? SIZE : FLAGS];
}

static bool find_rest(pid_t tid, unsigned word_size, const struct syscall_state *call,
                      uint64_t done, uint64_t rest[2])
{
    uint64_t parts[2] = {call->arguments[BUFFER], call->arguments[SIZE]};
    if (!(call->traits & SYSCALL_GATHERS)) {
        rest[0] = parts[0] + done;
        rest[1] = parts[1] - done;
        return done < parts[1];
    }
    if ((call->traits & SYSCALL_ON_SOCKET) &&
        !proc_read_words(tid, parts[0] + MESSAGE_PARTS_WORD * word_size, word_size, parts, 2))
        return false;
    for (uint64_t i = 0; i < parts[1] && i < IOV_MAX; i++, done -= rest[1]) {
        if (!proc_read_words(tid, parts[0] + i * 2 * word_size, word_size, rest, 2))
            return false;
        if (done < rest[1]) {
            rest[0] += done;
            rest[1] -= done;
            return true;
        }
    }
    return false;
}

static bool blocks_until_done(pid_t pid, int descriptor, bool receives)
{
    AUTO_FREE char *name = xasprintf("fdinfo/%d", descriptor);
    AUTO_FREE char *path = xasprintf("/proc/%d/fd/%d", pid, descriptor);
    char lines[256];
    proc_read_thread_file(pid, name, lines, sizeof lines);
    const char *flags = strstr(lines, "flags:");
    struct stat status;
    if (!flags || (strtoul(flags + strlen("flags:"), NULL, 8) & O_NONBLOCK) ||
        stat(path, &status) != 0 || S_ISREG(status.st_mode) || S_ISBLK(status.st_mode))
        return false;
    if (!S_ISSOCK(status.st_mode))
        return true;
    /* A datagram is as long as it is. */
    int socket = borrow_descriptor((pid_t)proc_status_number(pid, "Tgid", 10), descriptor),
        type = receives ? 0 : SOCK_STREAM;
    getsockopt(socket, SOL_SOCKET, SO_TYPE, &type, &(socklen_t){sizeof type});
    close(socket);
    return type == SOCK_STREAM;
}

bool transfer_was_cut(pid_t tid, const struct architecture *arch, const struct registers *registers)
{
    struct syscall_state call = syscall_state_of(tid, arch, registers);
    if (!(call.traits & (SYSCALL_SENDS | SYSCALL_RECEIVES)))
        return false;
    int64_t done = call.result;
    bool receives = call.traits & SYSCALL_RECEIVES;
    uint64_t flags = flags_of(&call), rest[2];
    return done > 0 && !(flags & (MSG_DONTWAIT | MSG_PEEK)) &&
           (!receives || (flags & MSG_WAITALL)) &&
           find_rest(tid, arch->word_size, &call, done, rest) &&
           blocks_until_done(tid, (int)call.arguments[DESCRIPTOR], receives);
}

bool transfer_next_piece(pid_t tid, const struct architecture *arch,
                         const struct registers *original, uint64_t done, struct registers *piece)
{
    struct syscall_state call = syscall_state_of(tid, arch, original);
    uint64_t rest[2];
    if (!find_rest(tid, arch->word_size, &call, done, rest))
        return false;
    const size_t *argument = arch->syscall_arguments;
    *piece = *original;
    piece->general[argument[DESCRIPTOR]] = call.arguments[DESCRIPTOR];
    piece->general[argument[BUFFER]] = rest[0];
    piece->general[argument[SIZE]] = rest[1];
    piece->general[argument[FLAGS]] = flags_of(&call);
    piece->general[argument[ADDRESS]] = piece->general[argument[ADDRESS_SIZE]] = 0;
    piece->general[arch->pc] -= sizeof arch->syscall_instruction;
    const char *plain_call = !(call.traits & SYSCALL_ON_SOCKET) ? "write"
                             : call.traits & SYSCALL_SENDS      ? "sendto"
                                                                : "recvfrom";
    piece->general[arch->syscall_result] = syscall_number_of(arch->numbering, plain_call);
    piece->general[arch->syscall_number] = UINT64_MAX;
    return true;
}
