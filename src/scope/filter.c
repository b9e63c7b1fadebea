#include "scope/filter.h"

#include <stdlib.h>
#include <sys/param.h>

struct filter {
    const struct layout *layout; /* which the unwinder retains */
    struct unwinder *unwinder;   /* NULL if the process has none of the functions */
    struct found_code *code;     /* by address, and apart */
    size_t code_count;
    struct found_place *functions;
    size_t function_count;
    struct unwound_frame *frames;
    size_t most_frames;
};

static int by_start(const void *a, const void *b)
{
    const struct address_range *x = &((const struct found_code *)a)->range;
    const struct address_range *y = &((const struct found_code *)b)->range;
    return x->start != y->start ? COMPARE(x->start, y->start) : COMPARE(y->end, x->end);
}

/* Where one function is inlined into another, the outer one counts. */
static void copy_code(struct filter *filter, const struct places *places)
{
    AUTO_FREE struct found_code *sorted = xcalloc(places->code_count, sizeof *sorted);
    for (size_t i = 0; i < places->code_count; i++)
        sorted[i] = places->code[i];
    array_sort(sorted, places->code_count, sizeof *sorted, by_start);
    uint64_t end = 0;
    for (struct found_code *code = sorted; code < sorted + places->code_count; code++) {
        code->range.start = MAX(code->range.start, end);
        if (code->range.start < code->range.end) {
            *APPEND(filter->code, filter->code_count) = *code;
            end = code->range.end;
        }
    }
}

struct filter *filter_create(struct layout *layout, const struct code_files *files,
                             const struct places *places, size_t most_frames)
{
    struct filter *filter = xcalloc(1, sizeof *filter);
    if (!places->code_count)
        return filter;
    *filter = (struct filter){layout, unwinder_create(layout, files),
                              .frames = xcalloc(most_frames, sizeof *filter->frames),
                              .most_frames = most_frames};
    copy_code(filter, places);
    for (size_t i = 0; i < places->count; i++)
        if (places->items[i].kind == PLACE_FUNCTION)
            *APPEND(filter->functions, filter->function_count) = places->items[i];
    return filter;
}

void filter_destroy(struct filter *filter)
{
    if (!filter)
        return;
    unwinder_destroy(filter->unwinder);
    free(filter->code);
    free(filter->functions);
    free(filter->frames);
    free(filter);
}

static int address_against_code(const void *key, const void *item)
{
    uint64_t address = *(const uint64_t *)key;
    const struct address_range *range = &((const struct found_code *)item)->range;
    return address < range->start ? -1 : address >= range->end;
}

/* A function that has left by a tail call has no frame, but its caller's instruction names it. */
static const struct found_place *function_called_at(const struct filter *filter,
                                                    const struct unwound_frame *frame)
{
    unsigned char code[DIRECT_CALL_SIZE];
    if (!frame->is_return_address || layout_read_file(filter->layout, frame->address - sizeof code,
                                                      code, sizeof code) != sizeof code)
        return NULL;
    uint64_t target = direct_call_target(code, frame->address);
    for (size_t i = 0; i < filter->function_count; i++)
        if (filter->functions[i].entry == target)
            return &filter->functions[i];
    return NULL;
}

struct filter_match filter_test(struct filter *filter, const struct snapshot *snapshot)
{
    size_t count = filter->unwinder ? unwinder_walk(filter->unwinder, snapshot, filter->frames,
                                                    filter->most_frames)
                                    : 0;
    for (size_t i = count; i-- > 0;) {
        const struct unwound_frame *frame = &filter->frames[i];
        /* A return address can lie just past the code that made the call. */
        uint64_t address = frame->address - frame->is_return_address;
        const struct found_code *code = bsearch(&address, filter->code, filter->code_count,
                                                sizeof *filter->code, address_against_code);
        if (code)
            return (struct filter_match){true, code->sought, i + 1 < count ? frame[1].address : 0};
        const struct found_place *called = function_called_at(filter, frame);
        if (called)
            return (struct filter_match){true, called->sought, frame->address};
    }
    return (struct filter_match){0};
}
