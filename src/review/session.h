/* The state of a review and its commands, for the files of this folder only. */
#pragma once

#include "analysis/selection.h"
#include "base/error.h"
#include "hints/prompts.h"
#include "views/page.h"

struct session {
    struct selection selection;
    struct prompts prompts;
    struct page page;
    const struct sample **order;
    size_t steps; /* how far along the order we are */
    const struct sample *current;
    size_t level;
    bool over;
};

/* `arguments` is the rest of the line, trimmed. */
typedef bool command_function(struct session *session, const char *arguments, struct error *error);

struct command {
    const char *name, *alias, *arguments, *help;
    command_function *run;
};

/* commands.c */
extern const struct command commands[];
extern const size_t command_count;
bool run_line(struct session *session, const char *line, struct error *error);
/* Takes the first word off `*arguments`; the caller frees it. */
char *take_word(const char **arguments);

/* stepping.c */
command_function command_next, command_prev, command_show, command_list, command_frame, command_up,
    command_down, command_locals;

/* tables.c */
command_function command_lines, command_functions, command_estimate;

/* prompt.c: NULL at the end of the input. The caller frees the line. */
char *read_line(const char *prompt);
