#include "analysis/tally.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

struct row *tally_count(struct tally *tally, const struct sample *sample, const void *key,
                        size_t size)
{
    size_t number = map_add(&tally->keys, key, size);
    if (number == tally->count)
        *APPEND(tally->rows, tally->count) = (struct row){.sample = sample, .number = number};
    struct row *row = &tally->rows[number];
    if (row->last_counted != sample) {
        row->seen += sample->weight;
        row->waiting += sample->waiting ? sample->weight : 0;
    }
    row->last_counted = sample;
    return row;
}

static int most_seen_first(const void *a, const void *b)
{
    const struct row *x = a, *y = b;
    return x->seen != y->seen     ? COMPARE(y->seen, x->seen)
           : x->depth != y->depth ? COMPARE(x->depth, y->depth)
                                  : COMPARE(x->number, y->number);
}

void tally_sort(struct tally *tally)
{
    array_sort(tally->rows, tally->count, sizeof *tally->rows, most_seen_first);
}

void tally_deinit(struct tally *tally)
{
    free(tally->rows);
    map_deinit(&tally->keys);
    *tally = (struct tally){0};
}

static void tally_frames(struct tally *tally, const struct selection *selection, bool by_line)
{
    for (size_t i = 0; i < selection->count; i++) {
        const struct sample *sample = selection->samples[i];
        for (size_t level = sample->frame_count; level-- > 0;) {
            const struct place *place = sample->frames[level].place;
            if (by_line && !place->file)
                continue;
            uint64_t key[] = {(uintptr_t)place->function, (uintptr_t)place->file, place->line};
            struct row *row = tally_count(tally, sample, key, by_line ? sizeof key : sizeof *key);
            if (!row->place) {
                row->place = place;
                row->depth = sample->frame_count - level;
            }
            row->self += level == 0 ? sample->weight : 0;
            row->self_waiting += level == 0 && sample->waiting ? sample->weight : 0;
            row->in_scope |= level < sample->frames_in_scope;
        }
    }
    tally_sort(tally);
}

void tally_functions(struct tally *tally, const struct selection *selection)
{
    tally_frames(tally, selection, false);
}

void tally_lines(struct tally *tally, const struct selection *selection)
{
    tally_frames(tally, selection, true);
}

static void tally_blocker_frames(struct tally *tally, const struct selection *selection,
                                 bool needs_lines)
{
    for (size_t i = 0; i < selection->count; i++) {
        size_t depth = 0;
        for (const struct sample *it = selection->samples[i]->blocker; it; it = it->blocker) {
            for (size_t level = it->frame_count; level-- > 0; depth++) {
                const struct place *place = it->frames[level].place;
                uint64_t key[] = {(uintptr_t)place->function, (uintptr_t)place->file, place->line};
                struct row *row = place->file || !needs_lines
                                      ? tally_count(tally, selection->samples[i], key, sizeof key)
                                      : NULL;
                if (row && !row->place) {
                    row->place = place;
                    row->depth = depth;
                    row->in_scope = true;
                }
            }
        }
    }
    tally_sort(tally);
}

void tally_blockers(struct tally *tally, const struct selection *selection)
{
    tally_blocker_frames(tally, selection, false);
}

void tally_blocker_lines(struct tally *tally, const struct selection *selection)
{
    tally_blocker_frames(tally, selection, true);
}

static bool lacks_symbols(const struct selection *selection, const struct map *with_lines,
                          const struct sample *sample, size_t level)
{
    const struct place *place = sample->frames[level].place;
    if (!place->module || *place->module == '[' || place->file)
        return false;
    /* The frame that starts a thread or a program says nothing, even with a name. */
    if (level + 2 >= sample->frame_count && level && !selection->mine[place->number])
        return false;
    return strstr(place->function, "+0x") || ends_with(place->function, "+??") ||
           (selection->mine[place->number] &&
            !map_find(with_lines, &place->module, sizeof place->module, NULL) &&
            !starts_with(place->function, "_start") && !strchr(place->function, '@'));
}

void tally_missing_symbols(struct tally *tally, const struct selection *selection)
{
    /* A static program has debug info, although the C library in it has none. */
    struct map with_lines = {0};
    for (size_t i = 0; i < selection->profile->place_count; i++)
        if (selection->profile->places[i]->file)
            map_add(&with_lines, &selection->profile->places[i]->module, sizeof(char *));
    for (size_t i = 0; i < selection->count; i++) {
        const struct sample *sample = selection->samples[i];
        for (size_t level = 0; level < sample->frames_in_scope; level++) {
            const struct place *place = sample->frames[level].place;
            if (!lacks_symbols(selection, &with_lines, sample, level))
                continue;
            struct row *row = tally_count(tally, sample, &place->module, sizeof place->module);
            row->place = place;
            row->depth = !selection->mine[place->number];
        }
    }
    map_deinit(&with_lines);
    tally_sort(tally);
}

void tally_waits(struct tally *tally, const struct selection *selection)
{
    for (size_t i = 0; i < selection->count; i++) {
        const char *key[] = {selection->samples[i]->syscall, selection->samples[i]->target,
                             selection->samples[i]->wait_kind};
        if (selection->samples[i]->waiting)
            tally_count(tally, selection->samples[i], key, sizeof key);
    }
    tally_sort(tally);
}

void tally_threads(struct tally *tally, const struct selection *selection)
{
    for (size_t i = 0; i < selection->count; i++) {
        const struct sample *sample = selection->samples[i];
        uint64_t key[] = {(uintptr_t)profile_run_of(selection->profile, sample)->host, sample->pid,
                          sample->tid};
        tally_count(tally, selection->samples[i], key, sizeof key);
    }
    tally_sort(tally);
}

void tally_labels(struct tally *tally, const struct selection *selection)
{
    for (size_t i = 0; i < selection->count; i++)
        if (selection->samples[i]->label)
            tally_count(tally, selection->samples[i], &selection->samples[i]->label,
                        sizeof(char *));
    tally_sort(tally);
}
