#include "tracer/own_sites.h"

#include <string.h>

#include "tracer/running.h"

enum { MOST_PASSES = 64 };

static bool set_hardware(struct tracees *tracees, struct thread *thread,
                         const uint64_t addresses[OWN_SITES])
{
    uint64_t *present = thread->hardware.addresses;
    if (memcmp(addresses, present, sizeof thread->hardware.addresses) == 0)
        return true;
    if (!thread->hardware.line)
        thread->hardware.line = ledger_note_hardware_breakpoint(tracees->ledger, thread->tid);
    bool is_set = thread->process->arch->control->set_hardware_breakpoints(thread->tid, addresses);
    if (is_set)
        memcpy(present, addresses, sizeof thread->hardware.addresses);
    if (!present[0] && !present[1]) {
        ledger_strike(tracees->ledger, thread->hardware.line);
        thread->hardware.line = 0;
    }
    return is_set;
}

static bool fill_registers(struct tracees *tracees, struct thread *thread)
{
    uint64_t addresses[OWN_SITES] = {0};
    for (size_t i = 0; i < OWN_SITES && !thread->process->is_leaving; i++)
        addresses[i] = thread->own_places[i].wants_register ? thread->own.addresses[i] : 0;
    return set_hardware(tracees, thread, addresses);
}

static bool put_in_memory(struct thread *thread, size_t index)
{
    thread->own_places[index].wants_register = false;
    return thread->own_places[index].is_in_memory =
               thread->own_places[index].is_in_memory ||
               (!(index == 0 && thread->own.first_is_in_generated_code) &&
                sites_add_owner(thread->process->sites, thread->own.addresses[index]));
}

static void take_out_of_memory(struct thread *thread, size_t index)
{
    if (thread->own_places[index].is_in_memory)
        sites_remove_owner(thread->process->sites, thread->own.addresses[index]);
    thread->own_places[index].is_in_memory = false;
}

static void remove_all(struct thread *thread)
{
    for (size_t i = 0; i < OWN_SITES; i++)
        take_out_of_memory(thread, i);
    thread->process->skipping_count -= thread->own.skips_entries;
    thread->own = (struct own_sites){0};
    memset(thread->own_places, 0, sizeof thread->own_places);
}

/* One that is read without a stop gets its register as its system call returns, if it stops there.
 */
static bool add(struct tracees *tracees, struct thread *thread, const struct own_sites *wanted,
                size_t index)
{
    const struct site *site = sites_find(thread->process->sites, wanted->addresses[index]);
    bool is_crowded = wanted->are_busy || (index == 0 && site && site->is_crowded);
    bool will_stop = thread->reading.state == READ_IN_FOLLOWED_CALL || thread->reading.awaited_at;
    thread->own.addresses[index] = wanted->addresses[index];
    thread->own.first_is_in_generated_code = wanted->first_is_in_generated_code;
    thread->own_places[index].wants_register =
        tracees->options.has_debug_registers &&
        thread->process->sigtrap.action != TRAP_HANDLER_UNKNOWN &&
        ((index == 0 && wanted->first_is_in_generated_code) ||
         (is_crowded && thread->process->thread_count > 1));
    return (thread->own_places[index].wants_register &&
            (thread->reading.state == NOT_READ ? fill_registers(tracees, thread) : will_stop)) ||
           put_in_memory(thread, index);
}

bool own_sites_set(struct tracees *tracees, struct thread *thread, const struct own_sites *wanted)
{
    bool all_are_in = true;
    if (memcmp(thread->own.addresses, wanted->addresses, sizeof wanted->addresses) != 0) {
        remove_all(thread);
        for (size_t i = 0; i < OWN_SITES && all_are_in; i++)
            all_are_in = !wanted->addresses[i] || add(tracees, thread, wanted, i);
    }
    thread->process->skipping_count += wanted->skips_entries - thread->own.skips_entries;
    thread->own.skips_entries = wanted->skips_entries;
    thread->own.last_sp = wanted->last_sp;
    thread->own.stays_sampled = wanted->stays_sampled;
    thread->following.is_wanted = wanted->is_sampled;
    if (!all_are_in)
        remove_all(thread);
    own_sites_review_entries(thread->process);
    return all_are_in;
}

bool own_sites_include(const struct thread *thread, uint64_t address)
{
    for (size_t i = 0; i < OWN_SITES; i++)
        if (thread->own.addresses[i] == address)
            return true;
    return false;
}

bool own_sites_are_in_register(const struct thread *thread, uint64_t address)
{
    return thread->hardware.line &&
           (thread->hardware.addresses[0] == address || thread->hardware.addresses[1] == address);
}

struct site *own_sites_to_pass_in_register(struct thread *thread)
{
    uint64_t pc = context_pc(&thread->context);
    for (size_t i = 0; i < OWN_SITES; i++) {
        if (thread->own.addresses[i] != pc || !thread->own_places[i].wants_register ||
            thread->context.arch->control->passes_hardware_breakpoint)
            continue;
        struct site *site = sites_prepare(thread->process->sites, pc);
        if (!site)
            remove_all(thread);
        return site;
    }
    return NULL;
}

bool own_sites_await_return(struct thread *thread, uint64_t address)
{
    own_sites_end_awaiting(thread);
    if (!sites_add_owner(thread->process->sites, address))
        return false;
    thread->reading.awaited_at = address;
    thread->reading.insertion = sites_find(thread->process->sites, address)->insertions;
    thread->reading.passes = 0;
    thread->process->awaited_count++;
    return true;
}

void own_sites_end_awaiting(struct thread *thread)
{
    if (!thread->reading.awaited_at)
        return;
    sites_remove_owner(thread->process->sites, thread->reading.awaited_at);
    thread->reading.awaited_at = 0;
    thread->process->awaited_count--;
}

/* A thread that may not be stopped for that goes without the site until it next is. */
static void move_to_register(struct thread *thread, size_t index)
{
    thread->own_places[index].wants_register = true;
    if (thread->state == THREAD_RUNNING && !thread_is_held(thread) &&
        !thread_try_interrupt(thread, EFFECT_NONE))
        take_out_of_memory(thread, index);
}

void own_sites_note_pass(struct tracees *tracees, const struct thread *passing)
{
    uint64_t address = context_pc(&passing->context);
    const struct site *site = sites_find(passing->process->sites, address);
    if (!site || site->owners <= own_sites_include(passing, address))
        return;
    REGISTRY_EACH (struct thread, thread, &tracees->threads) {
        if (thread->process != passing->process || thread == passing)
            continue;
        if (thread->reading.awaited_at == address && ++thread->reading.passes > MOST_PASSES &&
            !thread_is_held(thread))
            own_sites_end_awaiting(thread);
        for (size_t i = 0; i < OWN_SITES && tracees->options.has_debug_registers; i++)
            if (thread->own.addresses[i] == address && thread->own_places[i].is_in_memory &&
                !site->is_shared && ++thread->own_places[i].passes == MOST_PASSES)
                move_to_register(thread, i);
    }
}

void own_sites_update_hardware(struct tracees *tracees, struct thread *thread)
{
    bool is_filled = fill_registers(tracees, thread);
    for (size_t i = 0; i < OWN_SITES; i++) {
        if (thread->own_places[i].wants_register && is_filled)
            take_out_of_memory(thread, i);
        else if (thread->own_places[i].wants_register)
            put_in_memory(thread, i);
    }
}

void own_sites_review_entries(struct process *process)
{
    if (process->role == ROLE_FOLLOWED && process->thread_count)
        sites_withdraw(process->sites, WITHDRAWN_ENTRIES,
                       process->skipping_count == process->thread_count);
}
