#include "tracer/slots.h"

#include <elf.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/alloc.h"
#include "linux/proc.h"

enum { PAGE = 4096, MOST_SEGMENTS = 32, RESERVED_SLOTS = 2 };

struct segment {
    uint64_t start, end;
    bool is_code;
};

/* From the first page of a loaded file. The addresses are the file's own. */
static size_t read_segments(const unsigned char *page, struct segment segments[MOST_SEGMENTS])
{
    Elf64_Ehdr wide;
    Elf32_Ehdr narrow;
    memcpy(&wide, page, sizeof wide);
    memcpy(&narrow, page, sizeof narrow);
    bool is_wide = wide.e_ident[EI_CLASS] == ELFCLASS64;
    uint64_t at = is_wide ? wide.e_phoff : narrow.e_phoff;
    size_t count = 0;
    for (unsigned left = is_wide ? wide.e_phnum : narrow.e_phnum; left > 0; left--) {
        Elf64_Phdr entry;
        Elf32_Phdr small;
        if (at > PAGE - sizeof entry || count == MOST_SEGMENTS)
            return 0;
        memcpy(&entry, page + at, sizeof entry);
        memcpy(&small, page + at, sizeof small);
        if (!is_wide)
            entry = (Elf64_Phdr){small.p_type, small.p_flags, .p_vaddr = small.p_vaddr,
                                 .p_memsz = small.p_memsz};
        if (entry.p_type == PT_LOAD)
            segments[count++] = (struct segment){entry.p_vaddr, entry.p_vaddr + entry.p_memsz,
                                                 entry.p_flags & PF_X};
        at += is_wide ? sizeof entry : sizeof small;
    }
    return count;
}

static void search_file(struct slots *slots, int memory, uint64_t header)
{
    unsigned char page[PAGE];
    struct segment segments[MOST_SEGMENTS];
    if (pread(memory, page, PAGE, (off_t)header) != PAGE || memcmp(page, ELFMAG, SELFMAG) != 0)
        return;
    size_t count = read_segments(page, segments);
    for (size_t i = 0; i < count; i++) {
        uint64_t page_end = roundup(segments[i].end, PAGE);
        /* One slot's room stays between, since a patch looks at the bytes that follow it. */
        size_t room = (page_end - segments[i].end) / SLOT_SIZE;
        if (segments[i].is_code && room > slots->count + 1 &&
            (i + 1 == count || segments[i + 1].start >= page_end)) {
            slots->count = MIN(room - 1, MOST_SLOTS);
            slots->start =
                header - segments[0].start / PAGE * PAGE + page_end - slots->count * SLOT_SIZE;
        }
    }
}

bool slots_find(struct slots *slots, pid_t tid, unsigned word_size, int memory)
{
    static const uint64_t loader_program_vdso[] = {AT_BASE, AT_PHDR, AT_SYSINFO_EHDR};
    for (size_t i = 0; i < COUNT_OF(loader_program_vdso) && !slots->count; i++)
        search_file(slots, memory,
                    proc_auxiliary(tid, word_size, loader_program_vdso[i]) / PAGE * PAGE);
    ssize_t size = (ssize_t)slots->count * SLOT_SIZE;
    if (pread(memory, slots->original, size, (off_t)slots->start) != size)
        slots->count = 0;
    memcpy(slots->present, slots->original, sizeof slots->present);
    return slots->count > 0;
}

uint64_t slots_take(struct slots *slots, int memory, const unsigned char code[SLOT_SIZE],
                    bool is_for_long)
{
    size_t first = is_for_long ? MIN(RESERVED_SLOTS, slots->count) : 0, chosen = first;
    while (chosen < slots->count && memcmp(slots->present[chosen], code, SLOT_SIZE) != 0)
        chosen++;
    if (chosen == slots->count) {
        for (chosen = first; chosen < slots->count && slots->users[chosen];)
            chosen++;
        if (chosen == slots->count ||
            pwrite(memory, code, SLOT_SIZE, (off_t)(slots->start + chosen * SLOT_SIZE)) !=
                SLOT_SIZE)
            return 0;
        memcpy(slots->present[chosen], code, SLOT_SIZE);
        slots->were_written = true;
    }
    slots->users[chosen]++;
    return slots->start + chosen * SLOT_SIZE;
}

void slots_give_back(struct slots *slots, uint64_t slot)
{
    slots->users[(slot - slots->start) / SLOT_SIZE]--;
}

void slots_restore_unused(struct slots *slots, int memory)
{
    for (size_t i = 0; i < slots->count; i++)
        if (!slots->users[i] && memcmp(slots->present[i], slots->original[i], SLOT_SIZE) != 0 &&
            pwrite(memory, slots->original[i], SLOT_SIZE, (off_t)(slots->start + i * SLOT_SIZE)) ==
                SLOT_SIZE)
            memcpy(slots->present[i], slots->original[i], SLOT_SIZE);
}

void slots_restore(const struct slots *slots, int memory)
{
    if (slots->were_written &&
        pwrite(memory, slots->original, slots->count * SLOT_SIZE, (off_t)slots->start) < 0)
        return; /* the process has gone */
}
