/* Keeps the driver and the engine's helper punctual, by a short time slice and by staying off the
 * CPU of a thread that has been in their way. Our children would inherit both, so they are in force
 * only between the two calls of punctuality_set. */
#pragma once

#include "engine/engine.h"

struct punctuality;

struct punctuality *punctuality_create(const struct engine *engine);
void punctuality_destroy(struct punctuality *punctuality);

void punctuality_set(struct punctuality *punctuality, bool is_wanted);
/* Of a thread that is in scope and runs. `was_in_our_way` if it has made a tick late. */
void punctuality_note_thread(struct punctuality *punctuality, pid_t proc_id, bool was_in_our_way);
bool punctuality_has_one_cpu(const struct punctuality *punctuality);
