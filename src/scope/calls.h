/* Follows each thread into a function or region, and out again. The outermost call counts.
 *
 * A site at the function's first instruction begins a call, and one of the thread's own at the
 * return address ends it, so tail calls need no care. Guards see exceptions, longjmp and exits.
 * Whatever they miss is noticed at the next stop, when the call's frame has gone.
 *
 * A call can also be taken up in its middle. A function's shows on the stack of a pause. A region
 * has no frame, so its thread is supposed to be inside until it comes to one of the two ends. */
#pragma once

#include "scope/sites.h"

enum call_event_kind {
    CALL_ENTERED,
    CALL_FOUND,    /* it began at some time before this */
    CALL_SUPPOSED, /* it may have; CALL_FOUND or CALL_DENIED will say */
    CALL_DENIED,
    CALL_LABELLED,    /* its label has been read once more; NULL if that failed */
    CALL_PASSED_OVER, /* it would have been, but for the condition */
    CALL_LEFT,
    CALL_CUT_SHORT,    /* it will not be seen to reach its end */
    CALL_LOST,         /* it ended at some time before this */
    CALL_HELD,         /* a site stopped the thread, and it was none of those */
    CALL_INLINED,      /* the function was entered without a call, so its end cannot be known */
    CALL_UNFOLLOWABLE, /* a site cannot go in at its entry or its return address */
};

struct call_event {
    enum call_event_kind kind;
    const struct followed_thread *thread;
    double stopped, resumed;
    size_t sought;
    const char *label; /* the value of the expression, or NULL */
    double scale;      /* how many calls one that was entered stands for */
    double cost;       /* of the stop, as far as it counts against the budget */
};

/* A call that is about to begin, with the thread held where its arguments have their names. */
struct call_entry {
    const struct followed_thread *thread;
    const struct engine_event *stop;
    enum place_kind kind;
    uint64_t arguments[CALL_ARGUMENTS];
};

/* What a stack shows of the outermost call. Zeroed, there is none. */
struct call_frame {
    uint64_t return_address, top;
    size_t sought;
    bool can_break;      /* the return address is sure enough for a site */
    bool may_lie_beyond; /* the stack, which is cut */
};

struct region_ends {
    uint64_t start, end;
};

struct calls_hooks {
    void *context;
    void (*report)(void *context, const struct call_event *event);
    bool (*is_in_module)(void *context, const struct followed_thread *thread, uint64_t address);
    void (*want_guards)(void *context, const struct followed_thread *thread);
    void (*note_idle_guard)(void *context, const struct followed_thread *thread,
                            bool any_thread_is_in_call);
    /* These two may be NULL. The first tells whether the call counts; we free the label. The second
     * may keep the thread held, until calls_enter_kept. */
    bool (*choose)(void *context, const struct call_entry *entry, char **label);
    bool (*keep)(void *context, const struct followed_thread *thread);
    /* As ration_admit. */
    double (*admit)(void *context, const struct followed_thread *thread, double time);
    /* For a thread that is held at an entry, of which this call is not the one. */
    struct call_frame (*find_outer_call)(void *context, const struct followed_thread *thread,
                                         const struct engine_event *hit);
    /* The sites of its own that a thread can have for a region; zeroed if it must share them. The
     * second comes before a resume, for what calls_need_shared may now give. */
    struct region_ends (*own_ends)(void *context, const struct followed_thread *thread);
    void (*review_ends)(void *context, const struct followed_thread *thread);
    /* For the architecture's longjmp_stack. */
    uint64_t (*pointer_guard)(void *context, const struct followed_thread *thread);
};

struct calls;

struct calls *calls_create(struct engine *engine, bool is_region, struct calls_hooks hooks);
void calls_destroy(struct calls *calls);
/* At first, all are followed. Those in progress go on. */
void calls_set_following(struct calls *calls, enum following following);

/* Resumes the thread, unless it is kept. A clone is ended where its call ends. */
void calls_on_hit(struct calls *calls, const struct followed_thread *thread,
                  const struct engine_event *hit, const struct site_meaning *meaning);
/* Whether a paused thread is to be sampled. If not, it has been resumed. `return_address` is that
 * of its call, or 0 for a region or a thread that is on some other stack. */
bool calls_on_pause(struct calls *calls, const struct followed_thread *thread,
                    const struct engine_event *pause, uint64_t *return_address);
/* For a thread that may be in a call whose entry was not seen. */
void calls_suppose(struct calls *calls, const struct followed_thread *thread, double time);
/* Whether only its stack can tell what call a paused thread is in. If so, the second is to follow,
 * which returns how often this call has been found, or 0 if there is none; UINT_MAX if it was
 * seen to begin. */
bool calls_need_frame(const struct calls *calls, const struct followed_thread *thread);
unsigned calls_on_frame(struct calls *calls, const struct followed_thread *thread,
                        const struct engine_event *pause, const struct call_frame *frame);
/* These two end a pause that calls_on_pause has left to be sampled. */
struct resumption calls_resume(struct calls *calls, const struct followed_thread *thread);
void calls_after_pause(struct calls *calls, const struct followed_thread *thread, double now);

/* Whether some call in the process needs a region's start, or its end, to stop every thread. */
struct shared_ends {
    bool start, end;
};
struct shared_ends calls_need_shared(const struct calls *calls,
                                     const struct followed_process *process);

void calls_on_thread_end(struct calls *calls, const struct followed_thread *thread,
                         const struct engine_event *end);
/* The sites have been out since `time`. */
void calls_on_lapse(struct calls *calls, double time);
/* Ends the calls in progress in a process, once their sites have been removed. */
void calls_cut_short(struct calls *calls, struct process_ref process, double now);

/* Begins the call that `kept` was kept at, in a held clone of it or in that thread itself. */
void calls_enter_kept(struct calls *calls, const struct followed_thread *kept,
                      const struct followed_thread *thread);
