/* Counts things across samples. A sample counts once for each thing, however often it has it. */
#pragma once

#include "analysis/selection.h"

struct row {
    uint64_t seen, waiting, self, self_waiting;
    /* Where it was first seen. */
    const struct sample *sample;
    const struct place *place;
    size_t depth; /* from the outermost frame, to order rows that tie */
    size_t number;
    const struct sample *last_counted;
    bool in_scope; /* and not only among the callers of the function in scope */
};

/* Zeroed, it is empty. */
struct tally {
    struct row *rows;
    size_t count;
    struct map keys;
};

/* Counts the sample for the thing that the key's bytes name. The row is valid until the next call.
 */
struct row *tally_count(struct tally *tally, const struct sample *sample, const void *key,
                        size_t size);
/* Most seen first. Ends the counting. */
void tally_sort(struct tally *tally);
void tally_deinit(struct tally *tally);

/* These fill an empty tally, and sort it. Frames without a line are not among the lines. */
void tally_functions(struct tally *tally, const struct selection *selection);
void tally_lines(struct tally *tally, const struct selection *selection);
/* The lines of every step of the blockers' stacks. The first also has the functions without lines.
 */
void tally_blockers(struct tally *tally, const struct selection *selection);
void tally_blocker_lines(struct tally *tally, const struct selection *selection);
/* Modules that have frames without a name, or, if they are the user's, without a line. */
void tally_missing_symbols(struct tally *tally, const struct selection *selection);
/* A row of these three is told by its sample. */
void tally_waits(struct tally *tally, const struct selection *selection);
void tally_threads(struct tally *tally, const struct selection *selection);
void tally_labels(struct tally *tally, const struct selection *selection);
