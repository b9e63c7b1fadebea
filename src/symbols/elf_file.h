/* The few facts that we need of an executable or library, through libelf; GDB reads the rest. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct elf_segment {
    uint64_t address, size, offset, file_size, alignment;
    bool writable, executable;
};

/* Addresses are the file's own, before any bias. */
struct elf_file {
    unsigned machine, word_size;
    bool has_symbol_table, has_debug_info, has_interpreter, has_soname, has_thread_local_section;
    bool has_debug_frames, may_have_split_debug_info, is_from_go;
    bool hides_names;     /* some are where only GDB looks: in other files, or compressed */
    char build_id[129];   /* hexadecimal, or "" */
    char debug_link[256]; /* the name of its debug file, or "" */
    struct elf_segment *segments;
    size_t segment_count;
    uint64_t start, end;
    struct elf_segment unwind_index, dynamic, thread_local;
    /* Bytes by which to know it in memory: its build id, or else its header. */
    struct {
        uint64_t address;
        unsigned char bytes[48];
        size_t size;
    } signature;
};

/* On failure there is nothing to deinit. */
bool elf_file_init(struct elf_file *elf, int descriptor);
void elf_file_deinit(struct elf_file *elf);

const struct elf_segment *elf_segment_at(const struct elf_file *elf, uint64_t address);
/* What the file has for an address. Returns how much could be read. */
size_t elf_read(const struct elf_file *elf, int descriptor, uint64_t address, void *bytes,
                size_t size);
struct address_range {
    uint64_t start, end;
};
/* The function around `address` by the unwind tables; empty if they have none. */
struct address_range elf_function_around(const struct elf_file *elf, int descriptor,
                                         uint64_t address);
/* Its start, or `address` itself. */
uint64_t elf_function_start(const struct elf_file *elf, int descriptor, uint64_t address);

struct elf_symbol {
    const char *name;
    uint64_t address, size;
    bool is_code, is_exported;
    bool is_resolver; /* of an ifunc, and so returns the address of the function of this name */
};
/* Those that the file defines, in both of its tables. */
void elf_each_symbol(int descriptor, void (*visit)(void *context, const struct elf_symbol *symbol),
                     void *context);
bool elf_imports(int descriptor, const char *name);
bool elf_section_has(int descriptor, const char *section, const void *bytes, size_t size);
