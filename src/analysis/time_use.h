/* How the time in scope divides by what the scheduler knows, and what follows from that. */
#pragma once

#include "analysis/selection.h"

/* Fractions. The first three add up to 1, and `kernel` is a part of `running`. */
struct time_use {
    double running, ready, waiting, kernel;
};

/* Fails if the profile does not say. */
bool time_use_of(const struct selection *selection, struct time_use *use);
/* "Waiting 97%, running 2%, ready without a CPU 1%.", or NULL. The caller frees both of these. */
char *describe_time_use(const struct selection *selection);
/* Sentences on time that is not the code's, or NULL if there is little. */
char *explain_time_use(const struct selection *selection);
