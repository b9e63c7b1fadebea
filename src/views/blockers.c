/* Who the samples waited for, and where those were. */
#include "analysis/blockers.h"

#include <ctype.h>
#include <string.h>

#include "analysis/tally.h"
#include "views/table.h"
#include "views/views.h"

static const double worth_a_row = 0.04;
enum { VALUE_ROWS = 2 };

/* The threads of a pool differ only in their numbers. */
static void add_name(struct text *text, const char *kind, const struct sample *sample,
                     bool with_ids)
{
    const char *name = sample->thread ? sample->thread : "";
    size_t length = strlen(name), stem = length;
    while (stem && isdigit((unsigned char)name[stem - 1]))
        stem--;
    bool is_numbered = !with_ids && stem < length && sample->tid && sample->tid != sample->pid;
    text_printf(text, "%s%s%.*s%s", kind, length ? " " : "", (int)(is_numbered ? stem : length),
                name, is_numbered ? "#" : "");
    if (with_ids || !length)
        text_printf(text, " %d", sample->tid ? sample->tid : sample->pid);
}

static void add_awaited(struct text *text, const struct sample *waiter, bool with_ids)
{
    const char *target = waiter->target;
    bool is_address = target && starts_with(target, "0x");
    if (target && !is_address)
        text_add_string(text, *target == '/' ? path_basename(target) : target);
    else if (target && with_ids)
        text_printf(text, "the %s at %s", waiter->wait_kind ? waiter->wait_kind : "futex", target);
    else
        text_printf(text, "a %s", waiter->wait_kind ? waiter->wait_kind : "futex");
}

void add_blocker(struct text *text, const struct sample *waiter, bool with_ids)
{
    const struct sample *blocker = waiter->blocker;
    bool holds = same_string(blocker->relation, "holder"),
         wakes = same_string(blocker->relation, "waker");
    const char *kind = !holds && !wakes                              ? blocker->relation
                       : blocker->pid == waiter->pid && blocker->tid ? "thread"
                                                                     : "process";
    add_name(text, kind, blocker, with_ids);
    if (wakes && same_string(waiter->wait_kind, "join")) {
        text_add_string(text, " is joined");
    } else if (holds || wakes) {
        text_add_string(text, holds ? " holds " : " wakes ");
        add_awaited(text, waiter, with_ids);
    }
}

/* The steps between the first and the last come and go, as a build's shells do. */
static char *describe_chain(const struct sample *sample)
{
    struct text text = {0};
    const struct sample *last = sample;
    while (last->blocker->blocker && !is_in_deadlock(sample))
        last = last->blocker;
    add_blocker(&text, sample, false);
    if (last != sample) {
        text_add_string(&text, last == sample->blocker ? " < " : " < ... < ");
        add_blocker(&text, last, false);
    }
    return text_release(&text);
}

static bool has_chain(const struct sample *sample, const void *chain)
{
    AUTO_FREE char *own = describe_chain(sample);
    return same_string(own, chain);
}

void view_deadlock(const struct page *page, const struct selection *selection)
{
    const struct profile *profile = selection->profile;
    const struct sample *stuck = NULL;
    for (size_t i = 0; i < selection->count + profile->idle_count && !stuck; i++) {
        const struct sample *sample = i < selection->count
                                          ? selection->samples[i]
                                          : &profile->idle_threads[i - selection->count];
        stuck = is_in_deadlock(sample) ? sample : NULL;
    }
    AUTO_TEXT struct text text = {0};
    for (const struct sample *it = stuck; it && it->blocker; it = it->blocker) {
        text_add_string(&text, it == stuck ? "" : ". ");
        add_name(&text, "Thread", it, true);
        text_add_string(&text, " waits for ");
        if (!same_string(it->wait_kind, "join"))
            add_awaited(&text, it, true);
        if (it->frame_count) {
            text_add_string(&text,
                            same_string(it->wait_kind, "join") ? "a thread to end at " : " at ");
            add_location(&text, it->frames[innermost_own_level(selection, it)].place);
        }
        text_add_string(&text, ", and so for ");
        add_name(&text, "thread", it->blocker, true);
    }
    if (stuck)
        page_wrap(page, ALERT, 2, "DEADLOCK: %s.", text_string(&text));
}

static void advise(const struct page *page, const struct sample *sample)
{
    while (sample->blocker)
        sample = sample->blocker;
    if (sample->is_unfollowed)
        page_wrap(page, DIM, 2, "  Process %d was not followed. For its stack, use --children%s.",
                  sample->pid,
                  same_string(sample->relation, "child") ? "" : ", or give its id to `attach` too");
}

static void view_unknown(const struct table *table, const struct selection *selection)
{
    uint64_t seen = 0;
    for (size_t i = 0; i < selection->count; i++)
        if (!selection->samples[i]->blocker && selection->samples[i]->waiting &&
            starts_with(selection->samples[i]->syscall, "futex"))
            seen += selection->samples[i]->weight;
    if (seen >= worth_a_row * selection->n && seen > 1)
        table_row(table, DIM, "unknown: no holder or waker was seen", seen, 0);
}

bool view_blockers(const struct page *page, const struct selection *selection, size_t groups,
                   size_t rows)
{
    struct tally chains = {0};
    for (size_t i = 0; i < selection->count; i++) {
        AUTO_FREE char *chain =
            selection->samples[i]->blocker ? describe_chain(selection->samples[i]) : NULL;
        if (chain)
            tally_count(&chains, selection->samples[i], chain, strlen(chain));
    }
    tally_sort(&chains);
    size_t shown = 0;
    while (shown < chains.count && shown < groups &&
           (groups == ALL_ROWS || chains.rows[shown].seen >= worth_a_row * selection->n))
        shown++;
    if (shown) {
        page_gap(page);
        struct table table = table_begin_indented(page, selection, "BLOCKED BY");
        for (const struct row *row = chains.rows; row < chains.rows + shown; row++) {
            const char *chain = chains.keys.keys[row->number].bytes;
            struct selection blockers;
            uint64_t waiting = 0;
            select_blockers(&blockers, selection, has_chain, chain);
            for (size_t i = 0; i < blockers.count; i++)
                waiting += blockers.samples[i]->waiting ? blockers.samples[i]->weight : 0;
            table_long_row(&table, row == chains.rows ? BOLD : PLAIN, chain, row->seen, waiting);
            view_branches(&table, &blockers,
                          row == chains.rows || rows == ALL_ROWS ? rows : rows / 2);
            advise(page, row->sample);
            selection_deinit(&blockers);
        }
        view_unknown(&table, selection);
        table_end(&table, shown, chains.count, "blockers");
        struct selection all;
        select_blockers(&all, selection, NULL, NULL);
        view_telling_values(page, &all, VALUE_ROWS);
        selection_deinit(&all);
    }
    tally_deinit(&chains);
    return shown > 0;
}
