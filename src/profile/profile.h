/* A profile: everything that a recording found. It owns all that it points to, and its strings
 * are interned, so equal strings have equal pointers. NULL strings and negative times are unknown.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/alloc.h"
#include "base/histogram.h"
#include "base/map.h"

#define UNKNOWN_SECONDS (-1.0)

/* A point in the code. Frames at the same point share one. */
struct place {
    const char *function, *file, *module;
    const char *instruction; /* in a caller's frame, the call */
    uint64_t line;           /* 0 if unknown */
    uint64_t offset;         /* the address in the module's file, which is the same in every run */
    size_t number;           /* among the profile's places */
};

struct variable {
    const char *name, *value;
    bool argument;
    bool by_line; /* the output of a command, which is counted line by line */
};

struct frame {
    const struct place *place;
    uint64_t address;
    const struct variable *variables;
    size_t variable_count;
};

struct sample {
    unsigned id, weight, run;
    int pid, tid;
    bool call_is_partial; /* an end of the call was not seen, so it took at least that long */
    bool waiting;
    bool is_asleep; /* by the scheduler, for which a read from the cache is no wait */
    bool looked_at; /* in the review's random order */
    bool truncated;
    bool is_deadlock, is_unfollowed; /* of a blocker */
    const char *thread, *process;    /* the second only where there could be several */
    double seconds;                  /* since its run began */
    uint64_t call;                   /* from 1; 0 without calls */
    double call_seconds;             /* how long that call took */
    double call_began;               /* since its run began; 0 if unknown */
    double clump;       /* how many of its counts go together, as from one pause; 0 for 1 */
    const char *label;  /* of that call */
    double cpu_seconds; /* of its thread, when that was last seen */
    const char *syscall, *target;
    const char *wait_kind; /* of a futex: "mutex" or the like */
    double ready;          /* the part of its time for which it was awake and had no CPU */
    uint64_t bytes;        /* the size of a read or write that did not block */
    const char **tags;
    size_t tag_count;
    const struct variable *watches;
    size_t watch_count;
    const struct frame *frames; /* innermost first */
    size_t frame_count;
    size_t frames_in_scope;       /* the rest are the callers of the function in scope */
    const struct sample *blocker; /* what it waited for, at the same moment and with its weight */
    /* Of a blocker, which has no frames if they could not be had. */
    const char *relation;
    const struct place *marker; /* stands between the waiting stack and this one */
};

enum { MOST_BLOCKERS = 8 }; /* in one chain */

struct run {
    int exit_code, signal; /* -1 and 0 where they do not apply */
    double wall_seconds, user_seconds, system_seconds;
    double call_seconds; /* the sum of its calls' times, where it has a count of them */
    uint64_t calls, max_rss_kb, minor_faults, major_faults, context_switches;
    const char *host, *rank;
    const char *file; /* that it was merged from */
};

enum scope_method { SCOPE_NONE, SCOPE_BREAKPOINT, SCOPE_FILTER };
/* "breakpoint", "filter" or NULL. */
const char *scope_method_name(enum scope_method method);

/* Which calls were timed: none, every one, a random part, or those that samples landed in. */
enum following { FOLLOWS_NONE, FOLLOWS_ALL, FOLLOWS_SOME, FOLLOWS_SAMPLED };
/* NULL, "all", "some" or "sampled". */
const char *following_name(enum following following);

struct scope {
    const char *function, *thread, *condition; /* as given to -f, --thread and --if */
    double slower_than;
    enum scope_method method;
    double seconds;
    double stop_seconds;    /* that threads spent at breakpoints, which those leave out */
    double dropped_seconds; /* in scope before a move to the filter, and so not among those */
    enum following following;
    uint64_t calls;              /* that were timed and kept */
    struct histogram call_times; /* without those of which an end was not seen */
    bool has_every_call;         /* in scope, among those */
    bool has_labels_from_within; /* their calls, and not from the entries */
    double followed_share;       /* of the calls, if some were followed */
    double surely_found;         /* the shortest such call, if those with samples were */
    struct scope_cpu {
        bool is_known; /* and so are the samples' `is_asleep` and `ready` */
        double kernel_share, faults_per_second; /* of the time on a CPU */
        double throttled_seconds;
        unsigned cpus; /* that it may use, if it was short of them */
    } cpu;
};

struct module {
    const char *path, *build_id;
    bool is_executable;
};

struct label {
    const char *name;
    uint64_t calls;
    double seconds;
};

/* Labels that differ only in their numbers. */
struct label_group {
    const char *name;
    uint64_t calls;
    struct histogram times;
};

enum { SLOWEST_CALLS = 20, MOST_LABELS = 20000 };

struct tag {
    const char *name;
    bool by_eye; /* and not by a pattern, which sees every sample */
};

struct profile {
    const char **command;
    size_t command_count;
    const char *imported_from; /* the file, if another tool took the stacks */
    bool lacks_sample_count;   /* its weights are only in proportion, so there are no ranges */
    uint64_t seed;
    struct scope scope;
    struct histogram pauses;
    struct run *runs;
    size_t run_count;
    struct module *modules;
    size_t module_count;
    struct sample *samples, *idle_threads;
    size_t sample_count, idle_count;
    /* Slowest first. Each is a stack that shows what the call mostly did, or has no frames; it is
     * no sample, and is dated by the call's start. */
    struct sample *slowest;
    size_t slowest_count;
    const char **warnings;
    size_t warning_count;
    struct label *labels;
    size_t label_count;
    struct label_group *label_groups;
    size_t label_group_count;
    struct tag *tags;
    size_t tag_count;
    const struct place **places;
    size_t place_count;
    struct map warning_keys, strings, place_keys, source_keys, label_keys, label_group_keys;
    const char **source_texts;
    size_t source_count;
    struct arena arena;
};

/* What stands for memory that a copy lacks. A value's first gap says more than its others. */
#define NOT_COPIED "<not copied"

void profile_init(struct profile *profile);
void profile_deinit(struct profile *profile);

/* NULL gives NULL. */
const char *profile_intern(struct profile *profile, const char *string);
const struct place *profile_place(struct profile *profile, struct place place);
/* Copies the sample and all that it points to, which may belong to anyone. Gives it the next id. */
enum sample_list { AS_SAMPLE, AS_IDLE_THREAD, AS_SLOW_CALL };
struct sample *profile_add_sample(struct profile *profile, const struct sample *sample,
                                  enum sample_list list);
/* These two ignore what the profile already has. */
void profile_add_module(struct profile *profile, struct module module);
void profile_warn(struct profile *profile, const char *format, ...) PRINTF(2, 3);

/* Finds it, or else adds it. */
struct tag *profile_tag(struct profile *profile, const char *name);

/* `tag` is the profile's own string. */
bool sample_has_tag(const struct sample *sample, const char *tag);
void profile_set_tag(struct profile *profile, struct sample *sample, const char *tag, bool present);

/* Never NULL, but it may be one of which nothing is known. */
const struct run *profile_run_of(const struct profile *profile, const struct sample *sample);
/* "FUNCTION in COMMAND", for a title. The caller frees it. */
char *profile_subject(const struct profile *profile);
/* The number of samples: the sum of the weights. */
uint64_t profile_n(const struct profile *profile);

struct source_key {
    const char *file;
    uint64_t line;
};
void profile_add_source(struct profile *profile, const char *file, uint64_t line, const char *text);
/* `file` is the profile's own string. NULL if the line was not kept. */
const char *profile_source(const struct profile *profile, const char *file, uint64_t line);
const struct source_key *profile_source_key(const struct profile *profile, size_t index);
