#include "record/signal_relay.h"

#include <errno.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/alloc.h"

/* timeout(1) signals its child and then the group; the witness must be asked after both. */
enum { SENDER_GRACE_US = 20000, WITNESS_PATIENCE_MS = 1000 };

static const int relayed[] = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT, SIGUSR1,
                              SIGUSR2, SIGTSTP, SIGTTIN, SIGTTOU};

static sigset_t take_signals(int descriptor)
{
    sigset_t taken;
    sigemptyset(&taken);
    struct signalfd_siginfo info;
    while (read(descriptor, &info, sizeof info) == sizeof info)
        sigaddset(&taken, (int)info.ssi_signo);
    return taken;
}

static _Noreturn void be_witness(int signals, int socket)
{
    prctl(PR_SET_NAME, "signal-witness");
    dup2(signals, 0);
    dup2(socket, 1);
    closefrom(2);
    for (char question; read(1, &question, 1) == 1;) {
        sigset_t taken = take_signals(0);
        if (write(1, &taken, sizeof taken) != sizeof taken)
            break;
    }
    _exit(0);
}

/* What came to us ignored, under nohup say, is only passed on. Not so SIGINT: a script's
 * background jobs all start with it ignored, and `kill -INT $!` is how the script ends one. */
static bool is_heeded(int signal)
{
    struct sigaction action;
    sigaction(signal, NULL, &action);
    return signal == SIGINT ||
           (signal != SIGUSR1 && signal != SIGUSR2 && action.sa_handler != SIG_IGN);
}

void signal_relay_init(struct signal_relay *relay)
{
    sigset_t caught;
    sigemptyset(&caught);
    sigemptyset(&relay->heeded);
    for (size_t i = 0; i < COUNT_OF(relayed); i++) {
        sigaddset(&caught, relayed[i]);
        if (is_heeded(relayed[i]))
            sigaddset(&relay->heeded, relayed[i]);
    }
    relay->descriptor = signalfd(-1, &caught, SFD_CLOEXEC | SFD_NONBLOCK);
    sigaddset(&caught, SIGPIPE);
    sigprocmask(SIG_BLOCK, &caught, &relay->inherited_mask);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &relay->inherited_sigchld);

    int sockets[2] = {-1, -1};
    socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets);
    relay->witness = fork();
    if (relay->witness == 0)
        be_witness(relay->descriptor, sockets[1]);
    close(sockets[1]);
    relay->witness_socket = sockets[0];
}

void signal_relay_restore(const struct signal_relay *relay)
{
    sigaction(SIGCHLD, &relay->inherited_sigchld, NULL);
    sigprocmask(SIG_SETMASK, &relay->inherited_mask, NULL);
}

void signal_relay_deinit(struct signal_relay *relay)
{
    close(relay->witness_socket);
    if (relay->witness > 0) {
        kill(relay->witness, SIGKILL);
        waitpid(relay->witness, NULL, 0);
    }
    take_signals(relay->descriptor);
    close(relay->descriptor);
    /* Ignoring a signal discards one that is pending. */
    struct sigaction sigpipe;
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_IGN}, &sigpipe);
    sigaction(SIGPIPE, &sigpipe, NULL);
    signal_relay_restore(relay);
}

static sigset_t ask_witness(const struct signal_relay *relay)
{
    sigset_t seen;
    if (send(relay->witness_socket, "?", 1, MSG_NOSIGNAL) != 1 ||
        poll(&(struct pollfd){relay->witness_socket, POLLIN, 0}, 1, WITNESS_PATIENCE_MS) != 1 ||
        read(relay->witness_socket, &seen, sizeof seen) != sizeof seen)
        sigemptyset(&seen);
    return seen;
}

int signal_relay_pass_on(struct signal_relay *relay, pid_t program)
{
    if (poll(&(struct pollfd){relay->descriptor, POLLIN, 0}, 1, 0) != 1)
        return 0;
    if (program)
        usleep(SENDER_GRACE_US);
    sigset_t ours = take_signals(relay->descriptor), the_groups = ask_witness(relay);
    int ending = 0;
    for (size_t i = 0; i < COUNT_OF(relayed); i++) {
        int signal = relayed[i];
        if (!sigismember(&ours, signal))
            continue;
        if (program && !(sigismember(&the_groups, signal) && getpgid(program) == getpgrp()))
            kill(program, signal);
        if (sigismember(&relay->heeded, signal) && !ending)
            ending = signal;
    }
    return ending;
}
