#include "symbols/generated_code.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/arena.h"
#include "base/text.h"

enum { LONGEST_NAME = 400 };

struct generated_code {
    unsigned references;
    struct mapping *mappings; /* that can be executed, without their paths */
    size_t mapping_count;
    int folder, map; /* the process's own /tmp, and the map in it; or -1 */
    pid_t own_pid;
    uid_t owner;
    double born;
    struct entry {
        uint64_t start, end;
        uint64_t position; /* in the map */
        const char *name;
    } * entries; /* by address */
    size_t entry_count;
    uint64_t read_size, longest;
    struct arena names;
};

struct generated_code *generated_code_create(void)
{
    struct generated_code *code = xcalloc(1, sizeof *code);
    *code = (struct generated_code){1, .folder = -1, .map = -1};
    return code;
}

struct generated_code *generated_code_retain(struct generated_code *code)
{
    code->references++;
    return code;
}

void generated_code_release(struct generated_code *code)
{
    if (!code || --code->references)
        return;
    close(code->folder);
    close(code->map);
    free(code->mappings);
    free(code->entries);
    arena_deinit(&code->names);
    free(code);
}

static void add_mapping(void *context, const struct mapping *mapping)
{
    struct generated_code *code = context;
    if (mapping->executable) {
        *APPEND(code->mappings, code->mapping_count) = *mapping;
        code->mappings[code->mapping_count - 1].path = "";
    }
}

void generated_code_refresh(struct generated_code *code, pid_t tid)
{
    free(code->mappings);
    code->mappings = NULL;
    code->mapping_count = 0;
    proc_each_mapping(tid, add_mapping, code);
}

const struct mapping *generated_code_mapping(const struct generated_code *code, uint64_t address)
{
    for (size_t i = 0; i < code->mapping_count; i++)
        if (address >= code->mappings[i].start && address < code->mappings[i].end)
            return &code->mappings[i];
    return NULL;
}

/* Anyone may write to /tmp, and an earlier process may have had this id. */
static uint64_t open_map(struct generated_code *code)
{
    AUTO_FREE char *name = xasprintf("perf-%d.map", code->own_pid);
    struct stat status;
    if (code->map < 0)
        code->map = openat(code->folder, name, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (fstat(code->map, &status) == 0 && S_ISREG(status.st_mode) &&
        (status.st_uid == code->owner || status.st_uid == 0) &&
        (double)status.st_mtime + 2 > code->born)
        return status.st_size;
    close(code->map);
    code->map = -1;
    return 0;
}

uint64_t generated_code_mark(struct generated_code *code, pid_t tid)
{
    pid_t ids[MOST_NAMESPACES];
    size_t count = code->folder < 0 ? proc_namespace_ids(tid, "NStgid", ids) : 0;
    if (count) {
        AUTO_FREE char *path = xasprintf("/proc/%d/root/tmp", tid);
        struct timespec uptime;
        clock_gettime(CLOCK_BOOTTIME, &uptime);
        code->folder = open(path, O_PATH | O_CLOEXEC);
        code->own_pid = ids[count - 1];
        code->owner = (uid_t)proc_status_number(tid, "Uid", 10);
        code->born = (double)(time(NULL) - uptime.tv_sec) +
                     (double)proc_stat_number(ids[0], STAT_START_TIME) / sysconf(_SC_CLK_TCK);
    }
    return open_map(code);
}

/* "START SIZE NAME", with or without "0x" */
static void add_entry(struct generated_code *code, const char *line, uint64_t position)
{
    char *rest;
    uint64_t start = strtoull(line, &rest, 16), size = strtoull(rest, &rest, 16);
    size_t length = strcspn(rest += strspn(rest, " \t"), "\r\n");
    if (!size || !length)
        return;
    *APPEND(code->entries, code->entry_count) = (struct entry){
        start, start + size, position, arena_string(&code->names, rest, MIN(length, LONGEST_NAME))};
    code->longest = MAX(code->longest, size);
}

static void read_entries(struct generated_code *code)
{
    FILE *file = open_map(code) > code->read_size ? fdopen(dup(code->map), "r") : NULL;
    AUTO_FREE char *line = NULL;
    size_t room = 0;
    if (!file)
        return;
    fseeko(file, (off_t)code->read_size, SEEK_SET);
    for (ssize_t length; (length = getline(&line, &room, file)) > 0; code->read_size += length)
        add_entry(code, line, code->read_size);
    fclose(file);
    array_sort(code->entries, code->entry_count, sizeof *code->entries, compare_uint64);
}

/* The last that was written before the mark is the one; or else the first after it. */
static bool is_better(const struct entry *entry, const struct entry *than, uint64_t mark)
{
    return !than ||
           (than->position < mark ? entry->position > than->position && entry->position < mark
                                  : entry->position < than->position);
}

const char *generated_code_name(struct generated_code *code, uint64_t address, uint64_t mark)
{
    read_entries(code);
    size_t low = 0, high = code->entry_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (code->entries[middle].start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    const struct entry *best = NULL;
    while (low-- > 0 && address - code->entries[low].start < code->longest)
        if (address < code->entries[low].end && is_better(&code->entries[low], best, mark))
            best = &code->entries[low];
    return best ? best->name : NULL;
}
