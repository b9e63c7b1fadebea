#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "gdb/control.h"
#include "gdb/registers.h"
#include "linux/proc.h"
#include "linux/transfer.h"
#include "target/state.h"

bool read_registers(struct target *target, const struct thread *thread, struct registers *registers)
{
    return gdb_read_registers(target->gdb, thread->number, 0, target->register_numbers,
                              target->arch->register_count, registers->general);
}

bool read_stack_pointer(struct target *target, const struct thread *thread, uint64_t *sp)
{
    if (target->shared->link)
        return gdb_read_registers(target->gdb, thread->number, 0,
                                  &target->register_numbers[target->arch->sp], 1, sp);
    return proc_thread_position(thread->tid, sp, &(uint64_t){0});
}

bool read_word(struct target *target, const struct thread *thread, uint64_t address, uint64_t *word)
{
    if (target->shared->link)
        return gdb_read_word(target->gdb, thread->number, address, target->word_size, word);
    return proc_read_words(thread->tid, address, target->word_size, word, 1);
}

void write_registers(struct target *target, const struct thread *thread,
                     const struct registers *from, const struct registers *to)
{
    gdb_change_registers(target->gdb, thread->number, target->arch->register_names, from->general,
                         to->general, target->arch->register_count);
}

/* Each restart begins the timeout anew, so end the call once it has waited that long in all. */
static int64_t result_for_interrupted(struct thread *thread, const struct architecture *arch,
                                      const struct paused_thread *paused)
{
    uint64_t blocks = proc_thread_blocks(thread->tid), sp = paused->registers.general[arch->sp];
    double now = monotonic_now();
    /* Since the last repair, it has blocked once to wait and once for this stop. */
    if (blocks > thread->restart.blocks + 2 || sp != thread->restart.sp ||
        thread->restart.syscall != paused->syscall.number)
        thread->restart.first = now;
    thread->restart.blocks = blocks;
    thread->restart.sp = sp;
    thread->restart.syscall = paused->syscall.number;
    int64_t result;
    double timeout = syscall_timeout(thread->tid, arch, &paused->syscall, &result);
    if (isnan(timeout)) /* it might then never end */
        return -EINTR;
    if (now - thread->restart.first < timeout)
        return RESTART_UNLESS_HANDLED;
    thread->restart.sp = 0;
    return result;
}

struct transfer *repair_transfer_of(struct target *target, pid_t tid)
{
    for (size_t i = 0; i < COUNT_OF(target->shared->transfers); i++)
        if (target->shared->transfers[i].tid == tid)
            return &target->shared->transfers[i];
    return NULL;
}

static void end_transfer(struct target *target, const struct thread *thread,
                         struct transfer *transfer, struct registers *registers)
{
    struct registers finished = transfer->original;
    finished.general[target->arch->syscall_result] = transfer->done;
    write_registers(target, thread, registers, &finished);
    *registers = finished;
    transfer->tid = 0;
}

/* The thread has stopped before, in or after a piece, or else in a signal handler on the way. */
static void continue_transfer(struct target *target, const struct thread *thread,
                              struct transfer *transfer, struct registers *registers,
                              bool stopped_by_us)
{
    const struct architecture *arch = target->arch;
    const uint64_t *is = registers->general;
    struct registers piece;
    if (!transfer_next_piece(thread->tid, arch, &transfer->original, transfer->done, &piece)) {
        end_transfer(target, thread, transfer, registers);
        return;
    }
    size_t buffer = arch->syscall_arguments[1], size = arch->syscall_arguments[2];
    if (is[arch->sp] != piece.general[arch->sp])
        return;
    int64_t result = arch_signed(arch, is[arch->syscall_result]);
    bool was_made =
        is[arch->pc] == transfer->original.general[arch->pc] && is[buffer] == piece.general[buffer];
    bool goes_on = !was_made || (uint64_t)result == is[size] ||
                   (stopped_by_us &&
                    (result > 0 || syscall_state_of(thread->tid, arch, registers).will_wait_on));
    transfer->done += was_made && result > 0 ? result : 0;
    if (!goes_on || target->out_of_patience ||
        !transfer_next_piece(thread->tid, arch, &transfer->original, transfer->done, &piece)) {
        end_transfer(target, thread, transfer, registers);
        return;
    }
    write_registers(target, thread, registers, &piece);
}

/* A GDB without XML support takes every stub for Linux, and makes up a system call's number. */
static void forget_made_up_syscall(struct target *target, const struct thread *thread,
                                   struct registers *registers)
{
    const struct architecture *arch = target->arch;
    uint64_t *number = &registers->general[arch->syscall_number], before;
    if (target->shared->link && (int)*number >= 0 &&
        (!gdb_read_word(target->gdb, thread->number,
                        registers->general[arch->pc] - arch->syscall_length, arch->syscall_length,
                        &before) ||
         memcmp(&before, arch->syscall_site, arch->syscall_length) != 0))
        *number = UINT64_MAX;
}

bool repair_stop(struct target *target, struct thread *thread, struct paused_thread *paused,
                 bool stopped_by_us)
{
    const struct architecture *arch = target->arch;
    *paused = (struct paused_thread){
        .tid = thread->tid, .gdb_thread = thread->number, .arch = arch, .syscall.number = -1};
    if (!arch || !read_registers(target, thread, &paused->registers))
        return !arch;
    forget_made_up_syscall(target, thread, &paused->registers);
    struct transfer *transfer = repair_transfer_of(target, thread->tid);
    if (transfer) {
        continue_transfer(target, thread, transfer, &paused->registers, stopped_by_us);
        if (transfer->tid)
            paused->registers = transfer->original;
    } else if (stopped_by_us && !target->out_of_patience &&
               transfer_was_cut(thread->tid, arch, &paused->registers) &&
               (transfer = repair_transfer_of(target, 0))) {
        transfer->original = paused->registers;
        transfer->done = paused->registers.general[arch->syscall_result];
        transfer->tid = thread->tid;
        continue_transfer(target, thread, transfer, &paused->registers, true);
    }
    paused->syscall = syscall_state_of(thread->tid, arch, &paused->registers);
    paused->syscall.will_wait_on |= transfer && transfer->tid;
    if ((paused->syscall.traits & SYSCALL_RESTARTS_ANOTHER) && thread->last_syscall > 0)
        paused->syscall.number = thread->last_syscall;
    thread->last_syscall = paused->syscall.will_wait_on ? paused->syscall.number : 0;
    if (paused->syscall.needs_repair) {
        struct registers repaired = paused->registers;
        repaired.general[arch->syscall_result] = result_for_interrupted(thread, arch, paused);
        write_registers(target, thread, &paused->registers, &repaired);
    }
    return true;
}

bool repair_may_be_needed(struct target *target, struct thread *thread)
{
    char line[32];
    proc_read_thread_file(thread->tid, "syscall", line, sizeof line);
    if (!target->arch)
        return false;
    int number = (int)strtol(line, NULL, 10);
    unsigned traits = syscall_traits(target->arch, number);
    if (!(traits & SYSCALL_RESTARTS_ANOTHER))
        thread->last_syscall = number;
    return repair_transfer_of(target, thread->tid) || *line == 'r' ||
           (traits & SYSCALL_FAILS_ON_STOP);
}

static void stop_again(struct target *target, struct thread *thread)
{
    /* GDB's own stop may have swallowed one of ours. */
    if ((!thread->sigstop_sent && !repair_may_be_needed(target, thread)) ||
        !proc_thread_is_in_tracing_stop(thread->tid))
        return;
    pause_send_spare_stop(target, thread);
    /* GDB's stop was no sign of a new wait. */
    thread->restart.blocks += proc_thread_blocks(thread->tid) == thread->restart.blocks + 2;
}

/* A stop of ours that is pending when GDB resumes a thread comes before its call returns, and is
 * repaired as usual. GDB tells of the vfork before it stops the threads, and a reply shows that it
 * has; but by then the child may have made its exec. So look both before and after. */
void repair_after_vfork(struct target *target)
{
    for (int look = 0; look < 2 && !target->shared->link && target->thread_count > 1; look++) {
        if (look)
            gdb_check_alive(target->gdb);
        for (size_t i = 0; i < target->thread_count; i++)
            stop_again(target, &target->threads[i]);
    }
}

double resume_thread(struct target *target, const struct thread *thread)
{
    if (target->shared->link)
        remote_resume(target, thread);
    else if (repair_transfer_of(target, thread->tid))
        gdb_step_instruction(target->gdb, thread->number);
    else
        gdb_resume(target->gdb, thread->number);
    return monotonic_now();
}
