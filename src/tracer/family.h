/* How processes and threads come to be traced: by an attach, a fork, an exec or a clone of ours. */
#pragma once

#include "tracer/tracees.h"

/* Stops no thread. Both return an errno, or 0. */
int family_attach(struct tracees *tracees, pid_t pid, pid_t root);
int family_await_exec(struct tracees *tracees, pid_t pid);
/* A clone that was under way at the attach makes a thread that nobody traces, and that a site would
 * kill. This seizes such threads, and returns whether there can be no more. */
bool family_has_all_threads(struct tracees *tracees, pid_t pid, bool is_last_look);

/* At a parent's STOP_CHILD. Resumes the parent, and returns the child's id. */
pid_t family_on_child(struct tracees *tracees, struct thread *parent, bool is_vfork);
void family_on_vfork_done(struct thread *parent);
/* At a thread's first stop. Returns whether that has been dealt with. */
bool family_on_birth(struct tracees *tracees, struct thread *thread);
void family_on_exec(struct tracees *tracees, struct thread *thread);
/* Of a program for a processor that the kernel can run and we cannot trace. */
void family_on_foreign_exec(struct tracees *tracees, struct thread *thread);
/* As a guest enters a system call. */
void family_on_guest_syscall(struct thread *thread);

/* Takes up the stopped child of an injected clone. NULL if its memory is out of our reach. */
struct thread *family_adopt_clone(struct tracees *tracees, const struct thread *original, pid_t pid,
                                  const struct context *context);

/* Lets go of a stopped child whose parent was killed before it could tell of it. */
void family_release_orphan(struct tracees *tracees, pid_t pid);
