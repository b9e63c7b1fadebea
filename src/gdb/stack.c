#include "gdb/stack.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/duration.h"
#include "base/embed.h"
#include "gdb/request.h"

EMBED(own_printers, "src/gdb/printers.py");

/* Before GDB 14, one limit cuts both containers and strings, so cut strings are read again. */
enum { FEW_ELEMENTS = 16, STRING_LENGTH = 256, LONGEST_VALUE = 2000 };
enum { WIDE_VECTOR = 32 };

void gdb_stack_deinit(struct gdb_stack *stack)
{
    arena_deinit(&stack->arena);
    *stack = (struct gdb_stack){0};
}

void gdb_stack_append(struct gdb_stack *stack, struct gdb_stack *callers)
{
    struct gdb_frame *frames =
        arena_alloc(&stack->arena, (stack->count + callers->count) * sizeof *frames);
    for (size_t i = 0; i < stack->count + callers->count; i++)
        frames[i] = i < stack->count ? stack->frames[i] : callers->frames[i - stack->count];
    arena_adopt(&stack->arena, &callers->arena);
    *stack =
        (struct gdb_stack){frames, stack->count + callers->count, callers->truncated, stack->arena};
    *callers = (struct gdb_stack){0};
}

void gdb_prepare_for_values(struct gdb *gdb)
{
    static const char *const settings[] = {"style enabled off",
                                           "may-call-functions off",
                                           "debuginfod enabled off",
                                           "print frame-arguments none",
                                           "print max-depth 2",
                                           "print null-stop on",
                                           "print repeats unlimited",
                                           "print static-members off",
                                           "print vtbl off",
                                           "max-value-size 16777216",
                                           "python print-stack none",
                                           "width 0",
                                           "auto-connect-native-target off"};
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        gdb_send(gdb, "-gdb-set %s", settings[i]);
    gdb_send(gdb, "-gdb-set print elements %#x", FEW_ELEMENTS);
    gdb_send(gdb, "-gdb-set print characters %d", STRING_LENGTH);
    /* A GDB from outside the distribution does not know where libstdc++'s printers are. */
    gdb_console(gdb, "add-auto-load-scripts-directory /usr/share/gdb/auto-load");
    gdb_console(gdb, "add-auto-load-safe-path /usr/share/gdb/auto-load");
    AUTO_FREE char *script = mi_quote(own_printers);
    gdb_console(gdb, "python exec(%s, {})", script);
}

bool gdb_run_command(struct gdb *gdb, const char *command)
{
    return gdb_console(gdb, "%s", command) != NULL;
}

static struct short_text thread_option(int thread)
{
    struct short_text option;
    snprintf(option.text, sizeof option.text, "--thread %d", thread ? thread : 1);
    return option;
}

static const char *keep(struct gdb_stack *stack, const char *string)
{
    return string ? arena_string(&stack->arena, string, strlen(string)) : NULL;
}

static const struct mi_value *list_frames(struct gdb *gdb, int thread, size_t count)
{
    return mi_items(
        gdb_request(gdb, "-stack-list-frames %s 0 %zu", thread_option(thread).text, count - 1),
        "stack");
}

/* An unwinder's error fails the whole request, so find the longest start that works. */
static const struct mi_value *list_good_frames(struct gdb *gdb, int thread, size_t bad_count)
{
    size_t good_count = 0;
    while (good_count + 1 < bad_count && gdb_is_answering(gdb)) {
        size_t middle = (good_count + bad_count) / 2;
        *(list_frames(gdb, thread, middle) ? &good_count : &bad_count) = middle;
    }
    return good_count ? list_frames(gdb, thread, good_count) : NULL;
}

bool gdb_read_frames(struct gdb *gdb, int thread, size_t most, struct gdb_stack *stack)
{
    gdb_stack_deinit(stack);
    const struct mi_value *first = list_frames(gdb, thread, most + 1);
    if (!first) {
        first = list_good_frames(gdb, thread, most + 1);
        stack->truncated = true;
    }
    for (const struct mi_value *item = first; item; item = item->next) {
        /* A snapshot that lacks a frame's memory gives it no address. */
        if (stack->count == most || same_string(mi_string(item, "addr"), "<unavailable>")) {
            stack->truncated = true;
            break;
        }
        stack->count++;
    }
    stack->frames = arena_alloc(&stack->arena, stack->count * sizeof *stack->frames);
    const struct mi_value *item = first;
    for (size_t i = 0; item && i < stack->count; i++, item = item->next) {
        const char *function = mi_string(item, "func"), *path = mi_string(item, "fullname");
        stack->frames[i] = (struct gdb_frame){
            .address = mi_number(item, "addr"),
            .function = same_string(function, "??") ? NULL : keep(stack, function),
            .file = keep(stack, path ? path : mi_string(item, "file")),
            .line = (unsigned)mi_number(item, "line")};
    }
    return stack->count > 0;
}

static const char *keep_value(struct gdb_stack *stack, const char *value)
{
    if (strnlen(value, LONGEST_VALUE + 1) <= LONGEST_VALUE)
        return keep(stack, value);
    size_t length = LONGEST_VALUE;
    while (length && (value[length] & 0xc0) == 0x80)
        length--;
    AUTO_FREE char *cut = xasprintf("%.*s...", (int)length, value);
    return keep(stack, cut);
}

static void keep_variables(struct gdb_stack *stack, struct gdb_frame *frame,
                           const struct mi_value *first)
{
    size_t count = 0;
    for (const struct mi_value *item = first; item; item = item->next)
        count++;
    frame->variables = arena_alloc(&stack->arena, count * sizeof *frame->variables);
    for (const struct mi_value *item = first; item; item = item->next) {
        const char *name = mi_string(item, "name"), *value = mi_string(item, "value");
        if (name)
            frame->variables[frame->variable_count++] = (struct gdb_variable){
                keep(stack, name),
                value ? keep_value(stack, value) : "<not read: GDB failed on it>",
                mi_number(item, "arg") != 0};
    }
}

static bool has_string_cut_short(const char *value)
{
    /* With containers cut at two levels, a wider limit would multiply. */
    const char *cut_container = strstr(value, "...}");
    return strstr(value, "\"...") && !(cut_container && strstr(cut_container, "}...}"));
}

/* GDB prints an array of characters one by one if a snapshot has only a part of it. */
static bool is_partial_buffer(const char *value)
{
    return *value == '{' && starts_with(value + 1 + strspn(value + 1, "-0123456789"), " '");
}

static bool is_shadowed(const struct gdb_frame *frame, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (same_string(frame->variables[i].name, frame->variables[index].name))
            return true;
    return false;
}

static const char *evaluate(struct gdb *gdb, int thread, size_t frame, const char *expression)
{
    AUTO_FREE char *quoted = mi_quote(expression);
    unsigned long token = gdb_send(gdb, "-data-evaluate-expression %s --frame %zu %s",
                                   thread_option(thread).text, frame, quoted);
    return mi_string(gdb_await(gdb, token, GDB_BRIEF), "value");
}

/* Four numbers in a row, as the smallest vector of 32 bytes has. */
static bool may_hold_vector(const char *value)
{
    for (const char *at = value; (at = strpbrk(at, "{(["));) {
        size_t length = strspn(++at, "0123456789abcdefinx+-.(), "), commas = 0;
        for (size_t i = 0; i < length; i++)
            commas += at[i] == ',';
        if (commas >= 3)
            return true;
    }
    return false;
}

static const char *evaluate_in_c(struct gdb *gdb, int thread, size_t frame, const char *operator,
                                 const char * name)
{
    AUTO_FREE char *expression = xasprintf("%s(%s)", operator, name);
    AUTO_FREE char *quoted = mi_quote(expression);
    unsigned long token = gdb_send(gdb, "-data-evaluate-expression --language c %s --frame %zu %s",
                                   thread_option(thread).text, frame, quoted);
    return mi_string(gdb_await(gdb, token, GDB_BRIEF), "value");
}

/* A GDB that knows only the lower 16 bytes of each vector register takes the rest of a wider value
 * from the next one. A value in several places may have such a part. */
static bool is_misread(struct gdb *gdb, int thread, size_t frame, const char *name, bool by_parts)
{
    if (evaluate_in_c(gdb, thread, frame, "&", name) ||
        !(gdb_failure(gdb) == GDB_IN_NARROW_VECTOR ||
          (by_parts && gdb_failure(gdb) == GDB_IN_PARTS)))
        return false;
    const char *size = evaluate_in_c(gdb, thread, frame, "sizeof", name);
    return !size || strtoul(size, NULL, 0) >= WIDE_VECTOR;
}

static void drop_misread_values(struct gdb *gdb, int thread, struct gdb_frame *frame, size_t level)
{
    for (size_t i = 0; i < frame->variable_count; i++)
        if (may_hold_vector(frame->variables[i].value) &&
            is_misread(gdb, thread, level, frame->variables[i].name, true))
            frame->variables[i].value = GDB_ABSENT;
}

static void read_strings_again(struct gdb *gdb, int thread, struct gdb_stack *stack, size_t level)
{
    struct gdb_frame *frame = &stack->frames[level];
    for (size_t i = 0; i < frame->variable_count; i++) {
        struct gdb_variable *variable = &frame->variables[i];
        bool as_pointer = is_partial_buffer(variable->value);
        if (!(as_pointer || has_string_cut_short(variable->value)) || is_shadowed(frame, i))
            continue;
        AUTO_FREE char *expression = xasprintf(as_pointer ? "&%s[0]" : "%s", variable->name);
        gdb_send(gdb, "-gdb-set print elements %#x", STRING_LENGTH);
        const char *whole = evaluate(gdb, thread, level, expression);
        if (whole && as_pointer)
            whole = strchr(whole, '"');
        if (whole)
            variable->value = keep_value(stack, whole);
        gdb_send(gdb, "-gdb-set print elements %#x", FEW_ELEMENTS);
    }
}

static bool has_values(const struct gdb_frame *frame)
{
    return frame->file && frame->wanted != GDB_NO_VALUES;
}

struct gdb_frame *gdb_read_variables(struct gdb *gdb, int thread, struct gdb_stack *stack)
{
    AUTO_FREE unsigned long *tokens = xcalloc(stack->count, sizeof *tokens);
    for (size_t i = 0; i < stack->count; i++) {
        struct gdb_frame *frame = &stack->frames[i];
        frame->variable_count = 0;
        if (has_values(frame))
            tokens[i] =
                gdb_send(gdb, "-stack-list-variables %s --frame %zu %d", thread_option(thread).text,
                         i, frame->wanted == GDB_ALL_VALUES ? 1 : 2);
    }
    for (size_t i = 0; i < stack->count; i++) {
        if (!tokens[i])
            continue;
        keep_variables(stack, &stack->frames[i],
                       mi_items(gdb_await(gdb, tokens[i], GDB_BRIEF), "variables"));
        if (!gdb_is_answering(gdb))
            return &stack->frames[i];
    }
    for (size_t i = 0; i < stack->count; i++) {
        read_strings_again(gdb, thread, stack, i);
        drop_misread_values(gdb, thread, &stack->frames[i], i);
        if (!gdb_is_answering(gdb))
            return &stack->frames[i];
    }
    return NULL;
}

const char *gdb_evaluate(struct gdb *gdb, int thread, size_t frame, const char *expression)
{
    AUTO_FREE char *name = xstrndup(expression, strspn(expression, NAME_CHARACTERS));
    gdb_send(gdb, "-gdb-set print elements %#x", STRING_LENGTH);
    gdb_send(gdb, "-gdb-set may-write-memory off");
    const char *value = evaluate(gdb, thread, frame, expression);
    if (value && *name && (expression[strlen(name)] == '[' || may_hold_vector(value)))
        value = is_misread(gdb, thread, frame, name, false)
                    ? GDB_ABSENT
                    : evaluate(gdb, thread, frame, expression);
    if (value && starts_with(value, "@0x") && !strchr(value, ' ')) { /* a reference's address */
        AUTO_FREE char *referent = xasprintf("*&(%s)", expression);
        value = evaluate(gdb, thread, frame, referent);
    }
    gdb_send(gdb, "-gdb-set may-write-memory on");
    gdb_send(gdb, "-gdb-set print elements %#x", FEW_ELEMENTS);
    return value;
}

const char *gdb_run_in_thread(struct gdb *gdb, int thread, const char *command)
{
    AUTO_FREE char *quoted = mi_quote(command);
    gdb_send(gdb, "-gdb-set may-write-memory off");
    unsigned long token =
        gdb_send(gdb, "-interpreter-exec --thread %d --frame 0 console %s", thread, quoted);
    bool worked = gdb_await(gdb, token, GDB_BRIEF);
    gdb_send(gdb, "-gdb-set may-write-memory on");
    return worked ? gdb_printed(gdb) : NULL;
}

void gdb_set_numbered_variables(struct gdb *gdb, const char *prefix, const uint64_t values[],
                                size_t count)
{
    AUTO_TEXT struct text list = {0};
    for (size_t i = 0; i < count; i++)
        text_printf(&list, "%s$%s%zu=(long)%#" PRIx64, i ? "," : "", prefix, i + 1, values[i]);
    gdb_send(gdb, "-data-evaluate-expression --language c %s", text_string(&list));
}

/* Fortran has no "!", but there a condition is a logical. */
enum gdb_truth gdb_test(struct gdb *gdb, int thread, size_t frame, const char *condition)
{
    AUTO_FREE char *negation = xasprintf("!(%s)", condition);
    const char *fails = gdb_evaluate(gdb, thread, frame, negation);
    if (fails)
        return same_string(fails, "0") || same_string(fails, "0x0") ||
                       same_string(fails, "false") || same_string(fails, ".FALSE.")
                   ? GDB_TRUE
                   : GDB_FALSE;
    const char *holds = gdb_evaluate(gdb, thread, frame, condition);
    return !holds ? GDB_UNDECIDED : same_string(holds, ".TRUE.") ? GDB_TRUE : GDB_FALSE;
}

bool gdb_open_snapshot(struct gdb *gdb, const char *path)
{
    gdb_forget_notices(gdb);
    gdb_send(gdb, "-gdb-set trust-readonly-sections on");
    return gdb_request(gdb, "-target-select tfile %s", path) &&
           mi_number(gdb_request(gdb, "-trace-find frame-number 0"), "found");
}
