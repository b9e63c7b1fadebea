/* The engine and the GDBs that a recording needs, as its options choose them. */
#pragma once

#include "capture/reader.h"
#include "record/options.h"
#include "symbols/finder.h"

struct toolkit {
    struct engine *engine;
    struct code_files *files;
    struct finder *finder;
    struct reader *reader;
    bool may_hold_for_symbols;
};

/* Refuses an option that the engine cannot honour. The toolkit must then stay in place, and is to
 * be deinited even after a failure. */
bool toolkit_init(struct toolkit *toolkit, const struct record_options *options,
                  struct error *error);
void toolkit_deinit(struct toolkit *toolkit);
