/* Frames and values, from a stopped thread or, with thread 0, from the open snapshot of one. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"
#include "gdb/gdb.h"

struct gdb_variable {
    const char *name, *value;
    bool argument;
};

/* What GDB prints for a variable that has no value; we use it for those that it would get wrong. */
#define GDB_ABSENT "<optimized out>"

enum gdb_values { GDB_ALL_VALUES, GDB_SIMPLE_VALUES, GDB_NO_VALUES };

struct gdb_frame {
    uint64_t address;
    const char *function, *file, *instruction; /* NULL if unknown */
    unsigned line;
    bool is_generated; /* at run time, and so in no file */
    enum gdb_values wanted;
    struct gdb_variable *variables;
    size_t variable_count;
};

/* Owns all that it points to. Zeroed, it is empty. */
struct gdb_stack {
    struct gdb_frame *frames; /* innermost first */
    size_t count;
    bool truncated;
    struct arena arena;
};
void gdb_stack_deinit(struct gdb_stack *stack);
/* Leaves `callers` empty. */
void gdb_stack_append(struct gdb_stack *stack, struct gdb_stack *callers);

/* Bounds what GDB prints, and keeps it from calling into the program. */
void gdb_prepare_for_values(struct gdb *gdb);
/* Runs one of the user's commands. */
bool gdb_run_command(struct gdb *gdb, const char *command);

/* Replaces the stack. Where unwinding fails, it has the frames up to there. */
bool gdb_read_frames(struct gdb *gdb, int thread, size_t most, struct gdb_stack *stack);
/* Reads what each frame wants. If GDB stops answering, returns the frame that it was reading. */
struct gdb_frame *gdb_read_variables(struct gdb *gdb, int thread, struct gdb_stack *stack);

/* Cannot write memory. The value is valid until the next request; NULL on an error. */
const char *gdb_evaluate(struct gdb *gdb, int thread, size_t frame, const char *expression);

/* The same for one of the user's commands, and what it prints. */
const char *gdb_run_in_thread(struct gdb *gdb, int thread, const char *command);

/* Sets $PREFIX1, $PREFIX2... for the expressions that follow. */
void gdb_set_numbered_variables(struct gdb *gdb, const char *prefix, const uint64_t values[],
                                size_t count);

enum gdb_truth { GDB_FALSE, GDB_TRUE, GDB_UNDECIDED };
enum gdb_truth gdb_test(struct gdb *gdb, int thread, size_t frame, const char *condition);

/* Selects the first snapshot in a file of GDB's trace format. */
bool gdb_open_snapshot(struct gdb *gdb, const char *path);
