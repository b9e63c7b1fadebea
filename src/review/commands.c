#include <ctype.h>
#include <string.h>

#include "base/spelling.h"
#include "review/session.h"

static command_function command_help, command_quit;

const struct command commands[] = {
    {"next", "n", NULL, "the next sample, in random order; so does Enter", command_next},
    {"prev", "p", NULL, "the one before", command_prev},
    {"show", NULL, "[ID] [full]", "one sample; full: with every value", command_show},
    {"list", "l", NULL, "one row for each sample", command_list},
    {"frame", "f", "[K]", "frame K, with its source and every value", command_frame},
    {"up", NULL, NULL, "the frame that called this one", command_up},
    {"down", NULL, NULL, "the frame that this one called", command_down},
    {"locals", NULL, NULL, "every value of this frame", command_locals},
    {"lines", NULL, "[N|all]", "source lines, by their share of the time", command_lines},
    {"functions", NULL, "[N|all]", "functions, by their share of the time", command_functions},
    {"estimate", NULL, "S N", "what a thing costs that is on S of N samples", command_estimate},
    {"help", "?", "[COMMAND]", "this list", command_help},
    {"quit", "q", NULL, "leave; so does Ctrl-D", command_quit},
};
const size_t command_count = COUNT_OF(commands);

static const struct command *find_command(const char *name, struct error *error)
{
    struct suggestions close = {.typed = name};
    for (const struct command *command = commands; command < commands + command_count; command++)
        if (same_string(command->name, name) || same_string(command->alias, name))
            return command;
    for (size_t i = 0; i < command_count; i++)
        suggestions_consider(&close, commands[i].name);
    AUTO_FREE char *question = suggestions_finish(&close);
    fail(error, "there is no command %s.%s", name, *question ? question : " `help` lists them.");
    return NULL;
}

static bool command_help(struct session *session, const char *arguments, struct error *error)
{
    const struct command *wanted = *arguments ? find_command(arguments, error) : NULL;
    if (*arguments && !wanted)
        return false;
    for (const struct command *command = commands; command < commands + command_count; command++) {
        AUTO_FREE char *usage = xasprintf("%s%s%s %s", command->name, command->alias ? ", " : "",
                                          command->alias ? command->alias : "",
                                          command->arguments ? command->arguments : "");
        if (!wanted || command == wanted)
            page_wrap(&session->page, PLAIN, 31, "  %-28s %s", usage, command->help);
    }
    return true;
}

static bool command_quit(struct session *session, const char *arguments, struct error *error)
{
    (void)arguments, (void)error;
    return session->over = true;
}

char *take_word(const char **arguments)
{
    size_t length = strcspn(*arguments, " \t");
    char *word = xstrndup(*arguments, length);
    *arguments += length + strspn(*arguments + length, " \t");
    return word;
}

bool run_line(struct session *session, const char *line, struct error *error)
{
    line += strspn(line, " \t");
    size_t length = strlen(line);
    while (length && isspace((unsigned char)line[length - 1]))
        length--;
    if (*line == '#')
        return true;
    AUTO_FREE char *trimmed = length ? xstrndup(line, length) : xstrdup("next");
    const char *arguments = trimmed;
    AUTO_FREE char *name = take_word(&arguments);
    const struct command *command = find_command(name, error);
    if (command && *arguments && !command->arguments)
        return fail(error, "%s takes nothing after it.", command->name);
    return command && command->run(session, arguments, error);
}
