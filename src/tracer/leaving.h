/* Getting out of the program's way: for a time, while the driver does not answer, or for good. */
#pragma once

#include "tracer/tracees.h"

/* Resumes every held thread, and takes the sites out. */
void lapse_begin(struct tracees *tracees);
void lapse_end(struct tracees *tracees);
/* Begins a lapse if a thread has been held too long. Returns when one next will have been. */
double lapse_keep_time(struct tracees *tracees, double now);

/* Each thread is let go at its next stop, so one that is stuck in the kernel holds up no other. */
void leave_process(struct tracees *tracees, struct process *process);
/* The same for all, but a thread that needs nothing of us is not stopped: our exit lets it go. */
void leave_all(struct tracees *tracees);
/* Whether only such threads are left. If so, their memory is put in order for that exit. */
bool leave_finish(struct tracees *tracees);
