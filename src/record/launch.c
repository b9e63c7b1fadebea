#include "record/launch.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static _Noreturn void be_program(char *const command[], const struct signal_relay *signals,
                                 int socket)
{
    /* Under Yama, this lets our descendants, the tracer or gdbserver, attach. */
    prctl(PR_SET_PTRACER, getppid());
    char go;
    if (write(socket, "", 1) == 1 && read(socket, &go, 1) == 1) {
        signal_relay_restore(signals);
        execvp(command[0], command);
        int reason = errno;
        send(socket, &reason, sizeof reason, MSG_NOSIGNAL);
    }
    _exit(STATUS_CANNOT_RUN);
}

bool launch_hold(struct launch *launch, char *const command[], const struct signal_relay *signals,
                 struct error *error)
{
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets) != 0)
        return fail(error, "cannot start %s: %s", command[0], strerror(errno));
    *launch = (struct launch){fork(), command[0], sockets[0]};
    if (launch->pid == 0) {
        close(sockets[0]);
        be_program(command, signals, sockets[1]);
    }
    close(sockets[1]);
    char ready;
    if (launch->pid > 0 && read(launch->socket, &ready, 1) == 1)
        return true;
    fail(error, "cannot start %s: %s", command[0], strerror(errno));
    launch_abandon(launch);
    return false;
}

void launch_release(struct launch *launch)
{
    send(launch->socket, "", 1, MSG_NOSIGNAL);
}

void launch_abandon(struct launch *launch)
{
    close(launch->socket);
    if (launch->pid > 0) {
        kill(launch->pid, SIGKILL);
        waitpid(launch->pid, NULL, 0);
    }
}

static bool has_crlf_first_line(const char *path)
{
    char line[256];
    FILE *file = fopen(path, "re");
    bool found = file && fgets(line, sizeof line, file) && strstr(line, "\r\n");
    if (file)
        fclose(file);
    return found;
}

static const char *advice(const char *program, int reason)
{
    struct stat status;
    bool exists = stat(program, &status) == 0;
    if (reason == ENOENT && !strchr(program, '/'))
        return exists ? "It is not on PATH; put ./ before the name to run the one in this folder."
                      : "It is not on PATH; check the name, or give its path.";
    if (reason == ENOENT && exists)
        return has_crlf_first_line(program)
                   ? "Its #! line ends in a carriage return; save it with Unix line ends."
                   : "The file is there, but not its interpreter; check its #! line or its loader.";
    if (exists && S_ISDIR(status.st_mode))
        return "That is a folder; name the program in it.";
    return reason == EACCES ? "Make it executable with chmod +x."
                            : "Check the path, or build it first.";
}

int launch_finish(struct launch *launch, struct error *error)
{
    int reason;
    bool failed = recv(launch->socket, &reason, sizeof reason, MSG_DONTWAIT) == sizeof reason;
    close(launch->socket);
    if (!failed)
        return 0;
    fail(error, "cannot run %s: %s. %s", launch->program, strerror(reason),
         advice(launch->program, reason));
    return reason == ENOENT ? STATUS_NOT_FOUND : STATUS_CANNOT_RUN;
}
