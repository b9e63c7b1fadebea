/* Tells the user what keeps a process from being sampled as it should, and lets it go if nothing
 * true could be learnt of it. */
#pragma once

#include "engine/engine.h"
#include "record/console.h"

void obstacles_check_start(struct console *console, struct engine *engine,
                           const struct engine_event *start);
/* A process can hide its memory at any time. */
bool obstacles_check_memory(struct console *console, pid_t tid);
