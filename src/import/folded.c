/* Folded stacks: "root;caller;leaf COUNT". */
#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/function_name.h"
#include "base/number.h"
#include "base/text.h"
#include "import/readers.h"
#include "profile/file.h"

/* What counts that are not of samples are scaled to, at most. */
static const double most_scaled_samples = 1e6;
/* No count of samples is this large, or has so large a factor in common with all the others. */
static const double implausible_total = 1e7, implausible_least = 1e4;
enum { SHORTEST_PERIOD = 1000 };

struct folded {
    const struct line *line;
    size_t length; /* of the stack */
    double count;
};

/* No name begins with a space, so "; " is prose, or a type such as [u8; 32]. */
static size_t frame_length(const char *at, size_t most)
{
    size_t length = 0;
    while (length < most && (at[length] != ';' || (at[length + 1] == ' ' && length + 1 < most)))
        length++;
    return length;
}

static bool split_count(const struct line *line, struct folded *folded)
{
    const char *text = line->text, *count = text + strlen(text);
    while (count > text && !isblank((unsigned char)count[-1]))
        count--;
    *folded = (struct folded){line, count - text};
    while (folded->length && isblank((unsigned char)text[folded->length - 1]))
        folded->length--;
    return folded->length && *text != '#' && !starts_with(text, "// ") &&
           !count[strspn(count, "0123456789.")] && parse_real(count, &folded->count) &&
           folded->count < 1e19;
}

static bool has_callers(const struct folded *folded)
{
    return frame_length(folded->line->text, folded->length) < folded->length;
}

/* "Taken on May 5" has the form of a stack of one frame, and so has "Run 3". */
static bool is_stack(struct import *import, const struct folded *folded, const struct map *roots)
{
    const char *text = folded->line->text;
    if (has_callers(folded) || map_find(roots, text, folded->length, NULL))
        return true;
    if (strcspn(text, " \t") < folded->length || text[folded->length - 1] == ':')
        return false;
    if (isupper((unsigned char)*text))
        profile_warn(import->profile,
                     "line %zu, \"%.50s\", was read as a stack of one frame. If it is a note, put "
                     "# before it.",
                     folded->line->number, text);
    return true;
}

/* py-spy and others write "name (file:line)". */
static const struct place *place_of(struct profile *profile, const char *text, size_t length)
{
    AUTO_FREE char *frame = xstrndup(text, length);
    char *open = strrchr(frame, '('), *colon = NULL;
    if (open && open > frame + 1 && open[-1] == ' ' && ends_with(frame, ")")) {
        frame[length - 1] = '\0';
        colon = (char *)line_number_in(open + 1);
        frame[length - 1] = ')';
    }
    uint32_t line = colon ? (uint32_t)strtoul(colon + 1, NULL, 10) : 0;
    if (colon)
        open[-1] = *colon = '\0';
    AUTO_FREE char *name = canonical_name(frame);
    return profile_place(profile, (struct place){name, line ? open + 1 : NULL, .line = line});
}

static void add_stack(struct import *import, const struct folded *folded, unsigned weight)
{
    AUTO_FREE struct frame *frames = NULL;
    size_t count = 0;
    for (size_t at = 0, length; at < folded->length; at += length + 1) {
        length = frame_length(folded->line->text + at, folded->length - at);
        if (length)
            APPEND(frames, count)->place =
                place_of(import->profile, folded->line->text + at, length);
    }
    for (size_t i = 0; i < count / 2; i++) {
        struct frame outer = frames[i];
        frames[i] = frames[count - 1 - i];
        frames[count - 1 - i] = outer;
    }
    if (count)
        import_add_sample(
            import, (struct sample){.weight = weight, .frames = frames, .frame_count = count});
    else
        import_skip(import, folded->line);
}

static uint64_t common_factor(uint64_t a, uint64_t b)
{
    return b ? common_factor(b, a % b) : a;
}

/* perf weighs each sample by its period, and other tools fold times or bytes. Only a fixed period
 * can be divided out. */
static double count_of_one_sample(struct import *import, const struct folded *stacks, size_t count)
{
    double total = 0, least = INFINITY;
    uint64_t period = 0;
    bool are_whole = true;
    for (size_t i = 0; i < count; i++) {
        total += stacks[i].count;
        least = stacks[i].count > 0 ? fmin(least, stacks[i].count) : least;
        are_whole &= stacks[i].count == floor(stacks[i].count);
        period = common_factor((uint64_t)stacks[i].count, period);
    }
    if (are_whole && period >= SHORTEST_PERIOD && total > (double)period &&
        total / (double)period < implausible_total) {
        profile_warn(import->profile,
                     "every count is a multiple of %" PRIu64
                     ", which was taken as the period of one "
                     "sample.",
                     period);
        return (double)period;
    }
    if (!total || (are_whole && total < implausible_total && least < implausible_least))
        return 1;
    import->profile->lacks_sample_count = true;
    profile_warn(import->profile,
                 "the counts %s, so the shares have no ranges. Such counts are of cycles, times or "
                 "the like. For ranges, count each sample as one, as with `perf script -F "
                 "-period`.",
                 are_whole ? "are too large for samples" : "have fractions");
    return total / most_scaled_samples;
}

/* A name can end in a number, as "worker 3" does, but not the last name of every stack. */
static bool have_two_counts(const struct folded *stacks, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        size_t start = stacks[i].length;
        while (start && isdigit((unsigned char)stacks[i].line->text[start - 1]))
            start--;
        if (!start || start == stacks[i].length || stacks[i].line->text[start - 1] != ' ')
            return false;
    }
    return count > 1;
}

void read_folded(struct import *import)
{
    AUTO_FREE struct folded *stacks = NULL;
    size_t count = 0, kept = 0;
    struct map roots = {0};
    for (const struct line *line = import->lines; line < import->lines + import->line_count;
         line++) {
        struct folded folded;
        if (!split_count(line, &folded)) {
            import_skip(import, line);
            continue;
        }
        *APPEND(stacks, count) = folded;
        if (has_callers(&folded))
            map_add(&roots, line->text, frame_length(line->text, folded.length));
    }
    for (size_t i = 0; i < count; i++) {
        if (is_stack(import, &stacks[i], &roots))
            stacks[kept++] = stacks[i];
        else
            import_skip(import, stacks[i].line);
    }
    /* Some lines of any table or log end in a number. */
    kept = roots.count || kept * 2 > import->skipped ? kept : 0;
    map_deinit(&roots);
    import->has_two_counts = have_two_counts(stacks, kept);
    kept = import->has_two_counts ? 0 : kept;
    double unit = count_of_one_sample(import, stacks, kept);
    for (size_t i = 0; i < kept; i++)
        if (stacks[i].count >= unit / 2)
            add_stack(import, &stacks[i], (unsigned)lround(stacks[i].count / unit));
}
