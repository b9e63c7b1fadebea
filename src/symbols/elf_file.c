#include "symbols/elf_file.h"

#include <elfutils/libdwelf.h>
#include <gelf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/text.h"

#define AUTO_ELF __attribute__((cleanup(end_elf)))

static void end_elf(Elf **elf)
{
    elf_end(*elf);
}

/* Not mapped, since a file that is overwritten meanwhile would then kill us. */
static Elf *begin_elf(int descriptor)
{
    elf_version(EV_CURRENT);
    return elf_begin(descriptor, ELF_C_READ, NULL);
}

static const char *name_of(Elf *file, Elf_Scn *section, GElf_Shdr *header)
{
    size_t names;
    const char *name = gelf_getshdr(section, header) && elf_getshdrstrndx(file, &names) == 0
                           ? elf_strptr(file, names, header->sh_name)
                           : NULL;
    return name ? name : "";
}

static void read_sections(struct elf_file *elf, Elf *file)
{
    static const char *const hiding[] = {".gnu_debugdata", ".gnu_debugaltlink",
                                         ".debug_sup",     ".debug_gnu_pubnames",
                                         ".zdebug_info",   ".go.buildinfo"};
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file, section));) {
        GElf_Shdr header = {0};
        const char *name = name_of(file, section, &header);
        elf->has_symbol_table |= header.sh_type == SHT_SYMTAB;
        elf->has_debug_info |= ends_with(name, "debug_info");
        elf->has_debug_frames |= ends_with(name, "debug_frame");
        elf->may_have_split_debug_info |= same_string(name, ".debug_gnu_pubnames");
        elf->is_from_go |= same_string(name, ".go.buildinfo");
        elf->has_thread_local_section |= (header.sh_flags & SHF_TLS) != 0;
        for (size_t i = 0; i < COUNT_OF(hiding); i++)
            elf->hides_names |= same_string(name, hiding[i]);
    }
    const char *link = dwelf_elf_gnu_debuglink(file, &(GElf_Word){0});
    snprintf(elf->debug_link, sizeof elf->debug_link, "%s", link ? link : "");
}

static void read_build_id(struct elf_file *elf, Elf *file, const GElf_Phdr *notes)
{
    Elf_Data *data = elf_getdata_rawchunk(file, (int64_t)notes->p_offset, notes->p_filesz,
                                          notes->p_align == 8 ? ELF_T_NHDR8 : ELF_T_NHDR);
    GElf_Nhdr note;
    for (size_t at = 0, name, id; data && (at = gelf_getnote(data, at, &note, &name, &id));) {
        const unsigned char *bytes = data->d_buf;
        if (note.n_type != NT_GNU_BUILD_ID || note.n_namesz != sizeof "GNU" ||
            memcmp(bytes + name, "GNU", sizeof "GNU") != 0 ||
            note.n_descsz > sizeof elf->build_id / 2)
            continue;
        for (size_t i = 0; i < note.n_descsz; i++)
            snprintf(elf->build_id + 2 * i, 3, "%02x", bytes[id + i]);
        elf->signature.address = notes->p_vaddr + id;
        elf->signature.size = MIN(note.n_descsz, sizeof elf->signature.bytes);
        memcpy(elf->signature.bytes, bytes + id, elf->signature.size);
    }
}

static bool names_itself(Elf *file, const GElf_Phdr *dynamic)
{
    Elf_Data *data =
        elf_getdata_rawchunk(file, (int64_t)dynamic->p_offset, dynamic->p_filesz, ELF_T_DYN);
    GElf_Dyn entry;
    for (int i = 0; data && gelf_getdyn(data, i, &entry) && entry.d_tag != DT_NULL; i++)
        if (entry.d_tag == DT_SONAME)
            return true;
    return false;
}

static void read_segment(struct elf_file *elf, Elf *file, const GElf_Phdr *entry)
{
    struct elf_segment segment = {entry->p_vaddr,       entry->p_memsz, entry->p_offset,
                                  entry->p_filesz,      entry->p_align, entry->p_flags & PF_W,
                                  entry->p_flags & PF_X};
    elf->has_interpreter |= entry->p_type == PT_INTERP;
    if (entry->p_type == PT_NOTE) {
        read_build_id(elf, file, entry);
    } else if (entry->p_type == PT_GNU_EH_FRAME) {
        elf->unwind_index = segment;
    } else if (entry->p_type == PT_TLS) {
        elf->thread_local = segment;
    } else if (entry->p_type == PT_DYNAMIC) {
        elf->dynamic = segment;
        elf->has_soname = names_itself(file, entry);
    } else if (entry->p_type == PT_LOAD) {
        *APPEND(elf->segments, elf->segment_count) = segment;
        elf->start = MIN(elf->start, segment.address);
        elf->end = MAX(elf->end, segment.address + segment.size);
    }
}

bool elf_file_init(struct elf_file *elf, int descriptor)
{
    *elf = (struct elf_file){.start = UINT64_MAX};
    AUTO_ELF Elf *file = begin_elf(descriptor);
    GElf_Ehdr header;
    GElf_Phdr entry;
    if (!gelf_getehdr(file, &header))
        return false;
    elf->machine = header.e_machine;
    elf->word_size = header.e_ident[EI_CLASS] == ELFCLASS32 ? 4 : 8;
    read_sections(elf, file);
    for (int i = 0; i < header.e_phnum && gelf_getphdr(file, i, &entry); i++)
        read_segment(elf, file, &entry);
    if (!elf->signature.size) {
        elf->signature.address = elf->start;
        elf->signature.size = elf_read(elf, descriptor, elf->start, elf->signature.bytes,
                                       sizeof elf->signature.bytes);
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

size_t elf_read(const struct elf_file *elf, int descriptor, uint64_t address, void *bytes,
                size_t size)
{
    const struct elf_segment *segment = elf_segment_at(elf, address);
    uint64_t into = segment ? address - segment->address : 0;
    ssize_t length = segment && into < segment->file_size
                         ? pread(descriptor, bytes, MIN(size, segment->file_size - into),
                                 (off_t)(segment->offset + into))
                         : 0;
    return length < 0 ? 0 : length;
}

static bool read_at(int file, uint64_t offset, void *bytes, size_t size)
{
    return pread(file, bytes, size, (off_t)offset) == (ssize_t)size;
}

/* libdw searches this table too, but does not tell where the entry that it finds begins. Linkers
 * write it in one encoding: sorted offsets of 4 bytes. */
struct address_range elf_function_around(const struct elf_file *elf, int descriptor,
                                         uint64_t address)
{
    const struct address_range none = {address, address};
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
        return none;
    for (uint64_t low = 0, high = header.count; low < high;) {
        uint64_t middle = (low + high) / 2;
        if (!read_at(descriptor, index->offset + sizeof header + middle * sizeof row, &row,
                     sizeof row))
            return none;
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
    return covers ? (struct address_range){start, start + description.size} : none;
}

uint64_t elf_function_start(const struct elf_file *elf, int descriptor, uint64_t address)
{
    return elf_function_around(elf, descriptor, address).start;
}

static void each_symbol(int descriptor, bool is_defined,
                        void (*visit)(void *context, const struct elf_symbol *symbol),
                        void *context)
{
    AUTO_ELF Elf *file = begin_elf(descriptor);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file, section));) {
        GElf_Shdr header;
        GElf_Sym entry;
        if (!gelf_getshdr(section, &header) ||
            !(header.sh_type == SHT_DYNSYM || (header.sh_type == SHT_SYMTAB && is_defined)))
            continue;
        Elf_Data *data = elf_getdata(section, NULL);
        for (int i = 0; gelf_getsym(data, i, &entry); i++) {
            const char *name = elf_strptr(file, header.sh_link, entry.st_name);
            int type = GELF_ST_TYPE(entry.st_info);
            bool is_code = type == STT_FUNC || type == STT_GNU_IFUNC || type == STT_NOTYPE;
            if (name && *name && (entry.st_shndx != SHN_UNDEF) == is_defined &&
                (is_code || type == STT_OBJECT))
                visit(context,
                      &(struct elf_symbol){name, entry.st_value, entry.st_size, is_code,
                                           header.sh_type == SHT_DYNSYM, type == STT_GNU_IFUNC});
        }
    }
}

void elf_each_symbol(int descriptor, void (*visit)(void *context, const struct elf_symbol *symbol),
                     void *context)
{
    each_symbol(descriptor, true, visit, context);
}

static void forget_if_named(void *name, const struct elf_symbol *symbol)
{
    if (same_string(*(const char **)name, symbol->name))
        *(const char **)name = NULL;
}

bool elf_imports(int descriptor, const char *name)
{
    each_symbol(descriptor, false, forget_if_named, &name);
    return !name;
}

bool elf_section_has(int descriptor, const char *section_name, const void *bytes, size_t size)
{
    AUTO_ELF Elf *file = begin_elf(descriptor);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file, section));) {
        GElf_Shdr header;
        if (!same_string(name_of(file, section, &header), section_name))
            continue;
        if ((header.sh_flags & SHF_COMPRESSED) && elf_compress(section, 0, 0) < 0)
            return true; /* for all that we can tell */
        const Elf_Data *data = elf_getdata(section, NULL);
        return data && data->d_buf && memmem(data->d_buf, data->d_size, bytes, size);
    }
    return false;
}
