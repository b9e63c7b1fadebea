#include "analysis/label_rows.h"

#include <stdlib.h>
#include <string.h>

#include "profile/labels.h"

static void count_label(struct label_rows *rows, struct map *names, const struct profile *profile,
                        const char *label, uint64_t seen, double seconds, bool may_add)
{
    AUTO_FREE char *name = label_group_name(profile, label);
    if (!may_add && !map_find(names, name, strlen(name), NULL))
        return;
    size_t number = map_add(names, name, strlen(name));
    if (number == rows->count)
        *APPEND(rows->items, rows->count) =
            (struct label_row){xstrdup(name), label, profile_find_label_group(profile, name)};
    struct label_row *row = &rows->items[number];
    row->only_label = row->only_label == label ? label : NULL;
    row->seen += seen;
    row->seconds += seconds;
}

static int most_seen_first(const void *a, const void *b)
{
    const struct label_row *x = a, *y = b;
    return x->seen != y->seen         ? COMPARE(y->seen, x->seen)
           : x->seconds != y->seconds ? COMPARE(y->seconds, x->seconds)
                                      : strcmp(x->name, y->name);
}

void label_rows_init(struct label_rows *rows, const struct selection *selection)
{
    const struct profile *profile = selection->profile;
    bool is_whole = selection->n == selection->whole_n;
    struct map names = {0};
    *rows = (struct label_rows){0};
    for (size_t i = 0; i < selection->count; i++)
        if (selection->samples[i]->label)
            count_label(rows, &names, profile, selection->samples[i]->label,
                        selection->samples[i]->weight, 0, true);
    for (size_t i = 0; i < profile->label_count; i++)
        count_label(rows, &names, profile, profile->labels[i].name, 0, profile->labels[i].seconds,
                    is_whole);
    /* These have only labels that came after the limit. */
    for (size_t i = 0; is_whole && i < profile->label_group_count; i++) {
        const struct label_group *group = &profile->label_groups[i];
        if (map_add(&names, group->name, strlen(group->name)) == rows->count)
            *APPEND(rows->items, rows->count) =
                (struct label_row){xstrdup(group->name), NULL, group};
    }
    for (struct label_row *row = rows->items; row < rows->items + rows->count; row++) {
        const struct label *only =
            row->only_label ? profile_find_label(profile, row->only_label) : NULL;
        if (row->calls && (!only || only->calls != row->calls->calls))
            row->only_label = NULL;
        /* A group also has the calls of labels past the limit, but older profiles have no bins. */
        if (row->calls && row->calls->times.count)
            row->seconds = row->calls->times.total;
    }
    array_sort(rows->items, rows->count, sizeof *rows->items, most_seen_first);
    map_deinit(&names);
}

void label_rows_deinit(struct label_rows *rows)
{
    while (rows->count)
        free(rows->items[--rows->count].name);
    free(rows->items);
}
