/* A selection's labels, in their groups. */
#pragma once

#include "analysis/selection.h"

struct label_row {
    char *name;                      /* with its numbers masked */
    const char *only_label;          /* NULL if it has several */
    const struct label_group *calls; /* of the whole profile; NULL if none was timed */
    uint64_t seen;
    double seconds; /* the measured time of its calls, or 0 */
};

struct label_rows {
    struct label_row *items; /* most seen first */
    size_t count;
};

/* Unless the selection is narrowed, they include the groups that no sample landed in. */
void label_rows_init(struct label_rows *rows, const struct selection *selection);
void label_rows_deinit(struct label_rows *rows);
