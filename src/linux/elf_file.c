#include "linux/elf_file.h"

#include <elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/alloc.h"

static bool read_at(int file, uint64_t offset, void *bytes, size_t size)
{
    return pread(file, bytes, size, (off_t)offset) == (ssize_t)size;
}

static bool read_header(int file, Elf64_Ehdr *header)
{
    if (!read_at(file, 0, header, sizeof *header) || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0)
        return false;
    if (header->e_ident[EI_CLASS] == ELFCLASS32) {
        Elf32_Ehdr narrow;
        memcpy(&narrow, header, sizeof narrow);
        header->e_phoff = narrow.e_phoff;
        header->e_phnum = narrow.e_phnum;
        header->e_shoff = narrow.e_shoff;
        header->e_shnum = narrow.e_shnum;
        header->e_shentsize = narrow.e_shentsize;
    }
    return true;
}

static bool read_program_header(int file, const Elf64_Ehdr *header, size_t index, Elf64_Phdr *wide)
{
    if (header->e_ident[EI_CLASS] != ELFCLASS32)
        return read_at(file, header->e_phoff + index * sizeof *wide, wide, sizeof *wide);
    Elf32_Phdr narrow;
    if (!read_at(file, header->e_phoff + index * sizeof narrow, &narrow, sizeof narrow))
        return false;
    *wide = (Elf64_Phdr){.p_type = narrow.p_type,
                         .p_flags = narrow.p_flags,
                         .p_offset = narrow.p_offset,
                         .p_vaddr = narrow.p_vaddr,
                         .p_filesz = narrow.p_filesz,
                         .p_memsz = narrow.p_memsz};
    return true;
}

static void read_build_id(struct elf_file *elf, int file, const struct elf_segment *notes)
{
    Elf64_Nhdr note;
    for (uint64_t at = notes->offset;
         at < notes->offset + notes->file_size && read_at(file, at, &note, sizeof note);) {
        unsigned char id[sizeof elf->build_id / 2];
        at += sizeof note + roundup((uint64_t)note.n_namesz, 4);
        if (note.n_type == NT_GNU_BUILD_ID && note.n_namesz == sizeof "GNU" &&
            note.n_descsz <= sizeof id && read_at(file, at, id, note.n_descsz))
            for (size_t i = 0; i < note.n_descsz; i++)
                snprintf(elf->build_id + 2 * i, 3, "%02x", id[i]);
        at += roundup((uint64_t)note.n_descsz, 4);
    }
}

static bool has_symbol_table(int file, const Elf64_Ehdr *header)
{
    for (size_t i = 0; i < header->e_shnum; i++) {
        uint32_t name_and_type[2];
        if (read_at(file, header->e_shoff + i * header->e_shentsize, name_and_type, 8) &&
            name_and_type[1] == SHT_SYMTAB)
            return true;
    }
    return false;
}

bool elf_file_init(struct elf_file *elf, int descriptor)
{
    *elf = (struct elf_file){.start = UINT64_MAX};
    Elf64_Ehdr header;
    if (!read_header(descriptor, &header))
        return false;
    elf->machine = header.e_machine;
    elf->word_size = header.e_ident[EI_CLASS] == ELFCLASS32 ? 4 : 8;
    elf->has_symbol_table = has_symbol_table(descriptor, &header);
    Elf64_Phdr entry;
    for (size_t i = 0; i < header.e_phnum && read_program_header(descriptor, &header, i, &entry);
         i++) {
        struct elf_segment segment = {entry.p_vaddr,  entry.p_memsz,        entry.p_offset,
                                      entry.p_filesz, entry.p_flags & PF_W, entry.p_flags & PF_X};
        if (entry.p_type == PT_NOTE) {
            read_build_id(elf, descriptor, &segment);
        } else if (entry.p_type == PT_GNU_EH_FRAME) {
            elf->unwind_index = segment;
        } else if (entry.p_type == PT_LOAD) {
            *APPEND(elf->segments, elf->segment_count) = segment;
            elf->start = MIN(elf->start, segment.address);
            elf->end = MAX(elf->end, segment.address + segment.size);
        }
    }
    return elf->segment_count > 0;
}

void elf_file_deinit(struct elf_file *elf)
{
    free(elf->segments);
    *elf = (struct elf_file){0};
}

const struct elf_segment *elf_segment_at(const struct elf_file *elf, uint64_t address)
{
    for (size_t i = 0; i < elf->segment_count; i++)
        if (address - elf->segments[i].address < elf->segments[i].size)
            return &elf->segments[i];
    return NULL;
}

/* .eh_frame_hdr, in the one encoding that linkers write: a sorted table of 4-byte offsets. */
uint64_t elf_function_start(const struct elf_file *elf, int descriptor, uint64_t address)
{
    static const unsigned char usual_encoding[] = {1, 0x1b, 0x03, 0x3b};
    const struct elf_segment *index = &elf->unwind_index;
    struct {
        unsigned char encoding[4];
        uint32_t frames, count;
    } header;
    struct {
        int32_t function, description;
    } row, best = {0};
    if (!index->size || !read_at(descriptor, index->offset, &header, sizeof header) ||
        memcmp(header.encoding, usual_encoding, sizeof usual_encoding) != 0)
        return address;
    for (uint64_t low = 0, high = header.count; low < high;) {
        uint64_t middle = (low + high) / 2;
        if (!read_at(descriptor, index->offset + sizeof header + middle * sizeof row, &row,
                     sizeof row))
            return address;
        if (index->address + row.function <= address) {
            best = row;
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    struct {
        uint32_t length, common, start, size;
    } description;
    uint64_t start = index->address + best.function;
    bool covers =
        best.description &&
        read_at(descriptor, index->offset + best.description, &description, sizeof description) &&
        address - start < description.size;
    return covers ? start : address;
}
