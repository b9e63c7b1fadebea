/* Chooses the frames whose values are decoded. Pretty-printers can take milliseconds over a frame,
 * as CPython's do. So the user's own frames are always read, and the others, from the innermost
 * out, for as long as the time lasts that each stack brings with it. */
#pragma once

#include "capture/matcher.h"

struct value_budget {
    const struct capture_options *options;
    struct matcher matcher;
    struct map present_sources, absent_sources;
    double seconds_left, seconds_spent;
    size_t frames_read;
};

void value_budget_init(struct value_budget *budget, const struct capture_options *options);
void value_budget_deinit(struct value_budget *budget);

void value_budget_add_stack(struct value_budget *budget);

struct value_choice {
    size_t own, others, left_out;
};
/* Has the frames that are left out want no values. */
struct value_choice value_budget_choose(struct value_budget *budget, const struct layout *layout,
                                        struct gdb_stack *stack);
void value_budget_spend(struct value_budget *budget, struct value_choice choice, double seconds);
