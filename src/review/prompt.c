#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <readline/history.h>
#include <readline/readline.h>

#include "review/session.h"

char *read_line(const char *prompt)
{
    char *line = NULL;
    if (!isatty(STDIN_FILENO)) {
        if (getline(&line, &(size_t){0}, stdin) >= 0)
            return line;
        free(line);
        return NULL;
    }
    rl_readline_name = "midstride";
    line = readline(prompt);
    if (!line)
        putchar('\n');
    else if (*line)
        add_history(line);
    return line;
}
