/* Takes one thread past the site that it stands on, while the site stays in for all others. */
#pragma once

#include "tracer/sites.h"
#include "tracer/stop.h"

enum { MOST_RETURNS = 8 };

/* Zeroed, the thread is in no slot. */
struct passage {
    bool is_in_slot;
    bool jumps_back; /* so it may have left, which only its next stop shows */
    struct instruction instruction;
    struct displacement displacement;
    /* The sites that the thread will meet again, because it was stopped before it had passed. A
     * signal's handler can run meanwhile, and be stopped in the same way. */
    struct expected_return {
        uint64_t sp;
        unsigned insertion;
    } returns[MOST_RETURNS];
    unsigned return_count;
};

/* Changes the context so that the thread runs past the site. Fails if it must wait for a slot. With
 * `must_stop`, a thread that gets a slot stops at its end. */
bool passage_begin(struct passage *passage, struct sites *sites, struct site *site, pid_t tid,
                   struct context *context, bool must_stop);
/* First of all at any stop. */
void passage_note_stop(struct passage *passage, struct sites *sites, const struct context *context);
/* Whether the SIGTRAP that the thread has stopped at ends its time in the slot. */
bool passage_explains_trap(const struct passage *passage, const struct context *context, int code);
/* At any stop. Moves the thread back out of its slot, if it is in one. */
/* Returns whether the thread is back on the site, which it will meet again. */
bool passage_end(struct passage *passage, struct sites *sites, pid_t tid, struct context *context,
                 bool is_at_our_trap);
/* For a thread that has gone, or is known to have left the slot. */
void passage_abandon(struct passage *passage, struct sites *sites);

/* Notes that the next hit at `address` in this frame is no new one. */
void passage_expect_return(struct passage *passage, const struct sites *sites,
                           const struct context *context, uint64_t address);
/* Whether this hit is such a one, which is then no longer expected. */
bool passage_take_return(struct passage *passage, const struct site *site,
                         const struct context *context);
