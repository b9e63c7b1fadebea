#include "linux/proc.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/sysmacros.h>
#include <sys/uio.h>
#include <unistd.h>

#include "base/text.h"

/* Fields of /proc/PID/stat, counted from the state. */
enum {
    FLAGS = 6,
    MINOR_FAULTS = 7,
    MAJOR_FAULTS = 9,
    USER_TIME = 11,
    SYSTEM_TIME,
    PENDING_SIGNALS = 28,
    BLOCKED_SIGNALS,
    LAST_CPU = 36
};
enum { PF_EXITING = 4, PF_IO_WORKER = 0x10, PF_USER_WORKER = 0x4000 };
enum { ALL_BLOCKABLE = 0x7fffffff & ~(1 << (SIGKILL - 1) | 1 << (SIGSTOP - 1)) };

/* Under task/, a file speaks of the one thread, and costs the same however many there are. */
static int open_thread_file(pid_t tid, const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task/%d/%s", tid, tid, name);
    return open(path, O_RDONLY | O_CLOEXEC);
}

size_t proc_read_thread_file(pid_t tid, const char *name, char *bytes, size_t size)
{
    int file = open_thread_file(tid, name);
    ssize_t length = file < 0 ? 0 : read(file, bytes, size - 1);
    if (file >= 0)
        close(file);
    length = length < 0 ? 0 : length;
    bytes[length] = '\0';
    return length;
}

int *proc_numbers_in(pid_t pid, const char *folder, size_t *count)
{
    AUTO_FREE char *path = xasprintf("/proc/%d/%s", pid, folder);
    DIR *entries = opendir(path);
    int *numbers = NULL;
    *count = 0;
    for (const struct dirent *entry; entries && (entry = readdir(entries));)
        if (isdigit((unsigned char)*entry->d_name))
            *APPEND(numbers, *count) = (int)strtol(entry->d_name, NULL, 10);
    if (entries)
        closedir(entries);
    return numbers;
}

pid_t *proc_all_processes(size_t *count)
{
    return proc_numbers_in(getpid(), "..", count);
}

bool proc_thread_status(pid_t tid, struct thread_status *status)
{
    char line[1024];
    proc_read_thread_file(tid, "stat", line, sizeof line);
    const char *name = strchr(line, '('), *field = strrchr(line, ')');
    if (!name || !field || !field[1])
        return false;
    snprintf(status->name, sizeof status->name, "%.*s", (int)(field - name - 1), name + 1);
    field += 2;
    status->state = *field;
    status->cpu_seconds = 0;
    status->faults = 0;
    status->is_dying = status->is_kernel_worker = false;
    for (int i = 0; field && i < LAST_CPU; i++) {
        if (i == USER_TIME || i == SYSTEM_TIME)
            status->cpu_seconds += (double)strtoull(field, NULL, 10) / sysconf(_SC_CLK_TCK);
        if (i == SYSTEM_TIME)
            status->kernel_seconds = (double)strtoull(field, NULL, 10) / sysconf(_SC_CLK_TCK);
        if (i == MINOR_FAULTS || i == MAJOR_FAULTS)
            status->faults += strtoull(field, NULL, 10);
        if (i == FLAGS) {
            status->is_dying = strtoull(field, NULL, 10) & PF_EXITING;
            status->is_kernel_worker = strtoull(field, NULL, 10) & (PF_IO_WORKER | PF_USER_WORKER);
        }
        if (i == PENDING_SIGNALS && strtoull(field, NULL, 10) >> (SIGKILL - 1) & 1)
            status->is_dying = true;
        if (i == BLOCKED_SIGNALS) /* older kernels gave those flags other meanings */
            status->is_kernel_worker &= strtoull(field, NULL, 10) == ALL_BLOCKABLE;
        field = strchr(field + 1, ' ');
    }
    status->cpu = field ? (int)strtol(field, NULL, 10) : -1;
    return true;
}

uint64_t proc_stat_number(pid_t tid, enum stat_field field)
{
    char line[1024];
    proc_read_thread_file(tid, "stat", line, sizeof line);
    const char *at = strrchr(line, ')');
    for (unsigned i = 0; at && i <= field; i++)
        at = strchr(at + 1, ' ');
    return at ? strtoull(at, NULL, 10) : 0;
}

uint64_t proc_status_number(pid_t tid, const char *key, int base)
{
    char lines[16384], start[48];
    snprintf(start, sizeof start, "\n%s:", key);
    proc_read_thread_file(tid, "status", lines, sizeof lines);
    const char *found = strstr(lines, start);
    return found ? strtoull(found + strlen(start), NULL, base) : 0;
}

size_t proc_namespace_ids(pid_t tid, const char *key, pid_t ids[MOST_NAMESPACES])
{
    char lines[16384], start[48];
    snprintf(start, sizeof start, "\n%s:", key);
    proc_read_thread_file(tid, "status", lines, sizeof lines);
    char *at = strstr(lines, start);
    size_t count = 0;
    for (at = at ? at + strlen(start) : NULL; at && *at == '\t' && count < MOST_NAMESPACES;)
        ids[count++] = (pid_t)strtol(at, &at, 10);
    return count;
}

uint64_t proc_thread_blocks(pid_t tid)
{
    return proc_status_number(tid, "voluntary_ctxt_switches", 10);
}

uint64_t proc_thread_turns(pid_t tid)
{
    char line[128];
    const char *last =
        proc_read_thread_file(tid, "schedstat", line, sizeof line) ? strrchr(line, ' ') : NULL;
    return last ? strtoull(last, NULL, 10) : 0;
}

int proc_open_scheduling(pid_t tid)
{
    return open_thread_file(tid, "schedstat");
}

bool proc_read_scheduling(int file, struct scheduling *scheduling)
{
    char line[128] = "", *rest;
    if (pread(file, line, sizeof line - 1, 0) <= 0)
        return false;
    scheduling->running = (double)strtoull(line, &rest, 10) / 1e9;
    scheduling->ready = (double)strtoull(rest, &rest, 10) / 1e9;
    scheduling->turns = strtoull(rest, NULL, 10);
    return true;
}

/* It has then left a CPU as often as it has been given one. */
bool proc_thread_is_off_cpu(pid_t tid)
{
    uint64_t turns = proc_thread_turns(tid);
    return turns && turns <= proc_thread_blocks(tid) +
                                 proc_status_number(tid, "nonvoluntary_ctxt_switches", 10);
}

double proc_thread_run_time(pid_t tid)
{
    char line[128];
    proc_read_thread_file(tid, "schedstat", line, sizeof line);
    return (double)strtoull(line, NULL, 10) / 1e9;
}

/* "running", or "-1 SP PC", or "NUMBER ARGUMENTS... SP PC" */
bool proc_thread_position(pid_t tid, struct thread_position *position)
{
    char line[256], *at;
    proc_read_thread_file(tid, "syscall", line, sizeof line);
    *position = (struct thread_position){(int)strtol(line, &at, 10)};
    for (size_t i = 0; position->syscall >= 0 && i < COUNT_OF(position->arguments); i++)
        position->arguments[i] = strtoull(at, &at, 16);
    position->sp = strtoull(at, &at, 16);
    position->pc = strtoull(at, &at, 16);
    return position->pc != 0;
}

int proc_thread_syscall(pid_t tid)
{
    struct thread_position position;
    return proc_thread_position(tid, &position) ? position.syscall : -1;
}

uint64_t proc_auxiliary(pid_t tid, unsigned word_size, uint64_t type)
{
    char vector[2048];
    size_t length = proc_read_thread_file(tid, "auxv", vector, sizeof vector);
    for (size_t at = 0; at + 2 * word_size <= length; at += 2 * word_size) {
        uint64_t key = 0, value = 0;
        memcpy(&key, vector + at, word_size);
        memcpy(&value, vector + at + word_size, word_size);
        if (key == type)
            return value;
    }
    return 0;
}

size_t proc_read_memory(pid_t tid, uint64_t address, void *bytes, size_t size)
{
    ssize_t length = process_vm_readv(tid, &(struct iovec){bytes, size}, 1,
                                      &(struct iovec){(void *)(uintptr_t)address, size}, 1, 0);
    return length < 0 ? 0 : length;
}

bool proc_forbids_reading(pid_t tid)
{
    errno = 0;
    return !proc_read_memory(tid, 0, &(char){0}, 1) && errno == EPERM;
}

void proc_read_pieces(pid_t tid, struct memory_piece pieces[], size_t count)
{
    enum { BATCH = 256 };
    struct iovec ours[BATCH], theirs[BATCH];
    for (size_t next = 0; next < count;) {
        size_t batch = MIN(count - next, BATCH), end = next + batch;
        for (size_t i = 0; i < batch; i++) {
            const struct memory_piece *piece = &pieces[next + i];
            ours[i] = (struct iovec){piece->bytes, piece->size};
            theirs[i] = (struct iovec){(void *)(uintptr_t)piece->address, piece->size};
        }
        ssize_t length = process_vm_readv(tid, ours, batch, theirs, batch, 0);
        size_t left = length < 0 ? 0 : length;
        for (; next < end && left >= pieces[next].size; next++)
            left -= pieces[next].size;
        /* The kernel ends a batch at its first bad address. */
        if (next < end)
            pieces[next++].size = left;
    }
}

int proc_open_memory(pid_t tid)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/mem", tid);
    return open(path, O_RDWR | O_CLOEXEC);
}

bool proc_read_words(pid_t tid, uint64_t address, unsigned word_size, uint64_t words[],
                     size_t count)
{
    for (size_t i = 0; i < count; i++) {
        words[i] = 0;
        if (proc_read_memory(tid, address + i * word_size, &words[i], word_size) != word_size)
            return false;
    }
    return true;
}

bool proc_write_words(pid_t tid, uint64_t address, unsigned word_size, const uint64_t words[],
                      size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct iovec theirs = {(void *)(uintptr_t)(address + i * word_size), word_size};
        if (process_vm_writev(tid, &(struct iovec){(void *)&words[i], word_size}, 1, &theirs, 1,
                              0) != (ssize_t)word_size)
            return false;
    }
    return true;
}

/* "START-END r-xp OFFSET DEVICE INODE   PATH" */
static bool parse_mapping(char *line, struct mapping *mapping)
{
    char *fields[5];
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        fields[i] = strsep(&line, " ");
    if (!line || strlen(fields[1]) < 3)
        return false;
    char *dash;
    mapping->start = strtoull(fields[0], &dash, 16);
    mapping->end = strtoull(dash + 1, NULL, 16);
    mapping->readable = fields[1][0] == 'r';
    mapping->executable = fields[1][2] == 'x';
    mapping->offset = strtoull(fields[2], NULL, 16);
    unsigned major = strtoul(fields[3], &dash, 16);
    mapping->device = makedev(major, strtoul(dash + 1, NULL, 16));
    mapping->inode = strtoull(fields[4], NULL, 10);
    line[strcspn(line, "\n")] = '\0';
    for (char *newline = line; (newline = strstr(newline, "\\012"));) {
        *newline++ = '\n';
        memmove(newline, newline + 3, strlen(newline + 3) + 1);
    }
    mapping->path = line + strspn(line, " ");
    return true;
}

void proc_each_mapping(pid_t tid, void (*visit)(void *context, const struct mapping *mapping),
                       void *context)
{
    AUTO_FREE char *path = xasprintf("/proc/%d/maps", tid);
    AUTO_FREE char *line = NULL;
    FILE *maps = fopen(path, "re");
    if (!maps)
        return;
    struct mapping mapping;
    for (size_t size = 0; getline(&line, &size, maps) > 0;)
        if (parse_mapping(line, &mapping))
            visit(context, &mapping);
    fclose(maps);
}
