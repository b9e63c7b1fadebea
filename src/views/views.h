/* The text views. The batch report is a fixed list of them, and the review calls them one by one.
 */
#pragma once

#include "analysis/diff.h"
#include "hints/prompts.h"
#include "views/page.h"

#define ALL_ROWS SIZE_MAX

enum { SAMPLES_SHOWN = 3 };

/* report.c. The first `warnings_told` warnings are left out. `next` is a command to suggest. */
struct report_options {
    const struct prompts *prompts;
    size_t samples_shown, warnings_told;
    const char *next;
};
void view_report(const struct page *page, const struct selection *selection,
                 struct report_options options);
void view_first_screen(const struct page *page, const struct selection *selection,
                       const struct prompts *prompts, size_t warnings_told);

/* summary.c */
void view_summary(const struct page *page, const struct selection *selection);
/* These two begin with a gap, and print nothing if they have nothing to say. */
void view_conclusion(const struct page *page, const struct selection *selection);
void view_advice(const struct page *page, const struct selection *selection, size_t first_warning);
void view_warnings(const struct page *page, const struct profile *profile, size_t first,
                   bool with_advice);
void view_estimate(const struct page *page, struct estimate estimate, bool with_speedup);

/* where.c: the call tree in about so many rows; only its heavy branches, or the light ones too.
 * The first leaves out its lightest branches if it then takes no more than `room` lines. */
void view_where(const struct page *page, const struct selection *selection, size_t rows,
                size_t room);
void view_tree(const struct page *page, const struct selection *selection, size_t rows);

/* The heavy branches, as rows of a table that has begun. */
struct table;
void view_branches(const struct table *table, const struct selection *selection, size_t rows);

/* blockers.c. The first prints nothing unless there is one. The second begins with a gap, and fails
 * if no blocker has a share worth its row. */
void view_deadlock(const struct page *page, const struct selection *selection);
bool view_blockers(const struct page *page, const struct selection *selection, size_t groups,
                   size_t rows);
/* "thread worker holds cache_lock", and the like. */
void add_blocker(struct text *text, const struct sample *waiter, bool with_ids);

/* ranks.c. With `self`, only innermost frames count. */
void view_lines(const struct page *page, const struct selection *selection, bool self, size_t rows);
void view_functions(const struct page *page, const struct selection *selection, bool self,
                    size_t rows);

/* causes.c */
void view_waits(const struct page *page, const struct selection *selection, size_t rows);
/* The same, or by system call if those rows would hold under half of the waiting. */
void view_main_waits(const struct page *page, const struct selection *selection, size_t rows);
/* `name` is that of a variable or function, or NULL. */
void view_values(const struct page *page, const struct selection *selection, const char *name,
                 size_t rows);
/* These two begin with a gap, and print nothing if they have nothing to say. */
void view_telling_values(const struct page *page, const struct selection *selection, size_t rows);
bool view_hints(const struct page *page, const struct selection *selection,
                const struct prompts *prompts, size_t most);
/* A long path loses its start, to fit about `width`. */
void add_wait(struct text *text, const struct sample *sample, int width);

/* code.c. `name` is a function, a file or FILE:LINE; false if no sampled code has it. */
bool view_butterfly(const struct page *page, const struct selection *selection, const char *name);
bool view_source(const struct page *page, const struct selection *selection, const char *name);
bool view_instructions(const struct page *page, const struct selection *selection,
                       const char *name);

/* Of --each. There must be samples. */
void view_output_lines(const struct page *page, const struct selection *selection, size_t rows);

/* groups.c */
void view_threads(const struct page *page, const struct selection *selection, size_t rows);
void view_idle_threads(const struct page *page, const struct selection *selection, size_t rows);
void view_labels(const struct page *page, const struct selection *selection, size_t rows);
void view_stacks(const struct page *page, const struct selection *selection, size_t rows);
void view_tags(const struct page *page, const struct selection *selection);

/* processes.c */
void view_processes(const struct page *page, const struct selection *selection, size_t rows);
bool has_several_processes(const struct selection *selection);

/* diff.c */
void view_diff(const struct page *page, const struct diff *diff);
/* The tables of the significant changes. Returns how many there are. */
struct change_words {
    const char *title, *sides[2], *difference, *rest;
};
size_t view_changes(const struct page *page, const struct diff *diff,
                    const struct change_words *words);

/* tail.c. The first prints nothing unless the tail is long; the second fails if there is none. */
void view_long_tail(const struct page *page, const struct selection *selection);
bool view_slow_calls(const struct page *page, const struct selection *selection);

/* calls.c */
void view_call_times(const struct page *page, const struct selection *selection);
/* Begins with a gap, and prints nothing if no call was timed. */
void view_slowest_calls(const struct page *page, const struct selection *selection, size_t rows);
/* False if it has no samples, and is not among the slowest. */
bool view_call(const struct page *page, const struct selection *selection, uint64_t number);
void add_call_time(struct text *text, const struct sample *sample);

/* usage.c */
void view_usage(const struct page *page, const struct profile *profile);

/* sample.c */
enum sample_detail {
    SAMPLE_BRIEF, /* values in the user's own frames; the other frames as chains of names */
    SAMPLE_FRAMES,
    SAMPLE_FULL, /* with the values that are noise */
};
void view_sample(const struct page *page, const struct selection *selection,
                 const struct sample *sample, enum sample_detail detail);
/* The same without the heading. */
void view_stack(const struct page *page, const struct selection *selection,
                const struct sample *sample, enum sample_detail detail);
void view_sample_list(const struct page *page, const struct selection *selection,
                      const struct sample *current);

/* frame.c */
void view_frame(const struct page *page, const struct profile *profile, const struct sample *sample,
                size_t level);
void view_locals(const struct page *page, const struct frame *frame, int indent);
/* With its tabs expanded. */
void add_source_text(struct text *line, const char *source);
