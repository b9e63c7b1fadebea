/* The places in which displaced instructions run. We make no system call in the program to get
 * memory: they lie in the unused end of the last page of some code that is never unloaded. */
#pragma once

#include "linux/instruction.h"

enum { MOST_SLOTS = 8 };

/* Zeroed, there are none. */
struct slots {
    uint64_t start;
    size_t count;
    bool were_written;
    unsigned users[MOST_SLOTS];
    unsigned char original[MOST_SLOTS][SLOT_SIZE], present[MOST_SLOTS][SLOT_SIZE];
};

/* `memory` is a descriptor from proc_open_memory. Fails if there is no room anywhere. */
bool slots_find(struct slots *slots, pid_t tid, unsigned word_size, int memory);

/* The address of a slot that holds this code, or 0 if none is to be had. The first few go only to
 * those who will give them back at once. */
uint64_t slots_take(struct slots *slots, int memory, const unsigned char code[SLOT_SIZE],
                    bool is_for_long);
void slots_give_back(struct slots *slots, uint64_t slot);

/* So that as little as possible is left behind if we are killed. */
void slots_restore_unused(struct slots *slots, int memory);
/* In this memory or a fork's copy of it, which no thread may be running them in. */
void slots_restore(const struct slots *slots, int memory);
