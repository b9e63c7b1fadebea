/* The text views. The batch report is a fixed list of them, and the review calls them one by one.
 */
#pragma once

#include "analysis/selection.h"
#include "views/page.h"

#define ALL_ROWS SIZE_MAX

/* report.c. The first `warnings_told` warnings are left out. `next` is a command to suggest. */
struct report_options {
    size_t samples_shown, warnings_told;
    const char *next;
};
void view_report(const struct page *page, const struct selection *selection,
                 struct report_options options);

/* summary.c */
void view_summary(const struct page *page, const struct selection *selection);
void view_warnings(const struct page *page, const struct profile *profile, size_t first);
void view_estimate(const struct page *page, uint64_t seen, uint64_t of);

/* where.c: the heavy branches of the call tree, in about `rows` rows. */
void view_where(const struct page *page, const struct selection *selection, size_t rows);

/* ranks.c */
void view_lines(const struct page *page, const struct selection *selection, size_t rows);
void view_functions(const struct page *page, const struct selection *selection, size_t rows);
void view_idle_threads(const struct page *page, const struct profile *profile, size_t rows);

/* sample.c */
enum sample_detail {
    SAMPLE_BRIEF, /* values in the user's own frames; the other frames as chains of names */
    SAMPLE_FRAMES,
    SAMPLE_FULL, /* with the values that are noise */
};
void view_sample(const struct page *page, const struct profile *profile,
                 const struct sample *sample, enum sample_detail detail);
void view_sample_list(const struct page *page, const struct profile *profile,
                      const struct sample *const samples[], size_t count,
                      const struct sample *current);

/* frame.c */
void view_frame(const struct page *page, const struct profile *profile, const struct sample *sample,
                size_t level);
void view_locals(const struct page *page, const struct frame *frame, int indent);
/* With its tabs expanded. */
void add_source_text(struct text *line, const char *source);
