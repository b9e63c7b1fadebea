/* Why a place was not found, and what the user can do about it. */
#pragma once

#include "base/function_spec.h"
#include "symbols/layout.h"

struct advice {
    /* The later ones are the more telling. */
    enum {
        ADVICE_NONE,
        ADVICE_GENERAL,
        ADVICE_STRIPPED,
        ADVICE_OTHER_FILE,
        ADVICE_SIMILAR_NAME
    } kind;
    char *text; /* for the caller to free; NULL with ADVICE_NONE */
};

/* GDB has read the layout's executable. */
struct advice advice_for(struct gdb *gdb, const struct layout *layout,
                         const struct function_spec *spec);
