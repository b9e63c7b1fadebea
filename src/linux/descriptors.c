#include "linux/descriptors.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/un.h>
#include <termios.h>
#include <unistd.h>

#include "linux/proc.h"

enum { MEMORY_DEVICES = 1 };

/* With room for a NUL after the longest path. */
union address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
    struct sockaddr_un local;
    char room[sizeof(struct sockaddr_storage)];
};

/* A copy of the process's own descriptor (Linux 5.6 and later), or -1. The caller closes it. */
static int borrow_descriptor(pid_t pid, int descriptor)
{
    int process = (int)syscall(SYS_pidfd_open, pid, 0);
    int copy = (int)syscall(SYS_pidfd_getfd, process, descriptor, 0);
    close(process);
    return copy;
}

int descriptor_borrow(pid_t tid, int descriptor)
{
    return borrow_descriptor((pid_t)proc_status_number(tid, "Tgid", 10), descriptor);
}

/* A file's server is not asked, since it may be the very thread that we hold. */
bool open_file_read(struct open_file *file, pid_t tid, int descriptor)
{
    AUTO_FREE char *name = xasprintf("fdinfo/%d", descriptor);
    AUTO_FREE char *path = xasprintf("/proc/%d/fd/%d", tid, descriptor);
    char lines[256];
    struct statx status;
    proc_read_thread_file(tid, name, lines, sizeof lines);
    const char *flags = strstr(lines, "flags:");
    if (!flags || statx(AT_FDCWD, path, AT_STATX_DONT_SYNC, STATX_TYPE, &status) != 0)
        return false;
    mode_t type = status.stx_mode & S_IFMT;
    bool is_stored = type == S_IFREG || type == S_IFDIR || type == S_IFBLK;
    *file =
        (struct open_file){type, type == S_IFCHR && status.stx_rdev_major == MEMORY_DEVICES,
                           strtoll(lines + strlen("pos:"), NULL, 10),
                           !is_stored && (strtoul(flags + strlen("flags:"), NULL, 8) & O_NONBLOCK)};
    return true;
}

double socket_timeout(pid_t tid, int descriptor, bool receives)
{
    struct timeval timeout = {0};
    int socket = descriptor_borrow(tid, descriptor);
    getsockopt(socket, SOL_SOCKET, receives ? SO_RCVTIMEO : SO_SNDTIMEO, &timeout,
               &(socklen_t){sizeof timeout});
    close(socket);
    return timerisset(&timeout) ? timeout.tv_sec + timeout.tv_usec / 1e6 : INFINITY;
}

static int option_of(int socket, int option)
{
    int value = 0;
    getsockopt(socket, SOL_SOCKET, option, &value, &(socklen_t){sizeof value});
    return value;
}

unsigned socket_low_water(pid_t tid, int descriptor)
{
    int socket = descriptor_borrow(tid, descriptor);
    int least = option_of(socket, SO_TYPE) == SOCK_STREAM ? option_of(socket, SO_RCVLOWAT) : 0;
    close(socket);
    return least;
}

/* A master answers with the settings of its other side. */
unsigned terminal_low_water(pid_t tid, int descriptor)
{
    struct termios mode;
    int terminal = descriptor_borrow(tid, descriptor);
    bool counts = tcgetattr(terminal, &mode) == 0 && !(mode.c_lflag & ICANON) &&
                  !mode.c_cc[VTIME] && ioctl(terminal, TIOCGPTN, &(unsigned){0}) != 0;
    close(terminal);
    return counts ? mode.c_cc[VMIN] : 0;
}

static const char *protocol_of(int socket, const union address *address)
{
    if (address->any.sa_family == AF_UNIX)
        return "unix";
    if (address->any.sa_family != AF_INET && address->any.sa_family != AF_INET6)
        return "socket";
    return option_of(socket, SO_TYPE) == SOCK_DGRAM ? "udp" : "tcp";
}

static bool add_address(struct text *text, const char *before, const union address *address)
{
    char host[INET6_ADDRSTRLEN];
    const char *path = address->local.sun_path;
    if (address->any.sa_family == AF_INET)
        text_printf(text, "%s%s:%d", before,
                    inet_ntop(AF_INET, &address->v4.sin_addr, host, sizeof host),
                    ntohs(address->v4.sin_port));
    else if (address->any.sa_family == AF_INET6)
        text_printf(text, "%s[%s]:%d", before,
                    inet_ntop(AF_INET6, &address->v6.sin6_addr, host, sizeof host),
                    ntohs(address->v6.sin6_port));
    else if (address->any.sa_family == AF_UNIX && (path[0] || path[1]))
        text_printf(text, "%s%s%s", before, *path ? "" : "@", path + !*path);
    else
        return false;
    return true;
}

static void describe_socket(struct text *text, pid_t pid, int socket, int descriptor)
{
    union address own = {0}, peer = {0};
    bool known = getsockname(socket, &own.any, &(socklen_t){sizeof own - 1}) == 0;
    text_add_string(text, protocol_of(socket, &own));
    if (known && getpeername(socket, &peer.any, &(socklen_t){sizeof peer - 1}) == 0 &&
        add_address(text, " ", &peer))
        return;
    if (!add_address(text, option_of(socket, SO_ACCEPTCONN) ? " listening on " : " at ", &own))
        text_printf(text, "%s (fd %d)", own.any.sa_family == AF_UNIX ? " socket" : "", descriptor);
    struct ucred other = {0};
    struct thread_status status;
    if (own.any.sa_family == AF_UNIX && !option_of(socket, SO_ACCEPTCONN) &&
        getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &other, &(socklen_t){sizeof other}) == 0 &&
        other.pid != pid && proc_thread_status(other.pid, &status))
        text_printf(text, " to %s", status.name);
}

void describe_descriptor(struct text *text, pid_t pid, pid_t tid, int descriptor)
{
    AUTO_FREE char *link = xasprintf("/proc/%d/fd/%d", tid, descriptor);
    char path[PATH_MAX];
    ssize_t length = readlink(link, path, sizeof path - 1);
    path[MAX(length, 0)] = '\0';
    if (starts_with(path, "socket:")) {
        int socket = borrow_descriptor(pid, descriptor);
        describe_socket(text, pid, socket, descriptor);
        close(socket);
    } else if (*path == '/') {
        text_add_string(text, path);
    } else if (*path) { /* "pipe:[123]", "anon_inode:[eventfd]" or "anon_inode:inotify" */
        const char *kind = starts_with(path, "anon_inode:") ? path + strlen("anon_inode:") : path;
        kind += *kind == '[';
        text_printf(text, "%.*s (fd %d)", (int)strcspn(kind, ":]"), kind, descriptor);
    } else {
        text_printf(text, "fd %d", descriptor);
    }
}

void describe_destination(struct text *text, pid_t pid, pid_t tid, int descriptor, uint64_t address,
                          size_t size)
{
    union address destination = {0};
    proc_read_memory(tid, address, &destination, MIN((socklen_t)size, sizeof destination - 1));
    int socket = borrow_descriptor(pid, descriptor);
    text_add_string(text, protocol_of(socket, &destination));
    add_address(text, " ", &destination);
    close(socket);
}

static bool would_block(pid_t pid, int descriptor, short event)
{
    struct pollfd end = {borrow_descriptor(pid, descriptor), event, 0};
    bool blocks = end.fd >= 0 && poll(&end, 1, 0) == 0;
    close(end.fd);
    return blocks;
}

void describe_copy(struct text *text, pid_t pid, pid_t tid, int input, int output)
{
    bool awaits_input = would_block(pid, input, POLLIN);
    bool awaits_output = !awaits_input && would_block(pid, output, POLLOUT);
    if (!awaits_output)
        describe_descriptor(text, pid, tid, input);
    if (!awaits_input && !awaits_output)
        text_add_string(text, " to ");
    if (!awaits_input)
        describe_descriptor(text, pid, tid, output);
}

void each_epoll_member(pid_t tid, int epoll, void (*visit)(void *context, int descriptor),
                       void *context)
{
    AUTO_FREE char *name = xasprintf("fdinfo/%d", epoll);
    AUTO_FREE uint64_t *members = NULL;
    size_t count = 0;
    char lines[8192];
    proc_read_thread_file(tid, name, lines, sizeof lines);
    for (const char *at = lines; (at = strstr(at, "\ntfd:")) && strchr(++at, '\n');)
        *APPEND(members, count) = strtoull(at + strlen("tfd:"), NULL, 10);
    array_sort(members, count, sizeof *members, compare_uint64);
    for (size_t i = 0; i < count; i++)
        visit(context, (int)members[i]);
}
