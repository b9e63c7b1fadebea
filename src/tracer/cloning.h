/* Copies of a held process, for --loop-call. They share its open files, so each finds those put
 * back to where they stood for the first. */
#pragma once

#include "tracer/tracees.h"

/* Makes a process that goes on from where a held thread stands. Returns an errno, or 0. */
int cloning_make(struct tracees *tracees, struct thread *original);
/* Before the original goes on: ends its clone, if it has had one, and rewinds its files. */
void cloning_end(struct tracees *tracees, struct thread *original);
