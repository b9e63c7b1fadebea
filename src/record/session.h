/* The event loop of a recording: it hands the engine's events to the observer, keeps the time, and
 * decides when the recording ends. */
#pragma once

#include "base/text.h"
#include "record/observer.h"
#include "record/record.h"
#include "record/waiter.h"

/* What the drivers of `run` and `attach` share with the loop. All of it outlives the session. */
struct session_parts {
    const struct record_options *options;
    const struct record_hooks *hooks;
    struct profile *profile;
    struct console *console;
    struct waiter *waiter;
    struct toolkit *toolkit;
    struct observer *observer;
    struct punctuality *punctuality;
    struct recording_facts *facts;
};

/* How `run` and `attach` take part in the loop. */
struct session_hooks {
    void *context;
    /* Several times a second, unless it is NULL. Returns whether there are enough samples. */
    bool (*review)(void *context, double began, double now);
    /* Adds to the line of progress. */
    void (*describe)(void *context, struct text *line);
};

struct session;

struct session *session_create(const struct session_parts *parts);
/* Waits for a save that is under way, and returns how many there have been. */
unsigned session_destroy(struct session *session);

/* Deals with what the engine has to tell of an attach, which puts the sites in, and begins the run.
 */
void session_begin_attached(struct session *session, pid_t first_pid, struct error *error);
/* Follows the processes of one run until none is left, or the recording ends. `launched` is our own
 * child, or 0. Returns when that was. The error is set if the recording failed. */
double session_follow(struct session *session, pid_t launched, struct session_hooks hooks,
                      struct error *error);

/* 0 if no program has run yet. */
pid_t session_first_pid(const struct session *session);
double session_began(const struct session *session);
/* Of the latest run; 0 if its program never ran. */
double session_run_began(const struct session *session);
