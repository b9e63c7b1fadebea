#include "scope/conditions.h"

#include <stdlib.h>
#include <string.h>

#include "base/map.h"
#include "base/text.h"
#include "gdb/stack.h"
#include "scope/shortcut.h"

enum { MOST_INLINED = 32, MOST_POINTS = 4096 };

/* What is known of one address in one layout. */
struct point {
    bool knows_level;
    size_t level; /* of the function's own frame, which inlined calls there come before */
    struct shortcut condition, label;
};

struct conditions {
    struct reader *reader;
    const char *condition, *label;
    struct map keys; /* which number the points */
    struct point *points;
    size_t point_count;
};

struct conditions *conditions_create(struct reader *reader, const char *condition,
                                     const char *label)
{
    struct conditions *conditions = xcalloc(1, sizeof *conditions);
    *conditions = (struct conditions){reader, condition, label};
    return conditions;
}

static void forget_points(struct conditions *conditions)
{
    for (size_t i = 0; i < conditions->point_count; i++) {
        shortcut_deinit(&conditions->points[i].condition);
        shortcut_deinit(&conditions->points[i].label);
    }
    conditions->point_count = 0;
    map_deinit(&conditions->keys);
}

void conditions_destroy(struct conditions *conditions)
{
    forget_points(conditions);
    free(conditions->points);
    free(conditions);
}

static uint64_t pc_of(const struct call_entry *entry)
{
    return entry->stop->registers.general[entry->thread->process->arch->pc];
}

/* The children of a server have layouts of their own, with the same modules in the same places. */
static struct point *point_of(struct conditions *conditions, const struct call_entry *entry)
{
    const struct layout *layout = thread_layout(entry->thread, AS_LAST_SEEN);
    uint64_t key[] = {
        hash_bytes((const char *)layout->loaded, layout->count * sizeof *layout->loaded),
        pc_of(entry)};
    if (conditions->point_count == MOST_POINTS)
        forget_points(conditions);
    size_t number = map_add(&conditions->keys, key, sizeof key);
    return number < conditions->point_count ? &conditions->points[number]
                                            : APPEND(conditions->points, conditions->point_count);
}

static size_t own_frame(struct point *point, const struct call_entry *entry, struct loan loan)
{
    if (point->knows_level)
        return point->level;
    struct gdb_stack stack = {0};
    /* Each further frame can make GDB read the symbols of another source file. */
    point->level = 0;
    for (size_t most = 2; most <= MOST_INLINED && point->level + 1 >= most / 2; most *= 2) {
        gdb_read_frames(loan.gdb, loan.thread, most, &stack);
        while (point->level + 1 < stack.count &&
               stack.frames[point->level + 1].address == pc_of(entry))
            point->level++;
    }
    gdb_stack_deinit(&stack);
    point->knows_level = gdb_is_answering(loan.gdb);
    return point->level;
}

static bool uses_registers(const char *expression)
{
    return expression && strstr(expression, "$arg");
}

static void explain(struct error *problem, struct loan loan, const char *option,
                    const char *expression)
{
    const char *reason = gdb_error(loan.gdb);
    if (gdb_is_answering(loan.gdb))
        fail(problem, "%s '%s' failed at a call: %s", option, expression,
             *reason ? reason : "its pretty-printer gave nothing");
}

/* A line may be of the inlined code that begins there, or of the function around that. */
static bool tries_outer_frame(const struct call_entry *entry, struct loan loan)
{
    return entry->kind != PLACE_FUNCTION && gdb_failure(loan.gdb) == GDB_UNKNOWN_NAME;
}

static bool test(struct conditions *conditions, const struct call_entry *entry, struct loan loan,
                 struct error *problem)
{
    struct point *point = point_of(conditions, entry);
    size_t outer = own_frame(point, entry, loan), level = entry->kind == PLACE_FUNCTION ? outer : 0;
    enum gdb_truth truth = gdb_test(loan.gdb, loan.thread, level, conditions->condition);
    if (truth != GDB_UNDECIDED && !level)
        shortcut_learn_truth(
            &point->condition, loan, conditions->condition,
            &(struct evaluation){entry->thread, &entry->stop->registers, entry->arguments},
            truth == GDB_TRUE);
    if (truth == GDB_UNDECIDED && tries_outer_frame(entry, loan))
        truth = gdb_test(loan.gdb, loan.thread, outer, conditions->condition);
    if (truth == GDB_UNDECIDED)
        explain(problem, loan, "--if", conditions->condition);
    return truth == GDB_TRUE;
}

static char *read_label(struct conditions *conditions, const struct call_entry *entry,
                        struct loan loan, struct error *problem)
{
    struct point *point = point_of(conditions, entry);
    size_t outer = own_frame(point, entry, loan), level = entry->kind == PLACE_FUNCTION ? outer : 0;
    const char *value = gdb_evaluate(loan.gdb, loan.thread, level, conditions->label);
    if (!value && tries_outer_frame(entry, loan))
        value = gdb_evaluate(loan.gdb, loan.thread, level = outer, conditions->label);
    if (!value)
        explain(problem, loan, "--label", conditions->label);
    if (!value || same_string(value, GDB_ABSENT) || same_string(value, "<unavailable>") ||
        strstr(value, "<error"))
        return NULL;
    char *label = xstrdup(value);
    if (!level)
        shortcut_learn_text(
            &point->label, loan, conditions->label,
            &(struct evaluation){entry->thread, &entry->stop->registers, entry->arguments}, label);
    return label;
}

bool conditions_choose(struct conditions *conditions, const struct call_entry *entry, char **label,
                       struct error *problem)
{
    const struct point *point = point_of(conditions, entry);
    struct evaluation where = {entry->thread, &entry->stop->registers, entry->arguments};
    bool counts = true;
    bool is_decided = !conditions->condition || shortcut_test(&point->condition, &where, &counts);
    if (is_decided &&
        (!counts || !conditions->label || (*label = shortcut_text(&point->label, &where))))
        return counts;
    struct loan loan;
    if (!reader_begin(conditions->reader, entry->thread, entry->stop, &loan))
        return is_decided;
    if (uses_registers(conditions->condition) || uses_registers(conditions->label))
        gdb_set_numbered_variables(loan.gdb, "arg", entry->arguments, CALL_ARGUMENTS);
    counts = is_decided || test(conditions, entry, loan, problem);
    if (counts && conditions->label)
        *label = read_label(conditions, entry, loan, problem);
    reader_end(conditions->reader, &loan);
    return counts;
}

bool conditions_label_within(struct conditions *conditions, const struct followed_thread *thread,
                             const struct engine_event *stop, enum asking asking, char **label,
                             struct error *problem)
{
    struct call_entry frame = {thread, stop, PLACE_FUNCTION};
    struct loan loan;
    const struct shortcut *shortcut = &point_of(conditions, &frame)->label;
    bool may_ask_gdb =
        asking == ASK_IF_NEEDED || (asking == ASK_TO_LEARN && shortcut_is_learning(shortcut));
    *label = shortcut_text(shortcut, &(struct evaluation){thread, &stop->registers});
    if (*label || !may_ask_gdb || !reader_begin(conditions->reader, thread, stop, &loan))
        return *label || may_ask_gdb;
    AUTO_ERROR struct error failure = {0};
    *label = read_label(conditions, &frame, loan, &failure);
    struct point *point = point_of(conditions, &frame);
    if (!*label || point->level)
        shortcut_note_failure(&point->label);
    /* A value that is missing at one place in a function is no mistake of the user's. */
    if (failure.message && gdb_failure(loan.gdb) == GDB_UNKNOWN_NAME)
        fail(problem, "%s", failure.message);
    reader_end(conditions->reader, &loan);
    return true;
}
