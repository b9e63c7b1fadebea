/* An engine without a program. The test sets its clock, its threads and their stacks, and sees what
 * was asked of it. */
#pragma once

#include <elf.h>
#include <stdio.h>

#include "capture/roster.h"
#include "unit.h"

enum { SCRIPTED_THREADS = 8, STACK_WORDS = 512, STACK_BOTTOM = 0x7000000 };

struct scripted_thread {
    struct followed_thread followed;
    char name[32];
    bool is_held;
    double asked_to_pause; /* when; or 0 */
    unsigned pauses, signals;
    struct thread_sites sites;
    uint64_t sp, stack[STACK_WORDS];
};

struct script {
    struct engine engine;
    double now, resume_seconds;
    uint64_t refused_address; /* where no site can go in */
    unsigned killed_clones;
    struct followed_process process;
    struct scripted_thread threads[SCRIPTED_THREADS];
};

static struct scripted_thread *scripted(struct engine *engine, struct thread_ref ref)
{
    return &((struct script *)engine)->threads[ref.number - 1];
}

static double scripted_now(struct engine *engine)
{
    return ((struct script *)engine)->now;
}

static bool scripted_status(struct engine *engine, struct thread_ref ref, pid_t tid,
                            struct thread_status *status)
{
    (void)tid;
    *status = (struct thread_status){.state = 'R', .cpu = -1};
    snprintf(status->name, sizeof status->name, "%s", scripted(engine, ref)->name);
    return true;
}

static bool scripted_pause(struct engine *engine, struct thread_ref ref)
{
    struct scripted_thread *thread = scripted(engine, ref);
    assert_false(thread->is_held || thread->asked_to_pause);
    thread->asked_to_pause = scripted_now(engine);
    thread->pauses++;
    return true;
}

static struct resumption scripted_resume(struct engine *engine, struct thread_ref ref,
                                         const struct thread_sites *sites)
{
    struct script *script = (struct script *)engine;
    struct scripted_thread *thread = scripted(engine, ref);
    if (!thread->is_held)
        return (struct resumption){NOT_HELD, script->now};
    bool is_refused =
        sites && sites->return_address && sites->return_address == script->refused_address;
    thread->is_held = false;
    if (sites)
        thread->sites = is_refused ? (struct thread_sites){0} : *sites;
    script->now += script->resume_seconds;
    return (struct resumption){is_refused ? RESUMED_WITHOUT_SITES : RESUMED, script->now};
}

static uint64_t *stack_word(struct scripted_thread *thread, uint64_t address)
{
    uint64_t index = (address - STACK_BOTTOM) / sizeof *thread->stack;
    return index < STACK_WORDS ? &thread->stack[index] : NULL;
}

static bool scripted_read(struct engine *engine, struct thread_ref ref, pid_t tid, uint64_t address,
                          unsigned size, uint64_t *word)
{
    (void)tid, (void)size;
    const uint64_t *found = stack_word(scripted(engine, ref), address);
    *word = found ? *found : 0;
    return found != NULL;
}

static void scripted_kill_clone(struct engine *engine, struct process_ref process)
{
    (void)process;
    ((struct script *)engine)->killed_clones++;
}

static void script_init(struct script *script, size_t thread_count)
{
    static const struct engine_methods methods = {.thread_status = scripted_status,
                                                  .pause = scripted_pause,
                                                  .resume = scripted_resume,
                                                  .read_word = scripted_read,
                                                  .now = scripted_now,
                                                  .kill_clone = scripted_kill_clone};
    *script = (struct script){{&methods, {.sets_sites = true}},
                              .now = 100,
                              .process = {{1},
                                          .arch = architecture_for(EM_X86_64, sizeof(uint64_t)),
                                          .thread_count = thread_count,
                                          .threads_started = thread_count}};
    for (size_t i = 0; i < thread_count; i++) {
        struct scripted_thread *thread = &script->threads[i];
        thread->followed = (struct followed_thread){{i + 1}, (pid_t)i + 1, 0, &script->process};
        thread->sp = STACK_BOTTOM + sizeof thread->stack / 2;
        snprintf(thread->name, sizeof thread->name, "thread-%zu", i);
    }
}

/* Holds the thread at `pc`, outside any system call. */
static struct engine_event script_stop(struct script *script, struct scripted_thread *thread,
                                       enum engine_event_kind kind, uint64_t pc)
{
    const struct architecture *arch = script->process.arch;
    struct engine_event event = {
        kind,         script->process.ref, thread->followed.ref,      .time = script->now,
        .arch = arch, .is_held = true,     .signals = thread->signals};
    event.registers.general[arch->pc] = pc;
    event.registers.general[arch->sp] = thread->sp;
    event.registers.general[arch->syscall_number] = UINT64_MAX;
    thread->is_held = true;
    thread->asked_to_pause = 0;
    return event;
}
