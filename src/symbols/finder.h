/* Finds the places that the user named. GDB is asked once for each file, without a process, and a
 * GDB that is lost is replaced. The libraries are searched only for what the executable lacks. */
#pragma once

#include "base/function_spec.h"
#include "gdb/settings.h"
#include "symbols/advice.h"
#include "symbols/extents.h"
#include "symbols/layout.h"

enum place_kind {
    PLACE_FUNCTION,
    PLACE_INLINED,
    PLACE_POINT, /* a line or a probe */
};

/* In one process, by its addresses. Zeroed, there are none. */
struct places {
    struct found_place {
        size_t sought; /* its index among the specs */
        enum place_kind kind;
        uint64_t entry, body; /* a function's arguments have their names only at the second */
        uint64_t semaphore;
        bool is_later_part; /* of an inlined copy, and so no place for a region to begin */
    } * items;
    size_t count;
    struct found_code {
        struct address_range range;
        size_t sought;
        bool is_inlined;
    } * code; /* of the functions and their inlined copies; unknown without a layout's files */
    size_t code_count;
    bool are_final;    /* all are in the executable, so no library can add to them */
    bool are_exported; /* by the one file that they are in */
};
void places_deinit(struct places *places);

struct finder_options {
    const struct function_spec *specs;
    size_t count;
    const struct gdb_settings *gdb_settings;
    struct gdb_progress progress;
};

struct finder;

/* Takes over `gdb`, or with `controls_program` borrows it. The options' pointers and the files must
 * outlive the finder. */
struct finder *finder_create(struct finder_options options, struct code_files *files,
                             struct gdb *gdb, bool controls_program);
void finder_destroy(struct finder *finder);

struct places finder_search(struct finder *finder, struct layout *layout);
/* Where the program has one of the runtime's functions, which may be in several modules. The caller
 * frees the addresses. */
uint64_t *finder_runtime_entries(struct finder *finder, const struct layout *layout,
                                 enum runtime_symbol symbol, size_t *count);

/* In any search so far. */
bool finder_has_found(const struct finder *finder, size_t sought);
/* The first that has not been, or SIZE_MAX. */
size_t finder_first_unknown(const struct finder *finder);
/* The names that frames have in those functions, which may be aliases; NULL past the last. */
const char *finder_frame_name(const struct finder *finder, size_t sought, size_t index);
/* Why it has not been found, by the latest search, or by any of the last few executables. */
struct advice finder_advise(struct finder *finder, size_t sought, bool among_all);
/* Whether any search so far had an executable to look in. */
bool finder_has_seen_program(const struct finder *finder);
/* Whether a function has inlined copies, or lacks the debug info that would tell. */
bool finder_may_be_inlined(const struct finder *finder);
/* Why a GDB was lost, or NULL if none was. */
const char *finder_loss(const struct finder *finder);
