/* Which values say something, and which repeat. */
#pragma once

#include "analysis/tally.h"

/* Optimised-out values, bare pointers, @entry twins, __func__ and the like. */
bool variable_is_noise(const struct frame *frame, const struct variable *variable);

/* With each number within quotes as #, so that like strings fall together. The caller frees it. */
char *value_masked(const char *value);

struct repeated_value {
    const char *name, *function; /* a watch has no function */
    const char *value;           /* masked */
    const char *detail;          /* of a command's line: the indented one after it, or NULL */
    const char *first;           /* as it was first seen */
    uint64_t seen;
    bool is_mine, is_text;
    bool is_output, is_detail; /* a line of a command's; one that is another's detail */
    bool is_argument;
    bool never_changes; /* nearly every sample has it, with its numbers too */
    bool is_outermost;  /* of the function in scope itself */
};

struct repeated_values {
    struct repeated_value *items; /* most seen first */
    size_t count;
    struct map texts;
};

/* Those in scope that were seen twice or more. */
void repeated_values_init(struct repeated_values *values, const struct selection *selection);
/* Leaves the few that say the most, best first. */
enum value_kinds { OF_VARIABLES = 1, OF_COMMANDS = 2 };
void repeated_values_keep_telling(struct repeated_values *values, unsigned kinds, uint64_t n,
                                  size_t most);
void repeated_values_deinit(struct repeated_values *values);

bool sample_has_value(const struct sample *sample, const struct repeated_value *value);
/* The same, but a number or a local buffer counts only on a line that names it. The first may have
 * nothing to do with that line, and the second may hold what an earlier line left. */
bool sample_uses_value(const struct profile *profile, const struct sample *sample,
                       const struct repeated_value *value);
