#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include <readline/history.h>
#include <readline/readline.h>

#include "review/session.h"

enum { HISTORY_LINES = 1000 };

/* Readline's callbacks take no context. */
static char *finished_line;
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
    rl_catch_signals = 0;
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
}

static void on_line(char *line)
{
    finished_line = line;
    line_is_finished = true;
    rl_callback_handler_remove();
}

/* SIGINT is let in only during the wait, so that none is missed. */
static enum line_result read_at_terminal(const char *prompt, char **line)
{
    sigset_t interrupt, usual, waiting;
    sigemptyset(&interrupt);
    sigaddset(&interrupt, SIGINT);
    sigprocmask(SIG_BLOCK, &interrupt, &usual);
    waiting = usual;
    sigaddset(&waiting, SIGWINCH);
    line_is_finished = false;
    rl_callback_handler_install(prompt, on_line);
    while (!line_is_finished &&
           ppoll(&(struct pollfd){fileno(rl_instream), POLLIN, 0}, 1, NULL, &waiting) > 0)
        rl_callback_read_char();
    sigprocmask(SIG_SETMASK, &usual, NULL);
    if (!line_is_finished) {
        rl_free_line_state();
        rl_callback_sigcleanup();
        rl_callback_handler_remove();
        puts("^C");
        return LINE_CANCELLED;
    }
    if (!(*line = finished_line))
        putchar('\n');
    return *line ? LINE_READ : LINE_ENDED;
}

enum line_result read_line(const struct session *session, const char *prompt, char **line)
{
    AUTO_FREE char *raw = NULL;
    fflush(stdout);
    enum line_result result = session->at_terminal ? read_at_terminal(prompt, &raw)
                              : getline(&raw, &(size_t){0}, session->options->input) < 0
                                  ? LINE_ENDED
                                  : LINE_READ;
    *line = result == LINE_READ ? trimmed(raw) : NULL;
    if (*line && session->at_terminal)
        remember(*line);
    return result;
}
