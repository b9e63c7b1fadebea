/* The few facts that we need of an executable or library; GDB reads the rest. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct elf_segment {
    uint64_t address, size, offset, file_size;
    bool writable, executable;
};

/* Addresses are the file's own, before any bias. */
struct elf_file {
    unsigned machine, word_size;
    bool has_symbol_table;
    char build_id[129]; /* hexadecimal, or "" */
    struct elf_segment *segments;
    size_t segment_count;
    uint64_t start, end;
    struct elf_segment unwind_index;
};

/* On failure there is nothing to deinit. */
bool elf_file_init(struct elf_file *elf, int descriptor);
void elf_file_deinit(struct elf_file *elf);

const struct elf_segment *elf_segment_at(const struct elf_file *elf, uint64_t address);
/* The start of the function around `address` by the unwind tables, or `address` itself. */
uint64_t elf_function_start(const struct elf_file *elf, int descriptor, uint64_t address);
