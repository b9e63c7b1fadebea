/* An expression that GDB has compiled for one place in the code, as it does for tracepoints. We run
 * it in microseconds, where GDB takes most of a millisecond. */
#pragma once

#include <stdint.h>

#include "gdb/gdb.h"

/* Zeroed, it is empty, and fails to run. */
struct bytecode {
    struct bytecode_step *steps;
    size_t count;
};

/* How GDB prints the value of an expression. */
struct value_type {
    enum {
        TYPE_OTHER,
        TYPE_SIGNED,
        TYPE_UNSIGNED,
        TYPE_NAMED,  /* an enum, a bool or a char, whose text depends on the value alone */
        TYPE_STRING, /* the code then gives its address */
    } kind;
    size_t length; /* of a string in an array, or 0 */
};

struct bytecode_machine {
    const uint64_t *registers; /* in GDB's order */
    size_t register_count;
    uint64_t unknown_registers;
    const uint64_t *arguments; /* $arg1 and so on */
    size_t argument_count;
    bool (*read)(const void *context, uint64_t address, void *bytes, size_t size);
    const void *context;
};

/* For the innermost frame of the thread. Fails if GDB cannot compile it, or might do so wrongly. */
bool bytecode_compile(struct bytecode *code, struct value_type *type, struct gdb *gdb, int thread,
                      const char *expression);
/* From the listing that GDB prints. */
bool bytecode_parse(struct bytecode *code, const char *listing);
void bytecode_deinit(struct bytecode *code);

/* Fails on memory or a register that is not to be had, and on a division by zero. */
bool bytecode_run(const struct bytecode *code, const struct bytecode_machine *machine,
                  uint64_t *result);
