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
    if (!expressions_use_registers(target) || calls->stopped || !target->arch)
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
    for (size_t i = 0; i < CALL_ARGUMENTS; i++)
        numbers[i] = target->register_numbers[target->arch->call_arguments[i]];
    gdb_read_registers(target->gdb, thread->number, 0, numbers, CALL_ARGUMENTS, thread->arguments);
    thread->arguments_sp = sp;
}

static const char *evaluate(struct target *target, const struct thread *thread, const char *option,
                            const char *typed, const char *expression)
{
    const char *value = gdb_evaluate(target->gdb, thread->number, 0, expression);
    if (!value && !gdb_is_lost(target->gdb))
        target_emit(target, TARGET_BAD_EXPRESSION, thread->tid, 0, 0)->text =
            xasprintf("%s '%s' failed at a call: %s", option, typed, gdb_error(target->gdb));
    return value;
}

bool expressions_choose_call(struct target *target, struct thread *thread, const struct call *call,
                             char **label)
{
    const struct target_options *options = target->options;
    if (expressions_use_registers(target)) {
        if (thread->arguments_sp != call->frame_top - target->arch->word_size)
            expressions_save_arguments(target, thread, 0);
        thread->arguments_sp = 0;
        gdb_set_numbered_variables(target->gdb, "arg", thread->arguments, CALL_ARGUMENTS);
    }
    if (options->condition) {
        AUTO_FREE char *negation = xasprintf("!(%s)", options->condition);
        const char *fails = evaluate(target, thread, "--if", options->condition, negation);
        if (!same_string(fails, "0") && !same_string(fails, "0x0") && !same_string(fails, "false"))
            return false;
    }
    const char *value =
        options->label ? evaluate(target, thread, "--label", options->label, options->label) : NULL;
    *label = value ? xstrdup(value) : NULL;
    return true;
}
