/* The one table of commands and options, which feeds the parser, the help, the manual page and the
 * completions. */
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "base/error.h"

#define MIDSTRIDE_VERSION "0.1.0"

#define TIME_HELP "TIME is a number with a unit (500us, 20ms, 1.5s, 2m), or bare seconds."

enum { STATUS_BAD_CALL = 2 };

/* What `auto` and `all` give for an option that takes a count. */
#define COUNT_BY_WORD UINT64_MAX

struct strings {
    const char **items;
    size_t count;
};

struct count {
    bool given;
    uint64_t value;
};

/* What was not given is zero. A choice is its index among the option's words. */
struct settings {
    const char *thread, *condition, *label, *prepare, *output, *gdb, *from, *to, *sysroot, *remote;
    int scope, capture, engine, format;
    struct count samples, calls, loop, loop_call, max_depth, seed, show;
    double interval, duration, delay, slower_than, save_every;
    bool children, debuginfod, all_stop, keep_going, no_locals, no_blockers, interactive, quiet,
        help;
    struct strings functions, only, exclude, mine, prompts, fail_above, watches, each,
        debug_folders, source_folders, gdb_commands, review_commands;
    char **operands; /* ends with NULL */
    size_t operand_count;
};

enum command_bit { RUN = 1, REPORT = 2, REVIEW = 4, ATTACH = 8, DIFF = 16 };

struct cli_command {
    const char *name, *operands, *summary, *details;
    enum command_bit bit;
    int failure_status;
    int (*run)(const struct settings *settings);
};

enum option_kind { HEADING, FLAG, STRING, STRINGS, TIME, TIME_OR_ZERO, COUNT, CHOICE };

struct cli_option {
    unsigned commands;
    enum option_kind kind;
    char letter;
    const char *name, *argument; /* of a choice: its words, joined by | */
    size_t offset;
    const char *help;
    uint64_t least, most;
};

extern const struct cli_command cli_commands[];
extern const struct cli_option cli_options[];
extern const size_t cli_command_count, cli_option_count;

bool option_applies(const struct cli_option *option, const struct cli_command *command);

/* parse.c. `arguments` begin with the command's name. Deinit the settings even after a failure. */
bool settings_parse(struct settings *settings, const struct cli_command *command, int count,
                    char **arguments, struct error *error);
void settings_deinit(struct settings *settings);

/* help.c */
void print_overview(FILE *stream);
void print_help(const struct cli_command *command);

/* manual.c and completions.c */
void print_manual(void);
void print_bash_completion(void);
void print_zsh_completion(void);

int command_run(const struct settings *settings);
int command_attach(const struct settings *settings);
int command_report(const struct settings *settings);
int command_review(const struct settings *settings);
int command_diff(const struct settings *settings);
