#include "tracer/own_sites.h"

#include <string.h>

enum { MOST_PASSES = 64 };

static bool set_hardware(struct tracees *tracees, struct thread *thread, uint64_t address)
{
    if (address == thread->hardware.address)
        return true;
    if (!thread->hardware.line)
        thread->hardware.line = ledger_note_hardware_breakpoint(tracees->ledger, thread->tid);
    bool is_set = processor_set_hardware_breakpoint(thread->tid, address);
    if (is_set)
        thread->hardware.address = address;
    if (!thread->hardware.address) {
        ledger_strike(tracees->ledger, thread->hardware.line);
        thread->hardware.line = 0;
    }
    return is_set;
}

static void remove_all(struct thread *thread)
{
    for (size_t i = thread->first_is_in_hardware; i < OWN_SITES; i++)
        if (thread->own.addresses[i])
            sites_remove_owner(thread->process->sites, thread->own.addresses[i]);
    thread->process->skipping_count -= thread->own.skips_entries;
    thread->own = (struct own_sites){0};
    thread->first_is_in_hardware = false;
}

static bool add(struct tracees *tracees, struct thread *thread, const struct own_sites *wanted,
                size_t index)
{
    struct sites *sites = thread->process->sites;
    uint64_t address = wanted->addresses[index];
    const struct site *site = sites_find(sites, address);
    bool needs_hardware = index == 0 && wanted->first_is_in_generated_code;
    bool suits_hardware =
        index == 0 && site && site->is_crowded && thread->process->thread_count > 1;
    if ((needs_hardware || suits_hardware) && tracees->options.has_debug_registers &&
        set_hardware(tracees, thread, address))
        thread->first_is_in_hardware = true;
    else if (needs_hardware || !sites_add_owner(sites, address))
        return false;
    thread->own.addresses[index] = address;
    return true;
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

void own_sites_note_pass(struct tracees *tracees, const struct thread *passing)
{
    if (!passing->process->awaited_count)
        return;
    REGISTRY_EACH (struct thread, thread, &tracees->threads)
        if (thread->process == passing->process &&
            thread->reading.awaited_at == context_pc(&passing->context) &&
            ++thread->reading.passes > MOST_PASSES && !thread_is_held(thread))
            own_sites_end_awaiting(thread);
}

void own_sites_update_hardware(struct tracees *tracees, struct thread *thread)
{
    bool is_wanted = thread->first_is_in_hardware && !thread->process->is_leaving;
    set_hardware(tracees, thread, is_wanted ? thread->own.addresses[0] : 0);
}

void own_sites_review_entries(struct process *process)
{
    if (process->role == ROLE_FOLLOWED && process->thread_count)
        sites_withdraw(process->sites, WITHDRAWN_ENTRIES,
                       process->skipping_count == process->thread_count);
}
