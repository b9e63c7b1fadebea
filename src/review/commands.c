#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/spelling.h"
#include "review/session.h"

static command_function command_help, command_quit;

const struct command commands[] = {
    {.help = "Samples"},
    {"next", "n", NULL, "the next sample, in random order; so does Enter", command_next},
    {"prev", "p", NULL, "the one before", command_prev},
    {"show", NULL, "[ID] [full]", "one sample; full: with every value", command_show},
    {"list", "l", NULL, "one row for each sample", command_list},
    {"frame", "f", "[K]", "frame K, with its source and every value", command_frame},
    {"up", NULL, NULL, "the frame that called this one", command_up},
    {"down", NULL, NULL, "the frame that this one called", command_down},
    {"locals", NULL, NULL, "every value of this frame", command_locals},
    {.help = "Tags"},
    {"walk", NULL, NULL, "asks of each sample what it is doing, and why", command_walk, true},
    {"tag", NULL, "NAME [IDS|PATTERN]", "names an activity, on this sample or on those",
     command_tag},
    {"untag", NULL, "NAME [IDS|PATTERN]", "takes it off this sample, or else off all",
     command_untag},
    {"tags", NULL, NULL, "what each activity costs", command_tags},
    {.help = "Where the time goes"},
    {"summary", NULL, NULL, "the first screen of the report", command_summary},
    {"lines", NULL, "[self] [N|all]", "source lines; self: innermost frames only", command_lines},
    {"functions", NULL, "[self] [N|all]", "functions, likewise", command_functions},
    {"tree", NULL, "[N|all]", "the call tree, by line", command_tree},
    {"stacks", NULL, "[N|all]", "the commonest whole stacks", command_stacks},
    {"butterfly", "b", "FILE:LINE|FUNCTION", "the lines just above and below it",
     command_butterfly},
    {"source", NULL, "FILE|FUNCTION", "its source, with shares", command_source},
    {"asm", NULL, "FUNCTION", "its sampled instructions, with shares", command_asm},
    {.help = "Why"},
    {"waits", NULL, "[N|all]", "system calls, and what they waited on", command_waits},
    {"blockers", NULL, "[N|all]", "where the threads were that were waited for", command_blockers},
    {"values", NULL, "[NAME] [N|all]", "values that repeat; of one variable or function",
     command_values},
    {"hints", NULL, NULL, "questions that these samples raise", command_hints},
    {"threads", NULL, "[N|all]", "each thread's share, and the idle ones", command_threads},
    {"processes", NULL, "[N|all]", "each child, rank or file, and which one differs",
     command_processes},
    {"calls", NULL, "[N|all]", "call times, the slowest calls, and labels", command_calls},
    {"call", NULL, "[N]", "one call's samples, in the order of time", command_call},
    {"slow", NULL, NULL, "what the slowest calls do that the typical do not", command_slow},
    {"usage", NULL, NULL, "CPU time, memory and page faults", command_usage},
    {.help = "Which samples"},
    {"only", NULL, "[PATTERN]", "narrows to those that match; alone, widens again", command_only},
    {"exclude", NULL, "PATTERN", "leaves out those that match", command_exclude},
    {"mine", NULL, "[PATH]", "says which sources or modules are yours", command_mine},
    {"more", NULL, "[N]", "takes N more samples (after run -i or attach -i)", command_more, true},
    {.help = "Other"},
    {"estimate", NULL, "S N", "what a thing costs that is on S of N samples", command_estimate},
    {"export", NULL, "FORMAT FILE", "writes these samples as html, folded, pprof...",
     command_export},
    {"save", NULL, "[FILE]", "keeps the tags in the profile", command_save},
    {"help", "?", "[COMMAND]", "this list", command_help},
    {"quit", "q", NULL, "leaves; so does Ctrl-D", command_quit, true},
};
const size_t command_count = COUNT_OF(commands);

void review_list_commands(void (*each)(const char *name, const char *arguments, const char *help))
{
    for (size_t i = 0; i < command_count; i++)
        each(commands[i].name, commands[i].arguments, commands[i].help);
}

static const struct command *find_command(const char *name, struct error *error)
{
    struct suggestions close = {.typed = name};
    for (const struct command *command = commands; command < commands + command_count; command++)
        if (same_string(command->name, name) || same_string(command->alias, name))
            return command;
    for (size_t i = 0; i < command_count; i++)
        if (commands[i].name)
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
        if (!command->name && !wanted)
            page_line(&session->page, BOLD, "%s", command->help);
        if (!command->name)
            continue;
        AUTO_FREE char *usage = xasprintf("%s%s%s %s", command->name, command->alias ? ", " : "",
                                          command->alias ? command->alias : "",
                                          command->arguments ? command->arguments : "");
        if (!wanted || command == wanted)
            page_wrap(&session->page, PLAIN, 34, "  %-31s %s", usage, command->help);
    }
    if (!wanted || (wanted->arguments && strstr(wanted->arguments, "PATTERN")))
        page_wrap(&session->page, PLAIN, 2,
                  "A PATTERN is a function, FILE:LINE, system call, wait target, module or tag, or "
                  "a glob of "
                  "one. A prefix picks the kind: fn: line: sys: wait: module: tag: value: label: "
                  "thread: process: rank: state: call: blocker:");
    return true;
}

static bool command_quit(struct session *session, const char *arguments, struct error *error)
{
    (void)arguments, (void)error;
    session->over = may_leave(session);
    return true;
}

char *take_word(const char **arguments)
{
    const char *start = *arguments,
               *closer = *start == '"' || *start == '\'' ? strchr(start + 1, *start) : NULL;
    size_t length = closer ? (size_t)(closer + 1 - start) : strcspn(start, " \t");
    *arguments += length + strspn(start + length, " \t");
    return closer ? xstrndup(start + 1, length - 2) : xstrndup(start, length);
}

char *take_path(const char *arguments)
{
    return *arguments == '"' || *arguments == '\'' ? take_word(&arguments) : xstrdup(arguments);
}

char *trimmed(const char *line)
{
    line += strspn(line, " \t");
    size_t length = strlen(line);
    while (length && isspace((unsigned char)line[length - 1]))
        length--;
    return xstrndup(line, length);
}

static bool run_through_pager(struct session *session, const struct command *command,
                              const char *arguments, struct error *error)
{
    char *output = NULL;
    size_t length = 0;
    session->page.stream = allocated(open_memstream(&output, &length));
    bool worked = command->run(session, arguments, error);
    fclose(session->page.stream);
    session->page.stream = stdout;
    print_or_page(output, length);
    free(output);
    return worked;
}

bool run_line(struct session *session, const char *line, struct error *error)
{
    AUTO_FREE char *text = trimmed(line);
    if (*text == '#')
        return true;
    const char *arguments = *text ? text : "next";
    AUTO_FREE char *name = take_word(&arguments);
    const struct command *command = find_command(name, error);
    if (!command)
        return false;
    if (*arguments && !command->arguments)
        return fail(error, "%s takes nothing after it.", command->name);
    session->page = page_on(stdout);
    if (session->at_terminal && !command->converses)
        return run_through_pager(session, command, arguments, error);
    return command->run(session, arguments, error);
}
