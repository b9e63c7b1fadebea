#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/duration.h"
#include "base/number.h"
#include "base/spelling.h"
#include "base/text.h"
#include "cli/options.h"

enum { FIRST_LONG_CODE = 256 };
static const double shortest_time = 1e-6, longest_time = 1e8;

static int choice_index(const char *words, const char *value)
{
    for (int index = 0; *words; index++) {
        size_t length = strcspn(words, "|");
        if (length == strlen(value) && starts_with(words, value))
            return index;
        words += length + (words[length] == '|');
    }
    return -1;
}

static bool set_count(struct count *count, const struct cli_option *option, const char *value,
                      struct error *error)
{
    const char *word = strchr(option->argument, '|');
    *count = (struct count){true, COUNT_BY_WORD};
    if ((word && same_string(word + 1, value)) ||
        (parse_unsigned(value, option->most, &count->value) && count->value >= option->least))
        return true;
    return fail(error, "--%s takes a whole number from %" PRIu64 " to %" PRIu64 "%s%s, not '%s'.",
                option->name, option->least, option->most, word ? ", or " : "",
                word ? word + 1 : "", value);
}

static bool set_time(double *time, const struct cli_option *option, const char *value,
                     struct error *error)
{
    if (duration_parse(value, time) && *time <= longest_time &&
        (*time >= shortest_time || option->kind == TIME_OR_ZERO))
        return true;
    return fail(error, "--%s takes a time such as 500us, 20ms, 1.5s or 2m%s, not '%s'.",
                option->name, option->kind == TIME ? ", above zero" : "", value);
}

static bool set(struct settings *settings, const struct cli_option *option, const char *value,
                struct error *error)
{
    void *member = (char *)settings + option->offset;
    struct strings *list = member;
    if (option->kind != FLAG && !*value)
        return fail(error, "--%s was given an empty %s.", option->name, option->argument);
    switch (option->kind) {
    case STRING:
        if (*(const char **)member)
            return fail(error, "--%s was given twice; it takes one %s.", option->name,
                        option->argument);
        *(const char **)member = value;
        return true;
    case STRINGS:
        *APPEND(list->items, list->count) = value;
        return true;
    case TIME:
    case TIME_OR_ZERO:
        return set_time(member, option, value, error);
    case COUNT:
        return set_count(member, option, value, error);
    case CHOICE:
        *(int *)member = choice_index(option->argument, value);
        return *(int *)member >= 0 || fail(error, "--%s takes one of %s, not '%s'.", option->name,
                                           option->argument, value);
    default:
        return *(bool *)member = true;
    }
}

static bool unknown_option(const struct cli_command *command, const char *word, struct error *error)
{
    AUTO_FREE char *typed = xstrndup(word, strcspn(word, "="));
    struct suggestions close = {.typed = typed};
    for (const struct cli_option *option = cli_options; option < cli_options + cli_option_count;
         option++) {
        AUTO_FREE char *name =
            option_applies(option, command) ? xasprintf("--%s", option->name) : NULL;
        if (same_string(name, typed)) {
            free(suggestions_finish(&close));
            return fail(error, "%s takes no value.", name);
        }
        if (name)
            suggestions_consider(&close, name);
    }
    AUTO_FREE char *question = suggestions_finish(&close);
    return fail(error, "%s has no option %s.%s", command->name, typed, question);
}

static const struct cli_option *option_for(const struct cli_command *command, int code)
{
    if (code >= FIRST_LONG_CODE)
        return &cli_options[code - FIRST_LONG_CODE];
    for (const struct cli_option *option = cli_options; option < cli_options + cli_option_count;
         option++)
        if (option_applies(option, command) && option->letter && option->letter == code)
            return option;
    return NULL;
}

static bool take_option(struct settings *settings, const struct cli_command *command, int code,
                        char **arguments, struct error *error)
{
    const struct cli_option *option = option_for(command, code == ':' ? optopt : code);
    if (!option) {
        bool is_letter = optopt > 0 && optopt < FIRST_LONG_CODE;
        return unknown_option(
            command, is_letter ? (char[]){'-', (char)optopt, '\0'} : arguments[optind - 1], error);
    }
    if (code == ':')
        return fail(error, "--%s needs a value: %s.", option->name, option->argument);
    /* An abbreviation that works today could become ambiguous in a later release. */
    const char *word = arguments[optind - 1 - (optarg == arguments[optind - 1])];
    if (code >= FIRST_LONG_CODE && !starts_with(word + 2, option->name))
        return unknown_option(command, word, error);
    return set(settings, option, optarg, error);
}

bool settings_parse(struct settings *settings, const struct cli_command *command, int count,
                    char **arguments, struct error *error)
{
    *settings = (struct settings){0};
    AUTO_FREE struct option *names = NULL;
    AUTO_TEXT struct text letters = {0};
    size_t name_count = 0;
    /* What follows the program's name is the program's. */
    text_add_string(&letters, command->bit == RUN ? "+:" : ":");
    for (size_t i = 0; i < cli_option_count; i++) {
        const struct cli_option *option = &cli_options[i];
        if (!option_applies(option, command))
            continue;
        *APPEND(names, name_count) =
            (struct option){option->name, option->kind != FLAG, NULL, FIRST_LONG_CODE + (int)i};
        if (option->letter)
            text_printf(&letters, "%c%s", option->letter, option->kind == FLAG ? "" : ":");
    }
    APPEND(names, name_count);
    for (int code;
         (code = getopt_long(count, arguments, text_string(&letters), names, NULL)) != -1;)
        if (!take_option(settings, command, code, arguments, error))
            return false;
    settings->operands = arguments + optind;
    settings->operand_count = count - optind;
    return true;
}

void settings_deinit(struct settings *settings)
{
    for (const struct cli_option *option = cli_options; option < cli_options + cli_option_count;
         option++) {
        if (option->kind == STRINGS) {
            struct strings *list = (void *)((char *)settings + option->offset);
            free(list->items);
            *list = (struct strings){0};
        }
    }
}
