#include "analysis/values.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/text.h"
#include "profile/names.h"

/* Below this, a value is not worth a row on the first screen. */
static const double least_telling_share = 0.08, nearly_all = 0.95;

static bool is_twin_at_entry(const struct frame *frame, const struct variable *variable)
{
    if (variable == frame->variables || variable->value != variable[-1].value)
        return false;
    return ends_with(variable->name, "@entry") && starts_with(variable->name, variable[-1].name);
}

/* A pointer that was never set gives bytes that are not text. */
static bool is_garbled_string(const char *value)
{
    size_t escapes = 0, length = strlen(value);
    for (const char *at = value; (at = strchr(at, '\\')) && at[1]; at += 2)
        escapes += at[1] >= '0' && at[1] <= '3';
    return *value == '"' && (escapes * 10 > length || strstr(value, "<incomplete sequence"));
}

static bool has_content(const char *value)
{
    static const char *const blanks[] = {
        "<optimized out>",  NOT_COPIED, "<error",   "<synthetic pointer>",
        "<No data fields>", "{...}",    "<not read"};
    if (*value != '{' || starts_with(value, "{...}")) {
        for (size_t i = 0; i < COUNT_OF(blanks); i++)
            if (starts_with(value, blanks[i]))
                return false;
        return *value && !starts_with(value + (*value == '@'), "0x") && !is_garbled_string(value);
    }
    bool has_members = false;
    for (const char *member = value; (member = strstr(member, " = ")); has_members = true) {
        member += 3;
        if (*member == '{' && member[1] != '.' && member[1] != '<')
            continue;
        if (*member != '{' &&
            (starts_with(member + strcspn(member, " ,}"), " \"") || has_content(member)))
            return true;
    }
    return !has_members && has_content(value + 1) && value[1] != '}';
}

static bool has_noisy_name(const struct frame *frame, const struct variable *variable)
{
    if (*variable->name != '_')
        return is_twin_at_entry(frame, variable);
    static const char *const names[] = {"__func__", "__FUNCTION__", "__PRETTY_FUNCTION__"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (same_string(variable->name, names[i]))
            return true;
    return starts_with(variable->name, "__for_") || is_twin_at_entry(frame, variable);
}

bool variable_is_noise(const struct frame *frame, const struct variable *variable)
{
    return has_noisy_name(frame, variable) || !has_content(value_without_address(variable->value));
}

char *value_masked(const char *value)
{
    struct text masked = {0};
    bool in_string = false;
    for (const char *at = value; *at;) {
        size_t length = *at == '\\' && at[1] ? MAX(2, 1 + strspn(at + 1, "01234567")) : 1;
        if (in_string && isdigit((unsigned char)*at)) {
            text_add_char(&masked, '#');
            at += strspn(at, "0123456789");
        } else if (!in_string && starts_with(at, "0x")) { /* addresses differ from run to run */
            text_add_string(&masked, "0x#");
            at += 2 + strspn(at + 2, "0123456789abcdef");
        } else {
            in_string ^= *at == '"';
            text_add(&masked, at, length);
            at += length;
        }
    }
    return text_release(&masked);
}

/* Values are interned, so each distinct one is examined only once. */
struct counting {
    struct repeated_values *values;
    struct tally tally;
    struct map raw;
    const char **masked; /* by the number of the raw value; NULL for noise */
    size_t masked_count;
};

static const char *masked_once(struct counting *counting, const char *value)
{
    size_t number = map_add(&counting->raw, &value, sizeof value);
    if (number == counting->masked_count) {
        const char **slot = APPEND(counting->masked, counting->masked_count),
                   *bare = value_without_address(value);
        AUTO_FREE char *masked = has_content(bare) ? value_masked(bare) : NULL;
        size_t text = masked ? map_add(&counting->values->texts, masked, strlen(masked)) : 0;
        *slot = masked ? counting->values->texts.keys[text].bytes : NULL;
    }
    return counting->masked[number];
}

static void count_value(struct counting *counting, const struct sample *sample,
                        const struct variable *variable, const char *function, bool is_mine,
                        bool is_outermost)
{
    struct repeated_values *values = counting->values;
    const char *key[] = {variable->name, function, masked_once(counting, variable->value)};
    if (!key[2])
        return;
    const struct row *row = tally_count(&counting->tally, sample, key, sizeof key);
    if (row->number == values->count)
        *APPEND(values->items, values->count) =
            (struct repeated_value){key[0],
                                    key[1],
                                    key[2],
                                    .is_mine = is_mine,
                                    .is_outermost = is_outermost,
                                    .is_argument = variable->argument,
                                    .never_changes = true,
                                    .first = variable->value,
                                    .is_text = strchr(key[2], '"') != NULL};
    struct repeated_value *value = &values->items[row->number];
    value->never_changes &=
        same_string(value_without_address(value->first), value_without_address(variable->value));
}

/* Takes the next line off the output, without its indent and its addresses. NULL at the end. */
static char *take_line(const char **output, size_t *indent)
{
    struct text line = {0};
    if (!**output)
        return NULL;
    *indent = strspn(*output, " \t");
    const char *at = *output + *indent;
    while (*at && *at != '\n') {
        size_t digits = starts_with(at, "0x") ? strspn(at + 2, "0123456789abcdef") : 0;
        text_add(&line, digits ? "0x#" : at, digits ? 3 : 1);
        at += digits ? 2 + digits : 1;
    }
    *output = at + (*at == '\n');
    return text_release(&line);
}

static void count_lines(struct counting *counting, const struct sample *sample,
                        const struct variable *command)
{
    struct repeated_values *values = counting->values;
    size_t indent, last_indent = 0, last = SIZE_MAX;
    const char *rest = command->value;
    for (char *line; (line = take_line(&rest, &indent)); free(line)) {
        if (!*line)
            continue;
        size_t text = map_add(&values->texts, line, strlen(line));
        const char *key[] = {command->name, NULL, values->texts.keys[text].bytes};
        size_t number = tally_count(&counting->tally, sample, key, sizeof key)->number;
        bool is_detail =
            last != SIZE_MAX && indent > last_indent && !ends_with(values->items[last].value, ":");
        if (number == values->count)
            *APPEND(values->items, values->count) = (struct repeated_value){
                key[0], NULL, key[2], .is_mine = true, .is_output = true, .is_detail = is_detail};
        if (is_detail)
            values->items[last].detail = key[2];
        last = is_detail ? SIZE_MAX : number;
        last_indent = indent;
    }
}

void repeated_values_init(struct repeated_values *values, const struct selection *selection)
{
    *values = (struct repeated_values){0};
    struct counting counting = {.values = values};
    for (size_t i = 0; i < selection->count; i++) {
        const struct sample *sample = selection->samples[i];
        for (size_t j = 0; j < sample->watch_count; j++) {
            if (sample->watches[j].by_line)
                count_lines(&counting, sample, &sample->watches[j]);
            else
                count_value(&counting, sample, &sample->watches[j], NULL, true, false);
        }
        for (size_t level = sample->frames_in_scope; level-- > 0;) {
            const struct frame *frame = &sample->frames[level];
            for (size_t j = 0; j < frame->variable_count; j++)
                if (!has_noisy_name(frame, &frame->variables[j]))
                    count_value(&counting, sample, &frame->variables[j], frame->place->function,
                                selection->mine[frame->place->number],
                                selection->profile->scope.function &&
                                    level + 1 == sample->frames_in_scope);
        }
    }
    tally_sort(&counting.tally);
    AUTO_FREE struct repeated_value *all = values->items;
    values->items = NULL;
    values->count = 0;
    for (size_t i = 0; all && i < counting.tally.count && counting.tally.rows[i].seen >= 2; i++) {
        all[counting.tally.rows[i].number].seen = counting.tally.rows[i].seen;
        /* What all the slow calls, or all of a chosen part, have in common may well be the cause.
         */
        all[counting.tally.rows[i].number].never_changes &=
            counting.tally.rows[i].seen >= nearly_all * selection->whole_n &&
            !selection->profile->scope.slower_than;
        *APPEND(values->items, values->count) = all[counting.tally.rows[i].number];
    }
    tally_deinit(&counting.tally);
    map_deinit(&counting.raw);
    free(counting.masked);
}

/* A byte or two before a zero is what any memory may hold. */
static bool has_words(const char *string)
{
    size_t plain = 0;
    for (const char *at = string; *at; at += *at == '\\' && at[1] ? 2 : 1)
        plain += *at != '\\' && *at != '"' && !isdigit((unsigned char)*at);
    return plain > 1;
}

/* Watches were asked for. Text says more than numbers do, and the user's own code more than
 * others'. */
static int interest(const struct repeated_value *value, uint64_t n)
{
    if (value->is_output)
        return value->is_detail || ends_with(value->value, ":") ? -1 : 4;
    if (value->seen < least_telling_share * n || starts_with(value->name, "__"))
        return -1;
    if (!value->function)
        return 3;
    if (value->never_changes && value->is_outermost)
        return -1;
    if (value->is_text && *value->value != '{' && has_words(value->value))
        return value->is_mine ? 2 : 1;
    /* A local number may not have been set yet. */
    return value->is_outermost && value->is_argument && *value->value != '{' && 3 * value->seen >= n
               ? 0
               : -1;
}

void repeated_values_keep_telling(struct repeated_values *values, unsigned kinds, uint64_t n,
                                  size_t most)
{
    AUTO_FREE struct repeated_value *all = values->items;
    enum { MOST_CONSTANT_LINES = 3 };
    size_t count = values->count, constant = 0;
    struct map kept = {0};
    values->items = NULL;
    values->count = 0;
    for (int level = 4; level >= 0; level--) {
        for (size_t i = 0; i < count && values->count < most; i++) {
            if (!(kinds & (all[i].is_output ? OF_COMMANDS : OF_VARIABLES)) ||
                interest(&all[i], n) != level)
                continue;
            /* Of the frames that a script is always in, only the innermost tell anything. */
            if (all[i].is_output && all[i].seen >= nearly_all * n &&
                ++constant > MOST_CONSTANT_LINES)
                continue;
            /* A string that is handed down the stack is one finding. */
            const char *key[] = {all[i].value, all[i].is_text ? NULL : all[i].name};
            if (map_add(&kept, key, sizeof key) == values->count)
                *APPEND(values->items, values->count) = all[i];
        }
    }
    map_deinit(&kept);
}

static const struct variable *find_among(const struct variable *variables, size_t count,
                                         const struct repeated_value *value)
{
    for (size_t i = 0; i < count; i++) {
        if (variables[i].name != value->name)
            continue;
        const char *rest = variables[i].value;
        AUTO_FREE char *masked = value_masked(value_without_address(rest));
        bool found = same_string(masked, value->value);
        for (char *line; value->is_output && (line = take_line(&rest, &(size_t){0})); free(line))
            found |= same_string(line, value->value);
        if (found)
            return &variables[i];
    }
    return NULL;
}

static bool is_part_of_name(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

static bool line_mentions(const struct profile *profile, const struct place *place,
                          const char *name)
{
    const char *line = place->file ? profile_source(profile, place->file, place->line) : NULL;
    for (const char *at = line; at && (at = strstr(at, name)); at++)
        if ((at == line || !is_part_of_name(at[-1])) && !is_part_of_name(at[strlen(name)]))
            return true;
    return false;
}

/* Without a profile, any frame of its function will do. */
static bool has_value(const struct profile *profile, const struct sample *sample,
                      const struct repeated_value *value)
{
    for (size_t level = 0; level < sample->frames_in_scope; level++) {
        const struct frame *frame = &sample->frames[level];
        const struct variable *variable =
            frame->place->function == value->function
                ? find_among(frame->variables, frame->variable_count, value)
                : NULL;
        if (!variable)
            continue;
        bool is_given_text =
            value->is_text && (value->is_argument || starts_with(variable->value, "0x"));
        if (!profile || is_given_text || line_mentions(profile, frame->place, value->name))
            return true;
    }
    return !value->function && find_among(sample->watches, sample->watch_count, value);
}

bool sample_has_value(const struct sample *sample, const struct repeated_value *value)
{
    return has_value(NULL, sample, value);
}

bool sample_uses_value(const struct profile *profile, const struct sample *sample,
                       const struct repeated_value *value)
{
    return has_value(profile, sample, value);
}

void repeated_values_deinit(struct repeated_values *values)
{
    free(values->items);
    map_deinit(&values->texts);
}
