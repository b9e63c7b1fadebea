/* The aarch64 processor, for arch.c and for its own files. */
#pragma once

#include <string.h>

#include "linux/paper.h"

/* The indices of registers. x0 to x30 have their numbers. The last three have no name in GDB. */
enum {
    X0 = 0,
    X7 = 7,
    X8 = 8,
    FRAME_POINTER = 29,
    LINK_REGISTER = 30,
    STACK_POINTER,
    PROGRAM_COUNTER,
    PROCESSOR_STATE,
    CALL_NUMBER,
    ORIGINAL_X0,
    THREAD_POINTER,
};

enum { INSTRUCTION_SIZE = 4 };
#define SYSTEM_CALL 0xd4000001U /* svc #0 */

extern const struct architecture aarch64_architecture;
extern const struct instruction_set aarch64_instructions;
extern const struct frame_reading aarch64_frames;
extern const struct thread_control aarch64_control;

static inline uint32_t instruction_in(const unsigned char *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static inline uint32_t field(uint32_t word, unsigned lowest, unsigned width)
{
    return word >> lowest & ((1U << width) - 1);
}

static inline int64_t signed_field(uint32_t word, unsigned lowest, unsigned width)
{
    int64_t sign = INT64_C(1) << (width - 1);
    return (field(word, lowest, width) ^ sign) - sign;
}

/* Its target is 0 unless the instruction itself holds that. */
struct flow aarch64_flow_of(uint32_t word, uint64_t address);
/* adr or adrp, and the address that it makes. */
bool aarch64_makes_address(uint32_t word);
uint64_t aarch64_made_address(uint32_t word, uint64_t address);
