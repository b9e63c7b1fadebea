/* Stopping a thread, holding it for the driver, and letting it go on. */
#pragma once

#include "linux/stop_effect.h"
#include "tracer/tracees.h"

/* The thread then comes to a STOP_INTERRUPT, whatever other stops come first. */
void thread_interrupt(struct thread *thread);
/* What that would do to the system call that it is in. If that is unknown, ask again soon. */
enum stop_effect thread_stop_effect(struct thread *thread);
/* Interrupts it unless that would do more than `tolerable`, and returns whether it did. */
bool thread_try_interrupt(struct thread *thread, enum stop_effect tolerable);

/* Whether the driver is there, and knows the thread. */
bool thread_can_be_held(const struct tracees *tracees, const struct thread *thread);
void thread_hold(struct thread *thread);

/* Lets a stopped thread go on, with `signal` if that is not 0. If we are leaving its process and
 * the thread needs us no longer, this detaches and frees it. */
void thread_resume(struct tracees *tracees, struct thread *thread, int signal);
/* The same for one that was held, or was read without a stop. */
void thread_end_hold(struct tracees *tracees, struct thread *thread);
/* Leaves it stopped, as job control wants, until a SIGCONT. */
void thread_suspend(struct tracees *tracees, struct thread *thread);
/* Lets it run only up to the stop that is known to come next. */
void thread_proceed(struct thread *thread);

/* The thread's next instruction may be at a site, which it has already met. */
void thread_expect_site(struct thread *thread, uint64_t address);

/* For when a slot may have become free. */
void threads_resume_queued(struct tracees *tracees);
