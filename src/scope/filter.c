#include "scope/filter.h"

#include <stdlib.h>
#include <sys/param.h>

struct filter {
    struct found_code *code; /* by address, and apart */
    size_t code_count;
    struct found_place *functions;
    size_t function_count;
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

struct filter *filter_create(const struct places *places)
{
    struct filter *filter = xcalloc(1, sizeof *filter);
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
    free(filter->code);
    free(filter->functions);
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
                                                    const struct capture *capture,
                                                    const struct unwound_frame *frame)
{
    unsigned char code[LONGEST_DIRECT_CALL];
    if (!frame->is_return_address || layout_read_file(capture->layout, frame->address - sizeof code,
                                                      code, sizeof code) != sizeof code)
        return NULL;
    uint64_t target = capture->snapshot->arch->direct_call_target(code, frame->address);
    for (size_t i = 0; i < filter->function_count; i++)
        if (filter->functions[i].entry == target)
            return &filter->functions[i];
    return NULL;
}

static const struct found_code *code_at(const struct filter *filter, uint64_t address)
{
    return bsearch(&address, filter->code, filter->code_count, sizeof *filter->code,
                   address_against_code);
}

static bool stack_points_into_code(const struct filter *filter, const struct capture *capture)
{
    const struct snapshot *snapshot = capture->snapshot;
    uint64_t last_sp = capture->walk.frames[capture->walk.count - 1].sp;
    for (uint64_t at = last_sp, word; snapshot_read_word(snapshot, at, &word);
         at += snapshot->arch->word_size)
        if (code_at(filter, word - 1))
            return true;
    return snapshot_may_lack_stack(snapshot, last_sp);
}

struct filter_match filter_test(const struct filter *filter, const struct capture *capture)
{
    const struct walk *walk = &capture->walk;
    struct filter_match match = {0};
    for (size_t i = filter->code_count ? walk->count : 0; i-- > 0;) {
        const struct unwound_frame *frame = &walk->frames[i];
        const struct found_code *code = code_at(filter, frame_place(frame));
        const struct found_place *called = function_called_at(filter, capture, frame);
        bool has_caller = i + 1 < walk->count;
        if (!match.is_in_scope && code)
            match = (struct filter_match){true, code->sought, has_caller ? frame[1].address : 0,
                                          .is_within_inlined = code->is_inlined};
        else if (!match.is_in_scope && called)
            match = (struct filter_match){true, called->sought, frame->address};
        if (code && !code->is_inlined) {
            match.caller = has_caller ? i + 1 : 0;
            return match;
        }
        if (called && i) {
            match.caller = i;
            match.has_left_frame = !code_at(filter, frame_place(frame - 1));
            return match;
        }
    }
    match.is_in_doubt = filter->code_count && !match.is_in_scope && walk->is_cut &&
                        (walk->lacks_other_stack || stack_points_into_code(filter, capture));
    return match;
}
