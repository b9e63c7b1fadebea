#include "symbols/image.h"

#include <gelf.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/text.h"
#include "linux/proc.h"
#include "symbols/debug_file.h"

enum { PAGE = 4096 };

struct image {
    int file;
    uint64_t bias;
    struct elf_file elf;
    GElf_Shdr *sections; /* whose names are offsets in `names` */
    size_t section_count;
    struct text names;
};

static bool copy_range(int file, pid_t tid, uint64_t address, uint64_t size, uint64_t offset)
{
    char bytes[16 * PAGE];
    for (uint64_t done = 0, part; done < size; done += part) {
        part = proc_read_memory(tid, address + done, bytes, MIN(size - done, sizeof bytes));
        if (!part || pwrite(file, bytes, part, (off_t)(offset + done)) != (ssize_t)part)
            return false;
    }
    return true;
}

int image_of_range(pid_t tid, uint64_t start, uint64_t end)
{
    int file = memfd_create("image", MFD_CLOEXEC);
    if (copy_range(file, tid, start, end - start, 0))
        return file;
    close(file);
    return -1;
}

static bool set_section_table(const struct image *image, unsigned word_size, uint64_t offset)
{
    /* e_shnum and e_shstrndx end the header; the names are the last section. */
    uint16_t counts[] = {image->section_count, image->section_count ? image->section_count - 1 : 0};
    bool is_wide = word_size == sizeof(uint64_t);
    return pwrite(image->file, &offset, word_size,
                  is_wide ? offsetof(Elf64_Ehdr, e_shoff) : offsetof(Elf32_Ehdr, e_shoff)) > 0 &&
           pwrite(image->file, counts, sizeof counts,
                  is_wide ? offsetof(Elf64_Ehdr, e_shnum) : offsetof(Elf32_Ehdr, e_shnum)) > 0;
}

/* Of the program's data, only the dynamic section is taken. */
static bool copy_segments(struct image *image, pid_t tid, uint64_t header)
{
    unsigned char start[EI_NIDENT];
    if (proc_read_memory(tid, header, start, sizeof start) != sizeof start ||
        memcmp(start, ELFMAG, SELFMAG) != 0)
        return false;
    unsigned word_size = start[EI_CLASS] == ELFCLASS32 ? 4 : 8;
    if (!copy_range(image->file, tid, header, PAGE, 0) || !set_section_table(image, word_size, 0) ||
        !elf_file_init(&image->elf, image->file))
        return false;
    const struct elf_file *elf = &image->elf;
    image->bias = header - elf->start / PAGE * PAGE;
    const struct elf_segment *last = &elf->segments[elf->segment_count - 1];
    bool is_whole = ftruncate(image->file, (off_t)MAX(last->offset + last->file_size, PAGE)) == 0;
    for (size_t i = 0; i <= elf->segment_count; i++) {
        const struct elf_segment *part = i < elf->segment_count ? &elf->segments[i] : &elf->dynamic;
        if (!part->writable || part == &elf->dynamic)
            is_whole &= copy_range(image->file, tid, image->bias + part->address, part->file_size,
                                   part->offset);
    }
    elf_file_deinit(&image->elf); /* its notes may have lain past the first page */
    return is_whole && set_section_table(image, word_size, 0) &&
           elf_file_init(&image->elf, image->file);
}

static size_t add_section(struct image *image, const char *name, GElf_Shdr header)
{
    const struct elf_segment *segment = elf_segment_at(&image->elf, header.sh_addr);
    header.sh_name = image->names.length;
    text_add(&image->names, name, strlen(name) + 1);
    if (segment && (header.sh_flags & SHF_ALLOC))
        header.sh_offset = segment->offset + header.sh_addr - segment->address;
    *APPEND(image->sections, image->section_count) = header;
    return image->section_count - 1;
}

/* GDB moves a debug file's sections by those of the same name, so the image must have them all. */
static void add_sections_of_debug_file(struct image *image, int debug_file)
{
    Elf *twin = elf_begin(debug_file, ELF_C_READ, NULL);
    size_t names = 0;
    elf_getshdrstrndx(twin, &names);
    GElf_Shdr header;
    for (Elf_Scn *section = NULL;
         (section = elf_nextscn(twin, section)) && gelf_getshdr(section, &header);) {
        const char *name = elf_strptr(twin, names, header.sh_name);
        if (!name || !(header.sh_flags & SHF_ALLOC) || starts_with(name, ".dyn"))
            continue;
        unsigned type = header.sh_type == SHT_NOTE    ? SHT_NOTE
                        : header.sh_flags & SHF_WRITE ? SHT_NOBITS
                                                      : SHT_PROGBITS;
        add_section(image, name,
                    (GElf_Shdr){.sh_type = type,
                                .sh_flags = header.sh_flags & ~SHF_INFO_LINK,
                                .sh_addr = header.sh_addr,
                                .sh_size = header.sh_size,
                                .sh_addralign = header.sh_addralign});
    }
    elf_end(twin);
}

static void add_plain_section(struct image *image, const char *name, unsigned flags,
                              uint64_t address, uint64_t size)
{
    add_section(image, name,
                (GElf_Shdr){.sh_type = flags & SHF_WRITE ? SHT_NOBITS : SHT_PROGBITS,
                            .sh_flags = SHF_ALLOC | flags,
                            .sh_addr = address,
                            .sh_size = size,
                            .sh_addralign = 1});
}

/* The index begins with the distance to the table, whose last record is empty. */
static void add_unwind_table(struct image *image)
{
    const struct elf_file *elf = &image->elf;
    uint64_t field = elf->unwind_index.address + sizeof(uint32_t);
    int32_t distance;
    if (!elf->unwind_index.size || !elf_read(elf, image->file, field, &distance, sizeof distance))
        return;
    uint64_t start = field + distance, end = start;
    for (uint32_t length; elf_read(elf, image->file, end, &length, sizeof length) && length;)
        end += sizeof length + length;
    add_plain_section(image, ".eh_frame", 0, start, end - start);
}

static void add_sections_by_segments(struct image *image)
{
    for (size_t i = 0; i < image->elf.segment_count; i++) {
        const struct elf_segment *segment = &image->elf.segments[i];
        if (segment->executable || segment->writable)
            add_plain_section(image, segment->executable ? ".text" : ".data",
                              segment->executable ? SHF_EXECINSTR : SHF_WRITE, segment->address,
                              segment->size);
    }
    add_unwind_table(image);
}

/* Nothing gives the size of the symbol table, but another of the loader's tables follows it. */
static void add_dynamic_symbols(struct image *image)
{
    const struct elf_file *elf = &image->elf;
    uint64_t symbols = 0, strings = 0, strings_size = 0, tables[64];
    size_t table_count = 0;
    for (uint64_t at = 0; at < elf->dynamic.file_size; at += 2 * elf->word_size) {
        uint64_t tag = 0, value = 0, entry = elf->dynamic.address + at;
        elf_read(elf, image->file, entry, &tag, elf->word_size);
        elf_read(elf, image->file, entry + elf->word_size, &value, elf->word_size);
        /* glibc has added the bias to some. */
        uint64_t address = value >= image->bias ? value - image->bias : value;
        symbols = tag == DT_SYMTAB ? address : symbols;
        strings = tag == DT_STRTAB ? address : strings;
        strings_size = tag == DT_STRSZ ? value : strings_size;
        if ((tag == DT_STRTAB || tag == DT_HASH || tag == DT_GNU_HASH || tag == DT_VERSYM ||
             tag == DT_VERDEF || tag == DT_VERNEED || tag == DT_RELA || tag == DT_REL) &&
            table_count < COUNT_OF(tables))
            tables[table_count++] = address;
    }
    uint64_t end = UINT64_MAX, each = elf->word_size == 8 ? sizeof(Elf64_Sym) : sizeof(Elf32_Sym);
    for (size_t i = 0; i < table_count; i++)
        end = tables[i] > symbols ? MIN(end, tables[i]) : end;
    if (!symbols || !strings || end == UINT64_MAX)
        return;
    size_t names = add_section(
        image, ".dynstr", (GElf_Shdr){0, SHT_STRTAB, SHF_ALLOC, strings, .sh_size = strings_size});
    add_section(image, ".dynsym",
                (GElf_Shdr){0, SHT_DYNSYM, SHF_ALLOC, symbols, 0, (end - symbols) / each * each,
                            names, 1, elf->word_size, each});
}

/* Each symbol names its section by a number, which means another here. */
static bool renumber_symbols(const struct image *image)
{
    const GElf_Shdr *table = &image->sections[image->section_count - 1];
    bool is_wide = image->elf.word_size == 8, is_done = true;
    for (uint64_t at = 0; table->sh_type == SHT_DYNSYM && at < table->sh_size;
         at += table->sh_entsize) {
        off_t entry = (off_t)(table->sh_offset + at);
        off_t field =
            entry + (is_wide ? offsetof(Elf64_Sym, st_shndx) : offsetof(Elf32_Sym, st_shndx));
        uint64_t address = 0;
        uint16_t number = SHN_UNDEF;
        is_done &= pread(image->file, &number, sizeof number, field) > 0 &&
                   pread(image->file, &address, image->elf.word_size,
                         entry + (is_wide ? offsetof(Elf64_Sym, st_value)
                                          : offsetof(Elf32_Sym, st_value))) > 0;
        if (number == SHN_UNDEF || number >= SHN_LORESERVE)
            continue;
        for (number = 1;
             number < image->section_count &&
             address - image->sections[number].sh_addr >= image->sections[number].sh_size;)
            number++;
        number = number < image->section_count ? number : SHN_ABS;
        is_done &= pwrite(image->file, &number, sizeof number, field) > 0;
    }
    return is_done;
}

static bool write_sections(struct image *image)
{
    uint64_t end = lseek(image->file, 0, SEEK_END);
    size_t last = add_section(image, ".shstrtab", (GElf_Shdr){0, SHT_STRTAB, .sh_offset = end});
    image->sections[last].sh_size = image->names.length;
    AUTO_TEXT struct text tail = {0};
    text_add(&tail, image->names.data, image->names.length);
    while ((end + tail.length) % sizeof(uint64_t))
        text_add_char(&tail, '\0');
    uint64_t table = end + tail.length;
    for (const GElf_Shdr *wide = image->sections; wide <= image->sections + last; wide++) {
        Elf32_Shdr narrow = {wide->sh_name,      wide->sh_type,   wide->sh_flags, wide->sh_addr,
                             wide->sh_offset,    wide->sh_size,   wide->sh_link,  wide->sh_info,
                             wide->sh_addralign, wide->sh_entsize};
        if (image->elf.word_size == 8)
            text_add(&tail, wide, sizeof *wide);
        else
            text_add(&tail, &narrow, sizeof narrow);
    }
    return pwrite(image->file, tail.data, tail.length, (off_t)end) == (ssize_t)tail.length &&
           set_section_table(image, image->elf.word_size, table);
}

int image_from_memory(pid_t tid, uint64_t header, const char *debug_folders)
{
    struct image image = {memfd_create("image", MFD_CLOEXEC)};
    bool is_made = copy_segments(&image, tid, header);
    if (is_made) {
        int debug_file = debug_file_open(&image.elf, "", debug_folders);
        add_section(&image, "", (GElf_Shdr){0});
        if (debug_file >= 0)
            add_sections_of_debug_file(&image, debug_file);
        else
            add_sections_by_segments(&image);
        close(debug_file);
        add_dynamic_symbols(&image);
        is_made = renumber_symbols(&image) && write_sections(&image);
    }
    elf_file_deinit(&image.elf);
    free(image.sections);
    text_deinit(&image.names);
    if (is_made)
        return image.file;
    close(image.file);
    return -1;
}
