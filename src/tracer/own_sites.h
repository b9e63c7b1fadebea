/* The sites that stop one thread alone, such as the return of its call.
 *
 * A breakpoint in memory can be taken out without stopping anyone, so it is the first choice. But
 * other threads must then be taken past it; where that has happened, the thread gets a debug
 * register. It also gets one in generated code, which may move or be shared. */
#pragma once

#include "tracer/tracees.h"

/* Replaces them. If any cannot go in, the thread is left with none. To gain a site, it must be
 * held. */
bool own_sites_set(struct tracees *tracees, struct thread *thread, const struct own_sites *wanted);
bool own_sites_include(const struct thread *thread, uint64_t address);
bool own_sites_are_in_register(const struct thread *thread, uint64_t address);
/* The site at the thread's pc, if a debug register would otherwise stop it there for ever. If that
 * cannot be passed, the thread loses its sites. */
struct site *own_sites_to_pass_in_register(struct thread *thread);

/* Has a blocked thread stop as its system call returns to `address`. It need not be stopped. */
bool own_sites_await_return(struct thread *thread, uint64_t address);
void own_sites_end_awaiting(struct thread *thread);
/* At any hit. A site that keeps stopping other threads moves to a register, and a wait for a return
 * there is given up. */
void own_sites_note_pass(struct tracees *tracees, const struct thread *passing);

/* Brings a stopped thread's debug register up to date. */
void own_sites_update_hardware(struct tracees *tracees, struct thread *thread);
/* Takes the entries out if every thread skips them, as in a deep recursion, or puts them back. */
void own_sites_review_entries(struct process *process);
