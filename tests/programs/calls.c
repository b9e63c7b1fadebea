/* System calls that notice a pause.
 *
 *     calls                         lists the cases
 *     calls CASE SECONDS [busy]     repeats one inside work(); with 0, until its input ends
 *
 * With "busy", each turn follows so many other calls that the thread cannot be followed.
 * Exits with 0 if every result was one that the call gives unprofiled, with 1 and a line on
 * standard error if not, with 2 if the case could not be set up, and with 77 if this kernel lacks
 * the call. No signal has a handler, so nothing may be cut short. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <linux/io_uring.h>
#include <netinet/in.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#define FAIL(...) (fprintf(stderr, __VA_ARGS__), fputc('\n', stderr), exit(1))
#define NEED(step) ((step) ? (void)0 : (perror(#step), exit(2)))

enum { MB = 1 << 20, PIECES = 8 };
static char data[8 * MB]; /* what is sent: a pattern that shows a gap or a repeat */
static char back[8 * MB]; /* what arrives */
static int ends[2];       /* [0] is the case's, and [1] its peer's */
static pthread_t peer;

static double now(void)
{
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec + t.tv_nsec / 1e9;
}

static void expect_count(const char *call, long got, long wanted)
{
    if (got < 0 && (errno == ENOSYS || errno == EOPNOTSUPP))
        perror(call), exit(77);
    if (got < 0)
        FAIL("%s: %s", call, strerror(errno));
    if (got != wanted)
        FAIL("%s returned %ld, not %ld", call, got, wanted);
}

static void expect_error(const char *call, long got, int wanted)
{
    if (got >= 0 || errno != wanted)
        FAIL("%s: %s, not %s", call, got < 0 ? strerrorname_np(errno) : "success",
             strerrorname_np(wanted));
}

static void expect_data(size_t size)
{
    if (memcmp(back, data, size) != 0)
        FAIL("the wrong bytes arrived");
    memset(back, 0, size);
}

/* A peer that reads slowly, up to the end of the stream. */
static void *drain(void *unused)
{
    size_t total = 0;
    for (ssize_t got; (got = read(ends[1], back + total, 65536)) > 0; total += got)
        usleep(2000);
    expect_count("the peer's reads", total, MB);
    return unused;
}

/* A peer that writes PIECES bytes, one at a time. */
static void *drip(void *unused)
{
    for (int i = 0; i < PIECES; i++) {
        usleep(4000);
        expect_count("the peer's write", write(ends[1], data + i, 1), 1);
    }
    return unused;
}

static void start_peer(void *(*routine)(void *))
{
    NEED(pthread_create(&peer, NULL, routine, NULL) == 0);
}

/* Ends an exchange in which `size` bytes should have passed. */
static void finish_peer(size_t size)
{
    close(ends[0]);
    pthread_join(peer, NULL);
    close(ends[1]);
    expect_data(size);
}

static int file_of(size_t size)
{
    int file = memfd_create("calls", 0);
    NEED(file >= 0);
    expect_count("pwrite", pwrite(file, data, size, 0), size);
    return file;
}

static int tcp_socket(int timeout_option, int ms)
{
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    struct timeval limit = {0, ms * 1000};
    NEED(setsockopt(fd, SOL_SOCKET, timeout_option, &limit, sizeof limit) == 0);
    return fd;
}

/* Listens on loopback, with room for one connection, which it makes and returns. */
static int connect_to_self(int *listener, struct sockaddr_in *address)
{
    socklen_t size = sizeof *address;
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    *listener = socket(AF_INET, SOCK_STREAM, 0);
    *address = (struct sockaddr_in){AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    NEED(bind(*listener, address, size) == 0 && listen(*listener, 0) == 0);
    NEED(getsockname(*listener, address, &size) == 0 && connect(fd, address, size) == 0);
    return fd;
}

/* A large read of /dev/urandom fills the buffer. */
static void urandom(void)
{
    int fd = open("/dev/urandom", O_RDONLY);
    NEED(fd >= 0);
    expect_count("read", read(fd, back, sizeof back), sizeof back);
    close(fd);
}

/* So does one of /dev/zero, in parts. */
static void zero(void)
{
    struct iovec parts[] = {{back, 3 * MB}, {back + 3 * MB, sizeof back - 3 * MB}};
    int fd = open("/dev/zero", O_RDONLY);
    NEED(fd >= 0);
    memset(back, 1, sizeof back);
    expect_count("preadv", preadv(fd, parts, 2, 0), sizeof back);
    if (memchr(back, 1, sizeof back))
        FAIL("preadv left a gap");
    close(fd);
}

/* So does a large getrandom. */
static void get_random(void)
{
    expect_count("getrandom", getrandom(back, sizeof back, 0), sizeof back);
}

/* sendfile to a slow reader sends everything, and moves the offset by as much. */
static void send_file(void)
{
    int file = file_of(MB);
    off_t offset = 0;
    NEED(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    start_peer(drain);
    expect_count("sendfile", sendfile(ends[0], file, &offset, MB), MB);
    expect_count("sendfile's offset", offset, MB);
    finish_peer(MB);
    close(file);
}

/* copy_file_range copies the whole range. */
static void copy_range(void)
{
    int from = file_of(sizeof data), to = file_of(0);
    expect_count("copy_file_range", copy_file_range(from, NULL, to, NULL, sizeof data, 0),
                 sizeof data);
    expect_count("pread", pread(to, back, sizeof back, 0), sizeof back);
    expect_data(sizeof data);
    close(from), close(to);
}

/* pwritev2 to a pipe with a slow reader writes every part. */
static void write_parts(void)
{
    struct iovec parts[] = {{data, MB / 4}, {data + MB / 4, MB - MB / 4}};
    int fds[2];
    NEED(pipe(fds) == 0);
    ends[0] = fds[1], ends[1] = fds[0];
    start_peer(drain);
    expect_count("pwritev2", pwritev2(ends[0], parts, 2, -1, 0), MB);
    finish_peer(MB);
}

/* recvmmsg waits for all its messages, and leaves no error on the socket. */
static void several_messages(void)
{
    struct iovec parts[PIECES];
    struct mmsghdr messages[PIECES];
    for (int i = 0; i < PIECES; i++) {
        parts[i] = (struct iovec){back + i, 1};
        messages[i] = (struct mmsghdr){.msg_hdr = {.msg_iov = parts + i, .msg_iovlen = 1}};
    }
    NEED(socketpair(AF_UNIX, SOCK_DGRAM, 0, ends) == 0);
    start_peer(drip);
    expect_count("recvmmsg", recvmmsg(ends[0], messages, PIECES, 0, NULL), PIECES);
    expect_error("the next recv", recv(ends[0], back, 1, MSG_DONTWAIT), EAGAIN);
    finish_peer(PIECES);
}

/* io_uring_enter submits a 30 ms timer, and returns only when its completion is there. */
static void submit_and_wait(void)
{
    static struct io_uring_params layout;
    static struct io_uring_sqe *request;
    static char *rings;
    static int ring;
    if (!rings) {
        if ((ring = syscall(SYS_io_uring_setup, 1, &layout)) < 0 ||
            !(layout.features & IORING_FEAT_SINGLE_MMAP))
            perror("io_uring_setup"), exit(77);
        rings = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_SHARED, ring, IORING_OFF_SQ_RING);
        request = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_SHARED, ring, IORING_OFF_SQES);
        NEED(rings != MAP_FAILED && request != MAP_FAILED);
    }
    _Atomic unsigned *submitted = (void *)(rings + layout.sq_off.tail);
    _Atomic unsigned *completed = (void *)(rings + layout.cq_off.tail);
    _Atomic unsigned *taken = (void *)(rings + layout.cq_off.head);
    struct __kernel_timespec delay = {0, 30000000};
    *request = (struct io_uring_sqe){IORING_OP_TIMEOUT, .addr = (size_t)&delay, .len = 1};
    ++*submitted;
    expect_count("io_uring_enter",
                 syscall(SYS_io_uring_enter, ring, 1, 1, IORING_ENTER_GETEVENTS, NULL, 0L), 1);
    if (*completed != *taken + 1)
        FAIL("io_uring_enter returned before the completion");
    ++*taken;
}

static void *drip_and_end(void *unused)
{
    drip(unused);
    NEED(shutdown(ends[1], SHUT_WR) == 0);
    return unused;
}

/* The end of the stream cuts MSG_WAITALL short, and no repair may wait for the rest. */
static void short_stream(void)
{
    NEED(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    start_peer(drip_and_end);
    expect_count("recv", recv(ends[0], back, 2 * PIECES, MSG_WAITALL), PIECES);
    finish_peer(PIECES);
}

/* A read of a raw terminal waits for VMIN bytes. */
static void terminal(void)
{
    struct termios mode;
    if ((ends[1] = posix_openpt(O_RDWR | O_NOCTTY)) < 0)
        perror("posix_openpt"), exit(77);
    NEED(unlockpt(ends[1]) == 0 && (ends[0] = open(ptsname(ends[1]), O_RDWR | O_NOCTTY)) >= 0);
    NEED(tcgetattr(ends[0], &mode) == 0);
    cfmakeraw(&mode);
    mode.c_cc[VMIN] = PIECES;
    NEED(tcsetattr(ends[0], TCSANOW, &mode) == 0);
    start_peer(drip);
    expect_count("read", read(ends[0], back, 64), PIECES);
    finish_peer(PIECES);
}

/* recv waits for SO_RCVLOWAT bytes, and no longer, though the buffer has room for more. */
static void low_water(void)
{
    NEED(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    NEED(setsockopt(ends[0], SOL_SOCKET, SO_RCVLOWAT, &(int){PIECES}, sizeof(int)) == 0);
    start_peer(drip);
    expect_count("recv", recv(ends[0], back, 64, 0), PIECES);
    finish_peer(PIECES);
}

union one_descriptor {
    struct cmsghdr header;
    char room[CMSG_SPACE(sizeof(int))];
};

/* A peer that drips, and then sends one more byte with a descriptor. */
static void *drip_then_descriptor(void *unused)
{
    union one_descriptor control = {{CMSG_LEN(sizeof(int)), SOL_SOCKET, SCM_RIGHTS}};
    struct msghdr message = {.msg_iov = &(struct iovec){data + PIECES, 1},
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    memcpy(CMSG_DATA(&control.header), &(int){STDERR_FILENO}, sizeof(int));
    drip(NULL);
    expect_count("the peer's sendmsg", sendmsg(ends[1], &message, 0), 1);
    return unused;
}

/* recvmsg with MSG_WAITALL gives all the bytes, and the descriptor that came with the last. */
static void descriptor(void)
{
    union one_descriptor control = {0};
    struct msghdr message = {.msg_iov = &(struct iovec){back, PIECES + 1},
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    int passed;
    NEED(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    start_peer(drip_then_descriptor);
    expect_count("recvmsg", recvmsg(ends[0], &message, MSG_WAITALL), PIECES + 1);
    memcpy(&passed, CMSG_DATA(&control.header), sizeof passed);
    if (!CMSG_FIRSTHDR(&message) || control.header.cmsg_type != SCM_RIGHTS || close(passed) != 0)
        FAIL("recvmsg lost the descriptor");
    finish_peer(PIECES + 1);
}

/* connect to a full backlog gives EINPROGRESS when SO_SNDTIMEO has passed. */
static void full_backlog(void)
{
    struct sockaddr_in address;
    int listener, first = connect_to_self(&listener, &address), fd = tcp_socket(SO_SNDTIMEO, 100);
    NEED(poll(&(struct pollfd){listener, POLLIN, 0}, 1, -1) == 1);
    expect_error("connect", connect(fd, &address, sizeof address), EINPROGRESS);
    close(fd), close(first), close(listener);
}

/* close with SO_LINGER waits out its second, since nobody takes the data. */
static void lingering(void)
{
    struct sockaddr_in address;
    struct linger linger = {1, 1};
    int listener, fd = connect_to_self(&listener, &address);
    NEED(setsockopt(fd, SOL_SOCKET, SO_LINGER, &linger, sizeof linger) == 0);
    while (send(fd, data, MB, MSG_DONTWAIT) > 0)
        continue;
    double start = now();
    expect_count("close", close(fd), 0);
    if (now() - start < 0.9)
        FAIL("close lingered for %.0f ms, not 1000", (now() - start) * 1000);
    close(listener);
}

/* Nor does a child's exit end that, since SIGCHLD is ignored; and the mask stays as it was. */
static void lingering_with_child(void)
{
    sigset_t mask;
    pid_t child = fork();
    if (child == 0)
        usleep(500000), _exit(0);
    usleep(50000);
    lingering();
    expect_count("waitpid", waitpid(child, NULL, 0), child);
    sigprocmask(SIG_BLOCK, NULL, &mask);
    if (!sigisemptyset(&mask))
        FAIL("signals are left blocked");
}

/* A timeout that was begun anew would end after 0.9 s or more, if the pause came after 0.3. */
static void long_timeout(void)
{
    int poller = epoll_create1(0);
    double start = now();
    expect_count("epoll_wait", epoll_wait(poller, &(struct epoll_event){0}, 1, 600), 0);
    if (now() - start < 0.6 || now() - start > 0.85)
        FAIL("a timeout of 600 ms took %.0f", (now() - start) * 1000);
    close(poller);
}

/* A blocked SIGCONT stays pending until the program takes it. */
static void pending_sigcont(void)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGCONT);
    NEED(sigprocmask(SIG_BLOCK, &set, NULL) == 0 && raise(SIGCONT) == 0);
    for (double end = now() + 0.05; now() < end;)
        continue;
    if (sigtimedwait(&set, NULL, &(struct timespec){0, 0}) != SIGCONT)
        FAIL("the pending SIGCONT is gone");
}

/* A timeout of 100 ms expires, though a child exits every 30 ms. SIGCHLD is ignored by default. */
static void exiting_children(void)
{
    struct timeval limit = {0, 100000};
    pid_t children[50];
    NEED(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    NEED(setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit) == 0);
    for (int i = 0; i < 50; i++) {
        NEED((children[i] = fork()) >= 0);
        if (children[i] == 0)
            usleep(30000 * (i + 1)), _exit(0);
    }
    for (int i = 0; i < 10; i++) {
        double start = now();
        expect_error("recv", recv(ends[0], back, 1, 0), EAGAIN);
        if (now() - start > 0.6)
            FAIL("a timeout of 100 ms took %.0f", (now() - start) * 1000);
    }
    for (int i = 0; i < 50; i++)
        expect_count("waitpid", waitpid(children[i], NULL, 0), children[i]);
    close(ends[0]), close(ends[1]);
}

static const struct {
    const char *name;
    void (*once)(void);
} cases[] = {
    {"urandom", urandom},
    {"zero", zero},
    {"getrandom", get_random},
    {"sendfile", send_file},
    {"copy_file_range", copy_range},
    {"pwritev2", write_parts},
    {"recvmmsg", several_messages},
    {"io_uring", submit_and_wait},
    {"short_stream", short_stream},
    {"vmin", terminal},
    {"rcvlowat", low_water},
    {"scm_rights", descriptor},
    {"connect", full_backlog},
    {"linger", lingering},
    {"linger_sigchld", lingering_with_child},
    {"timeout", long_timeout},
    {"sigcont", pending_sigcont},
    {"sigchld", exiting_children},
};

static int is_busy;

__attribute__((noinline)) void work(void (*once)(void))
{
    for (int i = 0; i < 3000 * is_busy; i++)
        getppid();
    once();
}

static void repeat(void (*once)(void), double seconds)
{
    double end = now() + seconds;
    if (!seconds)
        puts("ready"), fflush(stdout);
    do
        work(once);
    while (seconds ? now() < end : poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 0) == 0);
}

static void fill_data(void)
{
    size_t filled = 0;
    for (; filled < 251; filled++)
        data[filled] = 1 + filled;
    for (; filled < sizeof data; filled *= 2)
        memcpy(data + filled, data, filled < sizeof data - filled ? filled : sizeof data - filled);
}

int main(int argc, char **argv)
{
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        if (argc < 2) {
            puts(cases[i].name);
        } else if (strcmp(argv[1], cases[i].name) == 0) {
            fill_data();
            is_busy = argc > 3;
            repeat(cases[i].once, argc > 2 ? atof(argv[2]) : 1);
            return 0;
        }
    }
    if (argc > 1)
        fprintf(stderr, "no case %s\n", argv[1]);
    return argc > 1 ? 2 : 0;
}
