#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "gdb/breakpoints.h"
#include "gdb/registers.h"
#include "gdb/stack.h"
#include "gdb/symbols.h"
#include "target/state.h"

bool expressions_use_registers(const struct target *target)
{
    const char *condition = target->options->condition, *label = target->options->label;
    return (condition && strstr(condition, "$arg")) || (label && strstr(label, "$arg"));
}

/* Named arguments have their values only after the prologue, and the registers only before it. So
 * $arg1 takes a second breakpoint, at the first instruction. */
void expressions_watch_entries(struct target *target)
{
    struct call_tracking *calls = &target->calls;
    if (!expressions_use_registers(target) || calls->stopped || !target->arch ||
        target->arch->arguments_are_on_stack)
        return;
    for (size_t i = 0; i < target->options->function_count; i++) {
        size_t count;
        AUTO_FREE uint64_t *addresses =
            gdb_breakpoint_addresses(target->gdb, target->functions[i].entry, &count);
        for (size_t j = 0; j < count; j++)
            calls_break_at_first_instruction(target, addresses[j], i, true);
    }
}

void expressions_save_arguments(struct target *target, struct thread *thread, uint64_t sp)
{
    int numbers[CALL_ARGUMENTS];
    thread->arguments_sp = sp;
    if (target->arch->arguments_are_on_stack) {
        for (size_t i = 0; i < CALL_ARGUMENTS; i++)
            read_word(target, thread, sp + (i + 1) * target->word_size, &thread->arguments[i]);
        return;
    }
    for (size_t i = 0; i < CALL_ARGUMENTS; i++)
        numbers[i] = target->register_numbers[target->arch->call_arguments[i]];
    gdb_read_registers(target->gdb, thread->number, 0, numbers, CALL_ARGUMENTS, thread->arguments);
}

static const char *evaluate(struct target *target, const struct thread *thread, const char *option,
                            const char *expression)
{
    const char *value = gdb_evaluate(target->gdb, thread->number, 0, expression);
    if (!value && !gdb_is_lost(target->gdb))
        target_emit(target, TARGET_BAD_EXPRESSION, thread->tid, 0, 0)->text =
            xasprintf("%s '%s' failed at a call: %s", option, expression, gdb_error(target->gdb));
    return value;
}

/* Fortran has no "!", but there a condition is a logical. */
static bool holds(struct target *target, const struct thread *thread, const char *condition)
{
    AUTO_FREE char *negation = xasprintf("!(%s)", condition);
    const char *fails = gdb_evaluate(target->gdb, thread->number, 0, negation);
    if (!fails)
        return same_string(evaluate(target, thread, "--if", condition), ".TRUE.");
    return same_string(fails, "0") || same_string(fails, "0x0") || same_string(fails, "false") ||
           same_string(fails, ".FALSE.");
}

bool expressions_choose_call(struct target *target, struct thread *thread, const struct call *call,
                             char **label)
{
    const struct target_options *options = target->options;
    if (expressions_use_registers(target)) {
        if (thread->arguments_sp != call->frame_top - target->word_size)
            expressions_save_arguments(target, thread, call->frame_top - target->word_size);
        thread->arguments_sp = 0;
        gdb_set_numbered_variables(target->gdb, "arg", thread->arguments, CALL_ARGUMENTS);
    }
    if (options->condition && !holds(target, thread, options->condition))
        return false;
    const char *value = options->label ? evaluate(target, thread, "--label", options->label) : NULL;
    *label = value ? xstrdup(value) : NULL;
    return true;
}
