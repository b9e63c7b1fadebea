#include "linux/peers.h"

#include <inttypes.h>
#include <limits.h>
#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/rtnetlink.h>
#include <linux/sock_diag.h>
#include <linux/unix_diag.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "linux/descriptors.h"
#include "linux/proc.h"

union answer {
    struct nlmsghdr header;
    char bytes[1024];
};

/* The kernel answers at once, and only of our own network namespace. */
static bool ask_about_socket(const void *question, size_t size, union answer *answer)
{
    struct nlmsghdr header = {NLMSG_LENGTH(size), SOCK_DIAG_BY_FAMILY, NLM_F_REQUEST};
    struct iovec parts[] = {{&header, sizeof header}, {(void *)question, size}};
    int kernel = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG);
    bool has_answered =
        sendmsg(kernel, &(struct msghdr){.msg_iov = parts, .msg_iovlen = COUNT_OF(parts)}, 0) > 0 &&
        recv(kernel, answer, sizeof *answer, MSG_DONTWAIT) > 0 &&
        answer->header.nlmsg_type == SOCK_DIAG_BY_FAMILY;
    close(kernel);
    return has_answered;
}

static uint32_t unix_peer(uint32_t inode)
{
    struct unix_diag_req question = {AF_UNIX, .udiag_states = UINT32_MAX, .udiag_ino = inode,
                                     .udiag_show = UDIAG_SHOW_PEER,
                                     .udiag_cookie = {INET_DIAG_NOCOOKIE, INET_DIAG_NOCOOKIE}};
    union answer answer = {0};
    uint32_t peer = 0;
    if (!ask_about_socket(&question, sizeof question, &answer))
        return 0;
    int left = (int)(answer.header.nlmsg_len - NLMSG_LENGTH(sizeof(struct unix_diag_msg)));
    for (struct rtattr *it = (void *)(answer.bytes + NLMSG_LENGTH(sizeof(struct unix_diag_msg)));
         RTA_OK(it, left); it = RTA_NEXT(it, left))
        if (it->rta_type == UNIX_DIAG_PEER)
            memcpy(&peer, RTA_DATA(it), sizeof peer);
    return peer;
}

static void put_address(const struct sockaddr_in6 *address, uint32_t host[4], uint16_t *port)
{
    struct sockaddr_in narrow;
    memcpy(&narrow, address, sizeof narrow);
    *port = narrow.sin_port;
    if (narrow.sin_family == AF_INET)
        *host = narrow.sin_addr.s_addr;
    else
        memcpy(host, &address->sin6_addr, sizeof address->sin6_addr);
}

/* The kernel would also answer with one that merely listens on that port. */
static uint32_t tcp_peer(pid_t tid, int descriptor)
{
    struct sockaddr_in6 own = {0}, other = {0};
    int socket = descriptor_borrow(tid, descriptor), protocol = 0;
    getsockopt(socket, SOL_SOCKET, SO_PROTOCOL, &protocol, &(socklen_t){sizeof protocol});
    bool is_connected = protocol == IPPROTO_TCP &&
                        getsockname(socket, (void *)&own, &(socklen_t){sizeof own}) == 0 &&
                        getpeername(socket, (void *)&other, &(socklen_t){sizeof other}) == 0;
    close(socket);
    struct inet_diag_req_v2 question = {
        own.sin6_family, IPPROTO_TCP, .idiag_states = UINT32_MAX,
        .id.idiag_cookie = {INET_DIAG_NOCOOKIE, INET_DIAG_NOCOOKIE}};
    put_address(&other, question.id.idiag_src, &question.id.idiag_sport);
    put_address(&own, question.id.idiag_dst, &question.id.idiag_dport);
    union answer answer = {0};
    struct inet_diag_msg found;
    if (!is_connected || !ask_about_socket(&question, sizeof question, &answer))
        return 0;
    memcpy(&found, answer.bytes + NLMSG_HDRLEN, sizeof found);
    return found.id.idiag_dport == question.id.idiag_dport ? found.idiag_inode : 0;
}

static bool read_link(pid_t pid, int descriptor, char path[64], char link[PATH_MAX])
{
    snprintf(path, 64, "/proc/%d/fd/%d", pid, descriptor);
    ssize_t length = readlink(path, link, PATH_MAX - 1);
    link[length > 0 ? length : 0] = '\0';
    return length > 0;
}

char *peer_link(pid_t tid, const struct awaited *awaited)
{
    char path[64], link[PATH_MAX];
    if (!read_link(tid, awaited->descriptor, path, link))
        return NULL;
    if (!starts_with(link, "socket:["))
        return xstrdup(link);
    uint32_t peer = unix_peer(strtoul(link + strlen("socket:["), NULL, 10));
    peer = peer ? peer : tcp_peer(tid, awaited->descriptor);
    return peer ? xasprintf("socket:[%" PRIu32 "]", peer) : NULL;
}

/* A link's own mode says how its file was opened. */
void peer_find_ends(pid_t pid, const char *link, const struct awaited *awaited,
                    struct open_end **ends, size_t *count)
{
    size_t open_count;
    AUTO_FREE int *open = proc_numbers_in(pid, "fd", &open_count);
    mode_t needed = awaited->what != AWAITS_PEER ? 0 : awaited->awaits_input ? S_IWUSR : S_IRUSR;
    for (size_t i = 0; i < open_count; i++) {
        char path[64], its_link[PATH_MAX];
        struct stat status;
        if (read_link(pid, open[i], path, its_link) && same_string(its_link, link) &&
            lstat(path, &status) == 0 && (status.st_mode & needed) == needed)
            *APPEND(*ends, *count) = (struct open_end){pid, open[i]};
    }
}

/* To read /proc/locks would hold up every file lock on the machine. A line here is as there:
 * "1: POSIX  ADVISORY  WRITE 1234 08:01:5678 0 EOF". */
pid_t peer_blocking_lock(struct open_end end, const struct file_lock *wanted)
{
    AUTO_FREE char *name = xasprintf("fdinfo/%d", end.descriptor);
    char lines[8192];
    proc_read_thread_file(end.pid, name, lines, sizeof lines);
    for (const char *at = lines; (at = strstr(at, "\nlock:")); at++) {
        char kind[16], access[16], pid[16], first[24], last[24];
        if (sscanf(at, "\nlock: %*s %15s %*s %15s %15s %*s %23s %23s", kind, access, pid, first,
                   last) != 5)
            continue;
        bool is_by_range = same_string(kind, "POSIX") || same_string(kind, "OFDLCK");
        if ((wanted->is_by_range ? is_by_range : same_string(kind, "FLOCK")) &&
            (wanted->is_exclusive || same_string(access, "WRITE")) &&
            strtoll(first, NULL, 10) <= wanted->last &&
            (same_string(last, "EOF") || strtoll(last, NULL, 10) >= wanted->first)) {
            pid_t taker = (pid_t)strtol(pid, NULL, 10);
            return taker > 0 ? taker : -1;
        }
    }
    return 0;
}
