#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <unistd.h>

#include <readline/history.h>
#include <readline/readline.h>

#include "review/session.h"

enum { HISTORY_LINES = 1000 };

/* Readline's callbacks take no context. */
static char *finished_line, *pasted;
static bool line_is_finished;
static struct sigaction earlier_sigint;

static char *history_path(void)
{
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    if (state && *state == '/')
        return xasprintf("%s/midstride/history", state);
    return home ? xasprintf("%s/.local/state/midstride/history", home) : NULL;
}

static void remember(const char *line)
{
    const HIST_ENTRY *last = history_get(history_base + history_length - 1);
    AUTO_FREE char *path = history_path();
    if (!*line || (last && same_string(last->line, line)))
        return;
    add_history(line);
    for (char *slash = path; slash && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, 0700);
    }
    if (path && append_history(1, path) != 0)
        write_history(path);
}

static void only_interrupt(int signal)
{
    (void)signal;
}

void prompt_open(struct session *session)
{
    if (!session->at_terminal)
        return;
    rl_readline_name = "midstride";
    rl_instream = session->options->input;
    rl_catch_signals = rl_catch_sigwinch = 0;
    rl_change_environment = 0; /* `more` passes it on to the program */
    completion_enable(session);
    AUTO_FREE char *path = history_path();
    if (path && history_truncate_file(path, HISTORY_LINES) != ENOENT)
        read_history(path);
    sigaction(SIGINT, &(struct sigaction){.sa_handler = only_interrupt, .sa_flags = SA_RESTART},
              &earlier_sigint);
}

void prompt_close(const struct session *session)
{
    if (session->at_terminal)
        sigaction(SIGINT, &earlier_sigint, NULL);
    free(pasted);
    pasted = NULL;
}

static void on_line(char *line)
{
    finished_line = line;
    line_is_finished = true;
    rl_callback_handler_remove();
}

/* Gives the signal its usual effect, with the terminal as we found it. */
static void give_way_to(int signal)
{
    sigset_t one;
    sigemptyset(&one);
    sigaddset(&one, signal);
    rl_cleanup_after_signal();
    raise(signal);
    sigprocmask(SIG_UNBLOCK, &one, NULL);
    sigprocmask(SIG_BLOCK, &one, NULL);
    rl_reset_after_signal();
    rl_reset_screen_size();
    rl_forced_update_display();
}

/* Returns false at Ctrl-C. */
static bool await_line(int signals)
{
    while (!line_is_finished) {
        struct pollfd ready[] = {{signals, POLLIN, 0}, {fileno(rl_instream), POLLIN, 0}};
        struct signalfd_siginfo taken;
        if (poll(ready, COUNT_OF(ready), -1) < 0)
            continue;
        if (!ready[0].revents || read(signals, &taken, sizeof taken) != sizeof taken)
            rl_callback_read_char();
        else if (taken.ssi_signo == SIGINT)
            return false;
        else if (taken.ssi_signo == SIGWINCH)
            rl_resize_terminal();
        else
            give_way_to((int)taken.ssi_signo);
    }
    return true;
}

static enum line_result read_at_terminal(const char *prompt, char **line)
{
    static const int taken[] = {SIGINT, SIGWINCH, SIGTSTP, SIGTERM, SIGHUP, SIGQUIT};
    sigset_t set, usual;
    sigemptyset(&set);
    for (size_t i = 0; i < COUNT_OF(taken); i++)
        sigaddset(&set, taken[i]);
    sigprocmask(SIG_BLOCK, &set, &usual);
    int signals = signalfd(-1, &set, SFD_CLOEXEC);
    line_is_finished = false;
    rl_callback_handler_install(prompt, on_line);
    rl_reset_screen_size(); /* which may have changed under a pager */
    if (!await_line(signals)) {
        rl_free_line_state();
        rl_callback_sigcleanup();
        rl_callback_handler_remove();
        puts("^C");
    } else if (!(*line = finished_line)) {
        putchar('\n');
    }
    close(signals);
    sigprocmask(SIG_SETMASK, &usual, NULL);
    return !line_is_finished ? LINE_CANCELLED : *line ? LINE_READ : LINE_ENDED;
}

/* Readline gives all the lines of a paste as one. Its blank ones are no commands. */
static enum line_result read_one_at_terminal(const char *prompt, char **line)
{
    enum line_result result = pasted ? LINE_READ : read_at_terminal(prompt, &pasted);
    if (result != LINE_READ)
        return result;
    AUTO_FREE char *all = pasted;
    const char *first = all + strspn(all, " \t\r\n"), *rest = first + strcspn(first, "\r\n");
    *line = xstrndup(first, rest - first);
    pasted = rest[strspn(rest, " \t\r\n")] ? xstrdup(rest) : NULL;
    return result;
}

enum line_result read_line(struct session *session, const char *prompt, char **line)
{
    AUTO_FREE char *raw = NULL;
    fflush(stdout);
    enum line_result result = session->at_terminal ? read_one_at_terminal(prompt, &raw)
                              : getline(&raw, &(size_t){0}, session->options->input) < 0
                                  ? LINE_ENDED
                                  : LINE_READ;
    *line = result == LINE_READ ? trimmed(raw) : NULL;
    if (*line && session->at_terminal)
        remember(*line);
    session->page.width = page_on(stdout).width;
    return result;
}
