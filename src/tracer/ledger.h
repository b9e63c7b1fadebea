/* A record of each change that the tracer has made to a program, in memory that it shares with the
 * driver. If the tracer is killed, the driver undoes them from this. */
#pragma once

#include <sys/types.h>

#include "tracer/patch.h"

struct ledger;

/* Before the fork that makes the tracer. */
struct ledger *ledger_create(void);
void ledger_destroy(struct ledger *ledger);

/* Both are called before the change, and return its line, or 0 if the ledger is full. */
unsigned ledger_note_patch(struct ledger *ledger, pid_t pid, const struct patch *patch);
unsigned ledger_note_hardware_breakpoint(struct ledger *ledger, pid_t tid);
/* After the change is undone. A line of 0 is none. */
void ledger_strike(struct ledger *ledger, unsigned line);

/* Once the tracer has gone. */
void ledger_undo_all(struct ledger *ledger);
