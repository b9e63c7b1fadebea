/* The processes behind a profile: children, ranks, or the files that were merged. Looped runs of
 * one command count as one. */
#pragma once

#include "analysis/tally.h"

/* A row is told by its sample. */
void tally_processes(struct tally *tally, const struct selection *selection);
/* Such as "rank 2 on node7" or "postgres: checkpointer 812". The caller frees it. */
char *process_label(const struct profile *profile, const struct sample *sample);

/* The function in which one process spends surely more time than the others do. */
struct oddity {
    const struct row *process;
    const struct place *place;
    uint64_t seen;
    double others; /* their mean */
    double score;
    size_t depth;
    bool is_mine;
};

/* At most one for each process, the oddest first. The caller frees the array. */
struct oddity *find_oddities(const struct tally *processes, const struct selection *selection,
                             size_t *count);
