/* The readers of each format, for the files of this folder only. */
#pragma once

#include "profile/profile.h"

struct line {
    const char *text; /* never empty, and without colours, prompts or spaces around it */
    size_t number, indent;
    bool after_prompt;
};

struct import {
    struct profile *profile;
    const char *name;
    const struct line *lines, *first_skipped;
    size_t line_count, skipped;
    bool has_two_counts; /* on each line, so it was not read */
};

/* import.c */
void import_skip(struct import *import, const struct line *line);
/* With its frames and weight, and whatever else is known. */
struct sample *import_add_sample(struct import *import, struct sample sample);

/* These add the samples that they find, which may be none. */
void read_backtraces(struct import *import);
void read_perf_script(struct import *import);
void read_folded(struct import *import);

/* frame_line.c: one frame as GDB or eu-stack prints it, after its "#N". */
struct frame_line {
    const char *function, *file, *module;
    uint64_t address, line;
    struct variable *variables;
    size_t variable_count;
    bool has_arguments, arguments_are_open;
    struct arena arena;
};
/* Leaves the function NULL if the text is not a frame. */
void frame_line_init(struct frame_line *frame, const char *text);
void frame_line_deinit(struct frame_line *frame);
/* The ':' before the line in "FILE:LINE" or "FILE:LINE:COLUMN", or NULL. */
const char *line_number_in(const char *place);
/* Passes over the strings and brackets of a printed value, up to a closing bracket that it did not
 * open, the comma before the next argument, or the end. */
const char *skip_value(const char *at, bool *is_open);
/* The length of the variable's name that the text starts with. */
size_t variable_name_length(const char *text);
