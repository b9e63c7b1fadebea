/* Answers the driver's request for a pause. A thread is interrupted only where that does no harm.
 * One in a system call is otherwise read where it is: by the registers from the call's entry if it
 * is followed, or else by the few that /proc shows. Should it stop meanwhile, that stop waits. */
#pragma once

#include "tracer/tracees.h"

void pause_request(struct tracees *tracees, struct thread *thread);
/* At the STOP_INTERRUPT of a thread that the driver wants. Holds or resumes it. */
void pause_on_stop(struct tracees *tracees, struct thread *thread, double time);
/* Holds a stopped thread, and tells the driver. */
void pause_report(struct tracees *tracees, struct thread *thread, enum notice_kind kind,
                  double time);

/* Whether the thread has stayed as it was reported, for as long as it has been held. */
bool pause_has_held(const struct thread *thread);
