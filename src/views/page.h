/* Where a view writes. All text that passes through here is made safe for a terminal. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "base/text.h"

enum style { PLAIN, BOLD, DIM, ALERT };

struct page {
    FILE *stream;
    int width; /* 80 to 120 */
    bool colour;
};

/* Takes the width from the terminal or COLUMNS. */
struct page page_on(FILE *stream);

/* One line, cut to the width. */
void page_line(const struct page *page, enum style style, const char *format, ...) PRINTF(3, 4);
/* Broken at spaces, with the lines after the first indented by `hang`. */
void page_wrap(const struct page *page, enum style style, int hang, const char *format, ...)
    PRINTF(4, 5);
void page_gap(const struct page *page);

/* A page whose lines are held back, to be counted. It must not move until it is ended. */
struct draft {
    struct page page;
    char *text;
    size_t length;
};
void draft_init(struct draft *draft, const struct page *like);
size_t draft_lines(struct draft *draft);
void draft_print(struct draft *draft, const struct page *page);
void draft_deinit(struct draft *draft);
#define AUTO_DRAFT __attribute__((cleanup(draft_deinit)))

/* Adds text that is cut, or padded, to exactly `width` columns. */
void add_column(struct text *line, const char *text, int width);
