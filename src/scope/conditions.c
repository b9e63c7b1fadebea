#include "scope/conditions.h"

#include <stdlib.h>
#include <string.h>

#include "base/map.h"
#include "gdb/stack.h"

enum { MOST_INLINED_AT_ENTRY = 32 };

struct conditions {
    struct reader *reader;
    const char *condition, *label;
    struct map entries; /* a file and an address in it, which number `levels` */
    size_t *levels, level_count;
};

struct conditions *conditions_create(struct reader *reader, const char *condition,
                                     const char *label)
{
    struct conditions *conditions = xcalloc(1, sizeof *conditions);
    *conditions = (struct conditions){reader, condition, label};
    return conditions;
}

void conditions_destroy(struct conditions *conditions)
{
    map_deinit(&conditions->entries);
    free(conditions->levels);
    free(conditions);
}

/* A function may begin with an inlined call, whose frame would hide the function's own names. */
static size_t own_frame(struct conditions *conditions, const struct call_entry *entry,
                        struct loan loan)
{
    uint64_t pc = entry->stop->registers.general[entry->thread->process->arch->pc];
    const struct loaded_file *loaded = layout_find(thread_layout(entry->thread, AS_LAST_SEEN), pc);
    uint64_t key[] = {loaded ? (uintptr_t)loaded->file : 0, pc - (loaded ? loaded->bias : 0)};
    size_t number, level = 0;
    if (map_find(&conditions->entries, key, sizeof key, &number))
        return conditions->levels[number];
    struct gdb_stack stack = {0};
    gdb_read_frames(loan.gdb, loan.thread, MOST_INLINED_AT_ENTRY, &stack);
    while (level + 1 < stack.count && stack.frames[level + 1].address == pc)
        level++;
    gdb_stack_deinit(&stack);
    if (gdb_is_answering(loan.gdb)) {
        map_add(&conditions->entries, key, sizeof key);
        *APPEND(conditions->levels, conditions->level_count) = level;
    }
    return level;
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

static bool evaluate(struct conditions *conditions, const struct call_entry *entry,
                     struct loan loan, char **label, struct error *problem)
{
    struct gdb *gdb = loan.gdb;
    size_t outer = own_frame(conditions, entry, loan);
    size_t level = entry->kind == PLACE_FUNCTION ? outer : 0;
    if (uses_registers(conditions->condition) || uses_registers(conditions->label))
        gdb_set_numbered_variables(gdb, "arg", entry->arguments, CALL_ARGUMENTS);
    if (conditions->condition) {
        enum gdb_truth truth = gdb_test(gdb, loan.thread, level, conditions->condition);
        if (truth == GDB_UNDECIDED && tries_outer_frame(entry, loan))
            truth = gdb_test(gdb, loan.thread, outer, conditions->condition);
        if (truth == GDB_UNDECIDED)
            explain(problem, loan, "--if", conditions->condition);
        if (truth != GDB_TRUE)
            return false;
    }
    if (!conditions->label)
        return true;
    const char *value = gdb_evaluate(gdb, loan.thread, level, conditions->label);
    if (!value && tries_outer_frame(entry, loan))
        value = gdb_evaluate(gdb, loan.thread, outer, conditions->label);
    if (value)
        *label = xstrdup(value);
    else
        explain(problem, loan, "--label", conditions->label);
    return true;
}

bool conditions_choose(struct conditions *conditions, const struct call_entry *entry, char **label,
                       struct error *problem)
{
    struct loan loan;
    if (!reader_begin(conditions->reader, entry->thread, entry->stop, &loan))
        return !conditions->condition;
    bool counts = evaluate(conditions, entry, loan, label, problem);
    reader_end(conditions->reader, &loan);
    return counts;
}
