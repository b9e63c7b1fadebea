/* The state of a review and its commands, for the files of this folder only. */
#pragma once

#include "review/review.h"
#include "views/page.h"

struct session {
    const struct review_options *options;
    struct profile *profile;
    struct narrowing *narrowing;
    struct selection selection;
    struct page page;
    const struct sample **order;
    size_t steps; /* how far along the order we are */
    const struct sample *current;
    size_t level;
    const char *path; /* where `save` writes, or NULL */
    bool at_terminal, unsaved, over;
};

/* `arguments` is the rest of the line, trimmed. */
typedef bool command_function(struct session *session, const char *arguments, struct error *error);

struct command {
    const char *name, *alias, *arguments, *help;
    command_function *run; /* NULL for a heading */
    bool converses;        /* so its output cannot wait for the pager */
};

/* commands.c */
extern const struct command commands[];
extern const size_t command_count;
bool run_line(struct session *session, const char *line, struct error *error);
/* Takes the first word, which may be in quotes, off `*arguments`; the caller frees it. */
char *take_word(const char **arguments);
/* All of them, or what is in the quotes that they begin with. */
char *take_path(const char *arguments);
char *trimmed(const char *line);

/* stepping.c */
command_function command_next, command_prev, command_show, command_list, command_frame, command_up,
    command_down, command_locals;
bool has_samples(const struct session *session, struct error *error);
/* Shows the next sample of the random order, of which there must be one. */
void step_forward(struct session *session);

/* tables.c */
command_function command_summary, command_lines, command_functions, command_tree, command_stacks,
    command_butterfly, command_source, command_asm, command_waits, command_blockers, command_values,
    command_threads, command_processes, command_calls, command_call, command_slow, command_usage,
    command_hints, command_estimate;

/* choosing.c */
command_function command_only, command_exclude, command_mine, command_more;
/* After a change to the narrowing or the samples. */
void select_again(struct session *session);

/* tagging.c */
command_function command_tag, command_untag, command_tags, command_walk, command_save;
/* Whether the user, asked about unsaved tags, still wants to leave. */
bool may_leave(struct session *session);

/* exporting.c */
command_function command_export;

/* prompt.c */
void prompt_open(struct session *session);
void prompt_close(const struct session *session);
enum line_result { LINE_READ, LINE_CANCELLED, LINE_ENDED };
/* The caller frees the line, which is trimmed. */
enum line_result read_line(struct session *session, const char *prompt, char **line);

/* completion.c */
void completion_enable(const struct session *session);

/* pager.c */
void print_or_page(const char *text, size_t length);
