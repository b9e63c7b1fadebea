#include "tracer/ledger.h"

#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/duration.h"
#include "linux/proc.h"
#include "linux/process.h"
#include "linux/syscall_state.h"
#include "tracer/stop.h"

enum { MOST_LINES = 1 << 18, POLL_US = 100 };
static const double stop_patience = 1;

struct ledger {
    unsigned used, first_free;
    struct line {
        _Atomic enum { FREE, PATCH, HARDWARE_BREAKPOINT } kind;
        pid_t owner;
        unsigned next_free;
        struct patch patch;
    } lines[MOST_LINES];
};

struct ledger *ledger_create(void)
{
    void *memory = mmap(NULL, sizeof(struct ledger), PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return allocated(memory == MAP_FAILED ? NULL : memory);
}

void ledger_destroy(struct ledger *ledger)
{
    munmap(ledger, sizeof *ledger);
}

static unsigned note(struct ledger *ledger, int kind, pid_t owner, struct patch patch)
{
    unsigned number = ledger->first_free;
    if (number)
        ledger->first_free = ledger->lines[number].next_free;
    else if (ledger->used + 1 < MOST_LINES)
        number = ++ledger->used;
    else
        return 0;
    ledger->lines[number].owner = owner;
    ledger->lines[number].patch = patch;
    ledger->lines[number].kind = kind;
    return number;
}

unsigned ledger_note_patch(struct ledger *ledger, pid_t pid, const struct patch *patch)
{
    return note(ledger, PATCH, pid, *patch);
}

unsigned ledger_note_hardware_breakpoint(struct ledger *ledger, pid_t tid)
{
    return note(ledger, HARDWARE_BREAKPOINT, tid, (struct patch){0});
}

void ledger_strike(struct ledger *ledger, unsigned line)
{
    if (!line)
        return;
    ledger->lines[line].kind = FREE;
    ledger->lines[line].next_free = ledger->first_free;
    ledger->first_free = line;
}

static void undo_patch(const struct line *line)
{
    int memory = proc_open_memory(line->owner);
    if (!patch_undo(&line->patch, memory)) { /* its main thread may have exited */
        close(memory);
        patch_undo(&line->patch, memory = proc_open_memory(process_living_thread(line->owner)));
    }
    close(memory);
}

/* Neither a detach nor the tracer's death clears a debug register, and only a tracer can. */
static void clear_hardware_breakpoint(pid_t tid)
{
    int status = 0;
    struct context context = {0};
    ptrace(PTRACE_INTERRUPT, tid, NULL, NULL);
    for (double end = monotonic_now() + stop_patience;
         waitpid(tid, &status, __WALL | WNOHANG) == 0 && monotonic_now() < end;)
        usleep(POLL_US);
    if (!stop_load(stop_decode(status), tid, NULL, &context))
        return;
    context.arch->control->set_hardware_breakpoints(tid, (uint64_t[HARDWARE_BREAKPOINTS]){0});
    if (syscall_state_of(tid, context.arch, &context.registers).needs_repair)
        context.registers.general[context.arch->syscall_result] = RESTART_UNLESS_HANDLED;
    context_store(&context, tid);
    long signal = stop_decode(status).signal;
    ptrace(PTRACE_DETACH, tid, NULL, signal == SIGTRAP ? 0 : signal);
}

void ledger_undo_all(struct ledger *ledger)
{
    struct line *end = ledger->lines + ledger->used + 1;
    for (struct line *line = ledger->lines; line < end; line++)
        if (line->kind == PATCH)
            undo_patch(line);
    /* The socket closes a moment before the kernel lets go of the dead tracer's threads. */
    double deadline = monotonic_now() + stop_patience;
    for (struct line *line = ledger->lines; line < end; line++)
        while (line->kind == HARDWARE_BREAKPOINT &&
               ptrace(PTRACE_SEIZE, line->owner, NULL, NULL) != 0 &&
               process_living_thread(line->owner) && monotonic_now() < deadline)
            usleep(POLL_US);
    for (struct line *line = ledger->lines; line < end; line++)
        if (line->kind == HARDWARE_BREAKPOINT)
            clear_hardware_breakpoint(line->owner);
}
