/* The rows that most views are made of: a label, and then its estimate. */
#pragma once

#include "analysis/estimate.h"
#include "analysis/selection.h"
#include "base/duration.h"
#include "views/page.h"

struct table {
    const struct page *page;
    const struct selection *selection;
    int label_width, seen_width, share_width;
    bool has_times;
};

/* Prints the heading. */
struct table table_begin(const struct page *page, const struct selection *selection,
                         const char *title);
/* On a narrow page, it gives up the seconds to leave room for the indents. */
struct table table_begin_indented(const struct page *page, const struct selection *selection,
                                  const char *title);
void table_row(const struct table *table, enum style style, const char *label, uint64_t seen,
               uint64_t waiting);
/* The same, but a label that does not fit has a line of its own. */
void table_long_row(const struct table *table, enum style style, const char *label, uint64_t seen,
                    uint64_t waiting);
/* For a thing that was looked for in only `of` of the samples. */
void table_row_of_part(const struct table *table, const char *label, uint64_t seen, uint64_t of);

/* For long labels: the figures come first, and are fewer. */
struct table table_begin_wide(const struct page *page, const struct selection *selection,
                              const char *title);
void table_wide_row(const struct table *table, const char *label, uint64_t seen);

/* Says how many rows were left out, if any were. */
void table_end(const struct table *table, size_t shown, size_t total, const char *command);

/* "50% (19-81)" and "2x (1.2-5.3)". */
struct short_text format_share(struct estimate estimate);
struct short_text format_speedup(struct estimate estimate);

/* "shop.c:57", or the module's name if there is no line. */
void add_location(struct text *text, const struct place *place);
void add_function(struct text *text, const struct place *place, int width);
/* The location, the function unless it goes without saying, and as much of the source as fits. */
void add_place(struct text *text, const struct profile *profile, const struct place *place,
               bool with_function, int width);
