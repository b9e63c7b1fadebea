#include "analysis/time_use.h"

#include <math.h>

#include "base/duration.h"
#include "base/text.h"

static const double worth_naming = 0.005, worth_explaining = 0.2;
/* A fault takes a quarter of a microsecond at least, and in a virtual machine ten times that. */
static const double many_faults_per_second = 30000;

bool time_use_of(const struct selection *selection, struct time_use *use)
{
    const struct scope_cpu *cpu = &selection->profile->scope.cpu;
    *use = (struct time_use){0};
    for (size_t i = 0; i < selection->count; i++) {
        const struct sample *sample = selection->samples[i];
        double share = (double)sample->weight / selection->n;
        *(sample->is_asleep ? &use->waiting : &use->running) += share * (1 - sample->ready);
        use->ready += share * sample->ready;
    }
    use->kernel = use->running * cpu->kernel_share;
    return cpu->is_known && selection->n;
}

char *describe_time_use(const struct selection *selection)
{
    struct time_use use;
    struct text text = {0};
    if (!time_use_of(selection, &use))
        return selection->waiting
                   ? xasprintf("Waiting %.0f%%.", 100.0 * selection->waiting / selection->n)
                   : NULL;
    if (use.waiting >= worth_naming)
        text_printf(&text, "Waiting %.0f%%", 100 * use.waiting);
    if (use.running >= worth_naming || !text.length)
        text_printf(&text, "%s %.0f%%", text.length ? ", running" : "Running", 100 * use.running);
    if (use.kernel >= 10 * worth_naming)
        text_printf(&text, " (%.0f%% in the kernel)", 100 * use.kernel);
    if (use.ready >= worth_naming)
        text_printf(&text, ", ready without a CPU %.0f%%", 100 * use.ready);
    text_add_char(&text, '.');
    return text_release(&text);
}

static double share_running_in_calls(const struct selection *selection)
{
    double weight = 0;
    for (size_t i = 0; i < selection->count; i++) {
        const struct sample *sample = selection->samples[i];
        weight += sample->syscall && !sample->is_asleep ? sample->weight * (1 - sample->ready) : 0;
    }
    return weight / selection->n;
}

static void explain_ready(struct text *text, const struct selection *selection, double ready)
{
    const struct scope_cpu *cpu = &selection->profile->scope.cpu;
    text_printf(text, "For %.0f%% of the time it was ready to run, and had no CPU. ", 100 * ready);
    if (cpu->throttled_seconds > ready * selection_seconds(selection, selection->n) / 4)
        text_printf(text,
                    "Its cgroup was throttled for %s: raise the CPU quota, or use fewer threads.",
                    format_duration(cpu->throttled_seconds).text);
    else if (cpu->cpus)
        text_printf(text, "It may use %u CPU%s, which is too few for all that runs there.",
                    cpu->cpus, plural(cpu->cpus));
    else
        text_add_string(text, "There are too few CPUs for all that runs.");
}

char *explain_time_use(const struct selection *selection)
{
    const struct scope_cpu *cpu = &selection->profile->scope.cpu;
    struct time_use use;
    struct text text = {0};
    if (!time_use_of(selection, &use) || selection->n < 10)
        return NULL;
    if (use.ready >= worth_explaining)
        explain_ready(&text, selection, use.ready);
    double outside_calls = use.kernel - share_running_in_calls(selection);
    if (outside_calls >= worth_explaining && cpu->faults_per_second >= many_faults_per_second)
        text_printf(
            &text,
            "%sAbout %.0f%% of the time goes to page faults, %.0f a second, at the lines that "
            "first touch memory. Reuse that memory, or use huge pages.",
            text.length ? " " : "", 100 * outside_calls,
            1000 * round(cpu->faults_per_second / 1000));
    return text.length ? text_release(&text) : NULL;
}
