#include "analysis/pairing.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum {
    SEARCHED_LINES = 8, /* as many as a profile keeps around a sampled one */
    SAME_TEXT = 20,
    SAME_NEIGHBOUR = 8, /* and half of that for each line further off */
    EDITED_IN_PLACE = 2 * SAME_NEIGHBOUR,
};

typedef char *key_function(const struct row *row);

static size_t *all_unpaired(size_t count)
{
    size_t *partners = xcalloc(count, sizeof *partners);
    for (size_t i = 0; i < count; i++)
        partners[i] = UNPAIRED;
    return partners;
}

/* Pairs those that are still free. Of several with one key, the most seen come first. */
static void pair_by(key_function *key_of, const struct tally tallies[2], size_t *partners)
{
    struct map keys = {0};
    AUTO_FREE size_t *row_of_key = xcalloc(tallies[1].count, sizeof *row_of_key);
    AUTO_FREE bool *taken = xcalloc(tallies[1].count, sizeof *taken);
    for (size_t i = 0; i < tallies[0].count; i++)
        if (partners[i] != UNPAIRED)
            taken[partners[i]] = true;
    for (size_t i = tallies[1].count; i-- > 0;) {
        AUTO_FREE char *key = key_of(&tallies[1].rows[i]);
        if (!taken[i])
            row_of_key[map_add(&keys, key, strlen(key))] = i;
    }
    for (size_t i = 0, number; i < tallies[0].count; i++) {
        AUTO_FREE char *key = key_of(&tallies[0].rows[i]);
        if (partners[i] == UNPAIRED && map_find(&keys, key, strlen(key), &number) &&
            !taken[row_of_key[number]])
            taken[partners[i] = row_of_key[number]] = true;
    }
    map_deinit(&keys);
}

static char *function_key(const struct row *row)
{
    return xstrdup(row->place->function);
}

size_t *pair_functions(const struct tally tallies[2], const struct selection *const sides[2])
{
    (void)sides;
    size_t *partners = all_unpaired(tallies[0].count);
    pair_by(function_key, tallies, partners);
    return partners;
}

static char *wait_key(const struct row *row)
{
    return xasprintf("%s %s", row->sample->syscall, row->sample->target ? row->sample->target : "");
}

/* Folders, ports, descriptors and addresses differ from run to run. */
static char *loose_wait_key(const struct row *row)
{
    struct text key = {0};
    text_printf(&key, "%s %s ", row->sample->syscall,
                row->sample->wait_kind ? row->sample->wait_kind : "");
    if (row->sample->target && starts_with(row->sample->target, "0x"))
        return text_release(&key);
    for (const char *at = row->sample->target ? path_basename(row->sample->target) : ""; *at; at++)
        if (!isdigit((unsigned char)*at))
            text_add_char(&key, *at);
    return text_release(&key);
}

size_t *pair_waits(const struct tally tallies[2], const struct selection *const sides[2])
{
    (void)sides;
    size_t *partners = all_unpaired(tallies[0].count);
    pair_by(wait_key, tallies, partners);
    pair_by(loose_wait_key, tallies, partners);
    return partners;
}

/* The sampled lines of one function, on both sides. */
struct function_lines {
    const struct row **rows[2];
    size_t counts[2];
};

struct move {
    int64_t line;
    int score;
};

static const char *text_at(const struct selection *side, const struct place *place, int64_t line)
{
    const char *text = profile_source(side->profile, place->file, line);
    return text ? text + strspn(text, " \t") : NULL;
}

static int likeness(const struct selection *const sides[2], const struct place *old,
                    const struct place *near, int64_t line)
{
    int score = 0, closest = 0;
    for (int offset = -3; offset <= 3; offset++) {
        const char *text = text_at(sides[0], old, (int64_t)old->line + offset);
        if (text && same_string(text, text_at(sides[1], near, line + offset))) {
            int worth = offset ? 2 * SAME_NEIGHBOUR >> abs(offset) : SAME_TEXT;
            score += worth;
            closest += abs(offset) <= 1 ? worth : 0;
        }
    }
    return closest >= EDITED_IN_PLACE ? score : 0;
}

/* Lines that were not sampled count too: the line may be there still, and cost nothing now. */
static struct move move_by_source(const struct selection *const sides[2],
                                  const struct function_lines *lines, const struct place *old)
{
    struct move best = {0};
    for (size_t i = 0; i < lines->counts[1]; i++) {
        const struct place *near = lines->rows[1][i]->place;
        for (int64_t line = (int64_t)near->line - SEARCHED_LINES;
             line <= (int64_t)near->line + SEARCHED_LINES; line++) {
            int score = likeness(sides, old, near, line);
            if (score > best.score ||
                (score && score == best.score &&
                 llabs(line - (int64_t)old->line) < llabs(best.line - (int64_t)old->line)))
                best = (struct move){line, score};
        }
    }
    return best;
}

/* Without the source, take the function to have moved as a whole, by what most lines agree on. */
static int64_t commonest_shift(const struct function_lines *lines)
{
    struct map shifts = {0};
    AUTO_FREE size_t *votes = xcalloc(lines->counts[0] * lines->counts[1], sizeof *votes);
    size_t most = 0;
    int64_t best = 0;
    for (size_t i = 0; i < lines->counts[0]; i++) {
        for (size_t j = 0; j < lines->counts[1]; j++) {
            int64_t shift =
                (int64_t)(lines->rows[1][j]->place->line - lines->rows[0][i]->place->line);
            size_t tally = ++votes[map_add(&shifts, &shift, sizeof shift)];
            if (tally > most || (tally == most && llabs(shift) < llabs(best))) {
                most = tally;
                best = shift;
            }
        }
    }
    map_deinit(&shifts);
    return best;
}

static const char *build_of(const struct selection *side, const struct place *place)
{
    for (size_t i = 0; i < side->profile->module_count; i++)
        if (side->profile->modules[i].path == place->module)
            return side->profile->modules[i].build_id;
    return NULL;
}

static void pair_lines_of_function(const struct tally tallies[2],
                                   const struct selection *const sides[2],
                                   const struct function_lines *lines, size_t *partners)
{
    const struct place *first = lines->rows[0][0]->place, *second = lines->rows[1][0]->place;
    bool has_source = text_at(sides[0], first, (int64_t)first->line) &&
                      text_at(sides[1], second, (int64_t)second->line);
    bool same_build = build_of(sides[0], first) &&
                      same_string(build_of(sides[0], first), build_of(sides[1], second));
    int64_t shift = has_source || same_build ? 0 : commonest_shift(lines);
    AUTO_FREE struct claim {
        int score;
        size_t *partner;
    } *claims = xcalloc(lines->counts[1], sizeof *claims);
    for (size_t i = 0; i < lines->counts[0]; i++) {
        const struct place *old = lines->rows[0][i]->place;
        struct move move = has_source ? move_by_source(sides, lines, old)
                                      : (struct move){(int64_t)old->line + shift, 1};
        for (size_t j = 0; j < lines->counts[1]; j++)
            if ((int64_t)lines->rows[1][j]->place->line == move.line &&
                move.score > claims[j].score)
                claims[j] =
                    (struct claim){move.score, &partners[lines->rows[0][i] - tallies[0].rows]};
    }
    for (size_t j = 0; j < lines->counts[1]; j++)
        if (claims[j].partner)
            *claims[j].partner = lines->rows[1][j] - tallies[1].rows;
}

static char *function_in_file(const struct row *row)
{
    return xasprintf("%s/%s", row->place->function, path_basename(row->place->file));
}

size_t *pair_lines(const struct tally tallies[2], const struct selection *const sides[2])
{
    size_t *partners = all_unpaired(tallies[0].count);
    AUTO_FREE struct function_lines *functions =
        xcalloc(tallies[0].count + tallies[1].count, sizeof *functions);
    struct map keys = {0}, homes[2] = {0};
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < tallies[side].count; i++) {
            AUTO_FREE char *home = function_in_file(&tallies[side].rows[i]);
            map_add(&homes[side], home, strlen(home));
        }
    }
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < tallies[side].count; i++) {
            const struct row *row = &tallies[side].rows[i];
            AUTO_FREE char *home = function_in_file(row);
            /* A function that the other side does not have in this file may be in another. */
            const char *key =
                map_find(&homes[!side], home, strlen(home), NULL) ? home : row->place->function;
            struct function_lines *lines = &functions[map_add(&keys, key, strlen(key))];
            *APPEND(lines->rows[side], lines->counts[side]) = row;
        }
    }
    for (size_t i = 0; i < keys.count; i++) {
        if (functions[i].counts[0] && functions[i].counts[1])
            pair_lines_of_function(tallies, sides, &functions[i], partners);
        free(functions[i].rows[0]);
        free(functions[i].rows[1]);
    }
    map_deinit(&homes[0]);
    map_deinit(&homes[1]);
    map_deinit(&keys);
    return partners;
}
