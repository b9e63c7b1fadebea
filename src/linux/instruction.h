/* Carries out the instruction that a breakpoint covers, while the breakpoint stays in for the other
 * threads. The commonest instructions are emulated. Any other is displaced: it runs in a slot of
 * spare code, and the registers are then corrected for the distance. */
#pragma once

#include "linux/arch.h"

/* Decoding gets more than the longest instruction, since those that follow can rule out a site. */
enum { DECODED_BYTES = 32, SLOT_SIZE = 48 };

/* How a thread gets out of the slot. */
enum slot_exit {
    SLOT_EXIT_AT_TRAP,    /* a breakpoint follows the instruction */
    SLOT_EXIT_BY_STEP,    /* it branches, so the processor's single step catches it */
    SLOT_EXIT_AT_SYSCALL, /* it may block, so it is moved back as it enters the kernel */
};

struct instruction {
    unsigned length;
    unsigned char slot_code[SLOT_SIZE];
    enum slot_exit exit;
    unsigned emulation; /* one of the processor's own kinds, or 0 for none */
    uint64_t operand;
    bool is_call, is_relative_branch;
    int borrowed_register; /* which stands for the pc in an address; or -1 */
    unsigned borrowed_encoding;
};

struct displacement {
    uint64_t address, slot;
    uint64_t borrowed_value;
};

/* What each processor does for itself. */
struct instruction_set {
    /* Fails for what cannot run anywhere but in its place, and for bytes that are no instruction.
     */
    bool (*decode)(struct instruction *instruction, const struct architecture *arch,
                   const unsigned char *bytes, size_t size);
    /* The thread stands at the instruction. Fails, with nothing changed, if it must be displaced.
     */
    bool (*emulate)(const struct instruction *instruction, const struct architecture *arch,
                    pid_t tid, struct registers *registers);
    /* Code for a slot that takes this one thread back by itself, without a stop. Not every
     * instruction has such, and this is NULL if none has. */
    bool (*code_with_jump)(const struct instruction *instruction, const struct architecture *arch,
                           const struct registers *registers, unsigned char code[SLOT_SIZE]);
    /* Whatever else must change once the pc is in the slot, and once it is back after a run. */
    void (*enter_slot)(const struct instruction *instruction,
                       const struct displacement *displacement, struct registers *registers);
    void (*leave_slot)(const struct instruction *instruction, const struct architecture *arch,
                       const struct displacement *displacement, pid_t tid,
                       struct registers *registers);
};

/* These bytes, and breakpoints after them. */
void slot_code_fill(unsigned char code[SLOT_SIZE], const struct architecture *arch,
                    const void *bytes, size_t size);

struct displacement instruction_enter_slot(const struct instruction *instruction,
                                           const struct architecture *arch, uint64_t slot,
                                           struct registers *registers);
/* Whether the thread has met the breakpoint after the instruction. */
bool instruction_is_at_slot_trap(const struct instruction *instruction,
                                 const struct architecture *arch,
                                 const struct displacement *displacement, uint64_t pc);
/* Makes the registers what they would be had the thread never left. It need not have run. */
void instruction_leave_slot(const struct instruction *instruction, const struct architecture *arch,
                            const struct displacement *displacement, bool has_run, pid_t tid,
                            struct registers *registers);
