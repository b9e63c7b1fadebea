/* Calls: their times, the slowest of them, and one call's samples. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "analysis/timed_calls.h"
#include "base/escape.h"
#include "views/table.h"
#include "views/views.h"

enum { MOST_BARS = 16, BAR_WIDTH = 30, TIME_WIDTH = 9, LEAST_LABEL_WIDTH = 5 };

static void view_times(const struct page *page, const char *title, const struct histogram *times)
{
    if (!times->count) {
        page_wrap(page, PLAIN, 0,
                  "There are no call times. They need -f, and a call that is followed from its "
                  "start to its end.");
        return;
    }
    /* Steps of equal ratio, and no finer than the times are known. */
    double shortest = fmax(times->bins->total / times->bins->count, 1e-6);
    double span = log(fmax(times->max, shortest) / shortest),
           step = fmax(span / (MOST_BARS - 0.01), log(1.1));
    struct histogram_bin bars[MOST_BARS] = {0};
    size_t bar_count = (size_t)(span / step) + 1;
    uint64_t tallest = 0;
    for (const struct histogram_bin *bin = times->bins; bin < times->bins + times->bin_count;
         bin++) {
        struct histogram_bin *bar = &bars[(size_t)fmin(
            log(fmax(bin->total / bin->count, shortest) / shortest) / step, bar_count - 1.0)];
        bar->count += bin->count;
        bar->total += bin->total;
        tallest = bar->count > tallest ? bar->count : tallest;
    }
    page_wrap(page, BOLD, 2, "%s: %" PRIu64 " took %s; mean %s, median %s, p99 %s, max %s", title,
              times->count, format_duration(times->total).text,
              format_duration(times->total / times->count).text,
              format_duration(histogram_quantile(times, 0.5)).text,
              format_duration(histogram_quantile(times, 0.99)).text,
              format_duration(times->max).text);
    page_line(page, BOLD, "%8s %9s %8s", "from", "calls", "of time");
    for (size_t i = 0; i < bar_count; i++) {
        char bar[BAR_WIDTH + 1] = "";
        memset(bar, '#', (size_t)ceil((double)bars[i].count * BAR_WIDTH / tallest));
        page_line(page, PLAIN, "%8s %9" PRIu64 " %7.0f%%  %s",
                  format_duration(shortest * exp(i * step)).text, bars[i].count,
                  times->total ? 100 * bars[i].total / times->total : 0, bar);
    }
}

void view_call_times(const struct page *page, const struct selection *selection)
{
    const struct scope *scope = &selection->profile->scope;
    struct histogram times = selection_call_times(selection);
    AUTO_FREE char *following = describe_following(scope);
    if (following && scope->following != FOLLOWS_ALL)
        page_wrap(page, PLAIN, 0, "%s", following);
    view_times(page,
               selection->n != selection->whole_n ? "CALLS THAT THESE SAMPLES ARE IN"
               : scope->has_every_call            ? "CALLS"
                                                  : "CALLS THAT WERE TIMED",
               &times);
    histogram_deinit(&times);
}

void add_call_time(struct text *text, const struct sample *sample)
{
    text_printf(text, "%s%s", sample->call_is_partial ? "at least " : "",
                format_duration(sample->call_seconds).text);
}

/* The innermost line of the user's own, and what that waits for or has called. */
static void add_activity(struct text *text, const struct selection *selection,
                         const struct sample *sample, int width)
{
    if (!sample->frame_count)
        return;
    size_t level = telling_level(selection, sample);
    add_function(text, sample->frames[level].place, width / 2);
    if (sample->frames[level].place->file) {
        text_add_char(text, ' ');
        add_location(text, sample->frames[level].place);
    }
    if (sample->syscall) {
        text_add_string(text, ", in ");
        add_wait(text, sample, width / 2);
    } else if (level) {
        text_add_string(text, ", in ");
        add_function(text, sample->frames->place, width / 2);
    }
}

struct call_columns {
    int number, time, thread, label;
};

static struct call_columns measure_calls(const struct page *page, const struct timed_call *calls,
                                         size_t count)
{
    struct call_columns widths = {(int)strlen("call"), (int)strlen("100 ms"),
                                  (int)strlen("thread")};
    for (const struct timed_call *call = calls; call < calls + count; call++) {
        const struct sample *stack = call->stack;
        widths.number = (int)fmax(widths.number, snprintf(NULL, 0, "%" PRIu64, stack->call));
        widths.thread = (int)fmax(widths.thread, snprintf(NULL, 0, "%d", stack->tid));
        if (stack->call_is_partial)
            widths.time = (int)strlen("at least 100 ms");
        if (stack->label)
            widths.label =
                (int)fmin(fmax(fmax(widths.label, LEAST_LABEL_WIDTH), text_width(stack->label)),
                          page->width / 3.0);
    }
    return widths;
}

static void put_call_row(const struct page *page, enum style style, struct call_columns widths,
                         const char *const cells[])
{
    AUTO_TEXT struct text label = {0};
    if (widths.label) {
        add_column(&label, cells[5], widths.label);
        text_add_string(&label, "  ");
    }
    page_line(page, style, "%*s  %*s  %6s  %*s  %4s  %s%s", widths.number + 2, cells[0],
              widths.time, cells[1], cells[2], widths.thread, cells[3], cells[4],
              text_string(&label), cells[6]);
}

void view_slowest_calls(const struct page *page, const struct selection *selection, size_t rows)
{
    size_t count;
    AUTO_FREE struct timed_call *calls = timed_calls_of(selection, &count);
    if (!count)
        return;
    /* Beyond those that the recording kept, a list would have gaps where no sample landed. */
    bool is_whole = selection->n == selection->whole_n && selection->profile->slowest_count;
    count = is_whole && count > selection->profile->slowest_count
                ? selection->profile->slowest_count
                : count;
    count = count < rows ? count : rows;
    struct call_columns widths = measure_calls(page, calls, count);
    page_gap(page);
    page_line(page, BOLD, "SLOWEST CALLS%s",
              !is_whole                                  ? ", of those that were sampled"
              : selection->profile->scope.has_every_call ? ""
                                                         : ", of those that were timed");
    put_call_row(page, BOLD, widths,
                 (const char *[]){"call", "took", "began", "thread", "seen", "label", "mostly"});
    for (const struct timed_call *call = calls; call < calls + count; call++) {
        AUTO_TEXT struct text time = {0};
        AUTO_TEXT struct text mostly = {0};
        AUTO_FREE char *number = xasprintf("%" PRIu64, call->stack->call),
                       *thread = xasprintf("%d", call->stack->tid),
                       *seen = xasprintf("%" PRIu64, call->seen);
        add_call_time(&time, call->stack);
        add_activity(&mostly, selection, call->stack, page->width / 2);
        put_call_row(page, PLAIN, widths,
                     (const char *[]){number, text_string(&time),
                                      call->began < 0 ? "-" : format_duration(call->began).text,
                                      thread, seen, call->stack->label ? call->stack->label : "",
                                      text_string(&mostly)});
    }
}

static int earliest_first(const void *a, const void *b)
{
    const struct sample *x = *(const struct sample *const *)a,
                        *y = *(const struct sample *const *)b;
    return x->seconds != y->seconds ? COMPARE(x->seconds, y->seconds) : COMPARE(x->id, y->id);
}

/* From the user's innermost line outward, and in the wait. */
static bool are_alike(const struct selection *selection, const struct sample *a,
                      const struct sample *b)
{
    size_t level = telling_level(selection, a), other = telling_level(selection, b);
    if (a->syscall != b->syscall || a->target != b->target ||
        a->frames_in_scope - level != b->frames_in_scope - other)
        return false;
    for (size_t i = 0; level + i < a->frames_in_scope; i++) {
        const struct place *x = a->frames[level + i].place, *y = b->frames[other + i].place;
        /* A loop's samples fall on its lines by turns. */
        if (x->function != y->function || (level + i && x->line != y->line))
            return false;
    }
    return true;
}

static void view_course(const struct page *page, const struct selection *selection,
                        const struct sample *const samples[], size_t count, double began)
{
    page_line(page, BOLD, "%*s  %4s  %6s  %s", TIME_WIDTH, began < 0 ? "at" : "after", "seen",
              "sample", "doing");
    for (size_t first = 0, end; first < count; first = end) {
        uint64_t seen = 0;
        for (end = first; end < count && are_alike(selection, samples[first], samples[end]); end++)
            seen += samples[end]->weight;
        AUTO_TEXT struct text doing = {0};
        add_activity(&doing, selection, samples[first], page->width / 2);
        page_line(page, PLAIN, "%*s  %4" PRIu64 "  %6u  %s", TIME_WIDTH,
                  format_duration(fmax(0, samples[first]->seconds - fmax(0, began))).text, seen,
                  samples[first]->id, text_string(&doing));
    }
}

static void view_call_heading(const struct page *page, const struct profile *profile,
                              const struct timed_call *call)
{
    const struct sample *stack = call->stack;
    AUTO_TEXT struct text text = {0};
    text_printf(&text, "CALL %" PRIu64 " took ", stack->call);
    add_call_time(&text, stack);
    if (call->began >= 0)
        text_printf(&text, ", from %s", format_duration(call->began).text);
    if (profile->run_count > 1 && stack->run)
        text_printf(&text, " in run %u", stack->run);
    text_printf(&text, ", thread %s%s%d", stack->thread ? stack->thread : "",
                stack->thread ? " " : "", stack->tid);
    if (stack->label)
        text_printf(&text, ", label %s", stack->label);
    page_wrap(page, BOLD, 2, "%s", text_string(&text));
}

bool view_call(const struct page *page, const struct selection *selection, uint64_t number)
{
    size_t call_count, count = 0;
    AUTO_FREE struct timed_call *calls = timed_calls_of(selection, &call_count);
    const struct timed_call *call = calls;
    while (call < calls + call_count && call->stack->call != number)
        call++;
    if (call == calls + call_count)
        return false;
    AUTO_FREE const struct sample **samples = NULL;
    for (size_t i = 0; i < selection->count; i++)
        if (selection->samples[i]->call == number)
            *APPEND(samples, count) = selection->samples[i];
    array_sort(samples, count, sizeof *samples, earliest_first);
    view_call_heading(page, selection->profile, call);
    if (count)
        view_course(page, selection, samples, count, call->began);
    else
        page_wrap(page, PLAIN, 0, "None of the samples is of this call; a larger -n keeps more.");
    if (call->stack->frame_count) {
        page_line(page, BOLD, "It was mostly here:");
        view_stack(page, selection, call->stack, SAMPLE_BRIEF);
    }
    return true;
}
