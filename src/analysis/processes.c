#include "analysis/processes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static const double false_alarms = 0.05;
/* A function that accounts for this much of the largest excess may stand for it. */
static const double nearly_all = 0.8;

struct process_key {
    uint64_t file, pid;
};

static struct process_key key_of(const struct profile *profile, const struct sample *sample)
{
    return (struct process_key){(uintptr_t)profile_run_of(profile, sample)->file,
                                sample->process ? sample->pid : 0};
}

void tally_processes(struct tally *tally, const struct selection *selection)
{
    for (size_t i = 0; i < selection->count; i++) {
        struct process_key key = key_of(selection->profile, selection->samples[i]);
        tally_count(tally, selection->samples[i], &key, sizeof key);
    }
    tally_sort(tally);
}

char *process_label(const struct profile *profile, const struct sample *sample)
{
    const struct run *run = profile_run_of(profile, sample);
    struct text label = {0};
    if (run->file && run->rank)
        text_printf(&label, "rank %s on %s", run->rank, run->host ? run->host : "?");
    else if (run->file)
        text_add_string(&label, path_basename(run->file));
    if (sample->process || !label.length)
        text_printf(&label, "%s%d %s", label.length ? ", " : "", sample->pid,
                    sample->process  ? sample->process
                    : sample->thread ? sample->thread
                                     : "");
    return text_release(&label);
}

static void tally_functions_by_process(struct tally *pairs, const struct tally *processes,
                                       const struct selection *selection)
{
    for (size_t i = 0; i < selection->count; i++) {
        const struct sample *sample = selection->samples[i];
        struct process_key process = key_of(selection->profile, sample);
        size_t number = 0;
        map_find(&processes->keys, &process, sizeof process, &number);
        for (size_t level = 0; level < sample->frames_in_scope; level++) {
            const struct place *place = sample->frames[level].place;
            uint64_t key[] = {(uintptr_t)place->function, number};
            struct row *pair = tally_count(pairs, sample, key, sizeof key);
            pair->place = place;
            pair->depth = sample->frames_in_scope - level;
            pair->self = number;
        }
    }
}

/* Against both the chance in the counts and the spread among the others. */
static struct oddity weigh(const struct row *pair, const double sums[2], size_t process_count)
{
    double seen = (double)pair->seen, others = process_count - 1.0,
           mean = (sums[0] - seen) / others;
    double spread = fmax(0, (sums[1] - seen * seen) / others - mean * mean);
    return (struct oddity){.place = pair->place,
                           .seen = pair->seen,
                           .others = mean,
                           .score =
                               (seen - mean) / sqrt(spread + (seen + mean) / 2 + mean / others + 1),
                           .depth = pair->depth};
}

static double excess(const struct oddity *oddity)
{
    return oddity->seen - oddity->others;
}

static int oddest_first(const void *a, const void *b)
{
    const struct oddity *x = a, *y = b;
    return x->process == y->process ? 0
           : excess(x) != excess(y) ? COMPARE(excess(y), excess(x))
                                    : COMPARE(x->process, y->process);
}

/* Of the functions that account for a process's excess, the user's own innermost says the most. */
static void choose_best(struct oddity *best, const struct oddity *all, size_t count,
                        size_t process_count)
{
    AUTO_FREE double *largest = xcalloc(process_count, sizeof *largest);
    for (size_t i = 0; i < count; i++)
        largest[all[i].process->number] = fmax(largest[all[i].process->number], excess(&all[i]));
    for (const struct oddity *next = all; next < all + count; next++) {
        struct oddity *held = &best[next->process->number];
        if (excess(next) >= nearly_all * largest[next->process->number] &&
            (!held->process || next->is_mine > held->is_mine ||
             (next->is_mine == held->is_mine && next->depth > held->depth)))
            *held = *next;
    }
}

/* That tar differs from gzip is no news. */
static bool has_peer(const struct tally *processes, const struct row *process)
{
    const char *title = process->sample->process;
    size_t length = title ? strcspn(title, " :") : 0;
    for (const struct row *other = processes->rows;
         title && other < processes->rows + processes->count; other++)
        if (other != process && other->sample->process &&
            strcspn(other->sample->process, " :") == length &&
            !strncmp(other->sample->process, title, length))
            return true;
    return !title;
}

struct oddity *find_oddities(const struct tally *processes, const struct selection *selection,
                             size_t *count)
{
    struct oddity *best = xcalloc(processes->count, sizeof *best);
    *count = 0;
    if (processes->count < 2)
        return best;
    struct tally pairs = {0};
    struct map functions = {0};
    tally_functions_by_process(&pairs, processes, selection);
    AUTO_FREE double(*sums)[2] = xcalloc(pairs.count, sizeof *sums);
    AUTO_FREE const struct row **by_number = xcalloc(processes->count, sizeof *by_number);
    AUTO_FREE struct oddity *all = NULL;
    size_t all_count = 0;
    for (size_t i = 0; i < processes->count; i++)
        by_number[processes->rows[i].number] = &processes->rows[i];
    for (size_t i = 0; i < pairs.count; i++) {
        double *sum = sums[map_add(&functions, &pairs.rows[i].place->function, sizeof(char *))];
        sum[0] += (double)pairs.rows[i].seen;
        sum[1] += (double)pairs.rows[i].seen * pairs.rows[i].seen;
    }
    for (size_t i = 0; i < pairs.count; i++) {
        const struct row *pair = &pairs.rows[i];
        struct oddity oddity =
            weigh(pair, sums[map_add(&functions, &pair->place->function, sizeof(char *))],
                  processes->count);
        oddity.process = by_number[pair->self];
        oddity.is_mine = selection->mine[pair->place->number];
        if (erfc(oddity.score / M_SQRT2) / 2 * pairs.count < false_alarms)
            *APPEND(all, all_count) = oddity;
    }
    choose_best(best, all, all_count, processes->count);
    for (size_t i = 0; i < processes->count; i++)
        if (best[i].process && has_peer(processes, best[i].process))
            best[(*count)++] = best[i];
    array_sort(best, *count, sizeof *best, oddest_first);
    map_deinit(&functions);
    tally_deinit(&pairs);
    return best;
}
