/* Keeps the stops at one process's calls within a share of each thread's time (docs/method.md). A
 * pure state machine, whose chance comes from the seed.
 *
 * Once they take more, calls are admitted only within windows, which random gaps keep apart. A
 * window is measured in the thread's own time, without our stops, so every call has the same chance
 * to begin in one, whatever came before it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct ration_options {
    double share;
    double overdraft; /* the seconds by which a burst may exceed that */
    uint64_t seed;
};

struct ration;

/* It has no gaps, unless it goes on from `last`, that of a process that has ended. */
struct ration *ration_create(struct ration_options options, const struct ration *last, double now);
void ration_destroy(struct ration *ration);

/* For a stop that ended at `now`. Returns whether the thread has overdrawn; it then starts anew. */
bool ration_charge(struct ration *ration, uint64_t thread, double seconds, double now);
/* Its debt passes to the next new thread, or a server could start one for each call. */
void ration_end_thread(struct ration *ration, uint64_t thread, double now);

void ration_forgive_debts(struct ration *ration);

/* After an overdraft: begins a gap, and makes the windows short enough. */
void ration_tighten(struct ration *ration, double now);
/* Opens or shuts a window if that is due, and returns when the next such is. */
double ration_keep_time(struct ration *ration, double now);
/* Whether the entry's sites are to be in. */
bool ration_is_open(const struct ration *ration);
/* They have been since `now`. */
void ration_note_sites(struct ration *ration, double now);

/* For a call that begins at `time`: how many calls it stands for, or 0 if it is not to be followed.
 */
double ration_admit(struct ration *ration, uint64_t thread, double time);
