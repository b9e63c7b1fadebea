/* The main finding of a selection, in plain sentences. */
#pragma once

#include "analysis/selection.h"

enum { MOST_SENTENCES = 3 };

struct conclusion {
    char *sentences[MOST_SENTENCES];
    size_t count; /* 0 only without samples */
};

void conclusion_init(struct conclusion *conclusion, const struct selection *selection);
void conclusion_deinit(struct conclusion *conclusion);
