/* What changed from one profile to another (docs/method.md). */
#pragma once

#include "analysis/estimate.h"
#include "analysis/tally.h"

enum side { BEFORE, AFTER };

/* A line, function or wait. A side that never saw it has no row. */
struct change {
    const struct row *rows[2];
    uint64_t seen[2];
    double cost[2]; /* seconds for each call or run; shares, if a side has no times */
    double p_value;
    bool significant, in_scope, is_mine;
    bool is_predicted; /* among the lines that the prediction is for */
};

struct changes {
    struct change *items; /* the largest first */
    size_t count;
    struct tally tallies[2];
};

struct diff {
    const struct selection *sides[2];
    const char *per; /* "call", "run", or NULL if a side has no times */
    uint64_t units[2];
    struct change whole;
    double speedup, low, high; /* negative if unknown */
    struct estimate
        predicted; /* of the lines that shrank, in the first profile; `of` is 0 if none did */
    struct changes functions, lines, waits, blockers;
    char **warnings;
    size_t warning_count;
};

/* The selections must outlive it. */
void diff_init(struct diff *diff, const struct selection *before, const struct selection *after);
/* For two groups of one profile's calls, each with its times; or with NULL, by their shares. */
void diff_init_within(struct diff *diff, const struct selection sides[2],
                      const struct histogram *times);
void diff_deinit(struct diff *diff);

/* prediction.c: a step of diff_init. */
void diff_predict(struct diff *diff);

/* The later one, if there are two. */
const struct row *change_row(const struct change *change) __attribute__((returns_nonnull));
