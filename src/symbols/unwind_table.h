/* A file's unwind tables, which libdw reads: from one frame's registers to its caller's.
 *
 * libdwfl's own unwinder is not used, since where the tables end it follows the frame pointer
 * without a word, and so invents frames. */
#pragma once

#include "linux/arch.h"

struct unwind_table;

/* Takes over `debug_file`, which may be -1. The other descriptor must outlive it. */
struct unwind_table *unwind_table_open(int file, int debug_file);
void unwind_table_close(struct unwind_table *table);

enum unwind_step {
    UNWOUND,
    UNWOUND_SIGNAL,   /* to where the signal came, which is no return address */
    UNWIND_OUTERMOST, /* the table says that there is no caller */
    UNWIND_NO_ROW,
    UNWIND_NO_CALLER, /* the row is wrong, and makes the frame its own caller */
    UNWIND_NO_FRAME,  /* it lies at a register that is unknown */
    UNWIND_FAILED,    /* for want of memory, say */
};

/* `address` is the file's own, and within the instruction at which the frame stands. */
enum unwind_step unwind_table_step(struct unwind_table *table, const struct architecture *arch,
                                   uint64_t address, struct word_reader stack,
                                   struct registers *registers);
