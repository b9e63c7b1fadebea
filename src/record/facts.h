/* What is known of a recording besides its profile. The warnings are made from these two alone. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum recording_end {
    END_NOT_YET,     /* or it has lasted as long as the program */
    END_OF_TIME,     /* by -d */
    END_WITH_ENOUGH, /* calls or samples */
    END_BY_SIGNAL,
    END_BY_FAILURE,
};

/* Those that the filter left out, though they were cut where the function may have been. */
struct unjudged_stacks {
    unsigned stacks, passed; /* the second is how many it let through */
    const char *module;      /* in which the last was cut; NULL for generated code */
};

struct recording_facts {
    enum recording_end end;
    bool died_of_interrupt; /* the program did, or would have, and we got that SIGINT too */
    bool was_signalled, has_one_cpu, has_unknown_function;
    /* The engine. */
    bool repairs_all, shows_in_proc, pauses_all, knows_registers;
    unsigned lapses; /* during which calls may have gone unseen */
    double lapsed_seconds;
    /* The program. The strings are borrowed, and may be NULL. */
    bool is_in_go, may_be_inlined, was_inlined, has_hidden_memory;
    const char *folded_functions, *lost_debug_file, *file_without_it;
    /* Calls. */
    uint64_t calls_seen, calls_passed_over, lost_calls, unlabelled_calls;
    bool had_bad_expression, label_has_moved, thread_was_matched;
    size_t counted_runs; /* since any move to another method */
    double first_run_seconds, all_runs_seconds;
    /* The schedule. */
    double clock, interval, missed_seconds, pause_delays, outlasted_seconds;
    /* Children. */
    bool children_ran;
    size_t children_missed;
    double children_held_seconds;
    /* The GDBs. The reasons are borrowed, and NULL where nothing went wrong. */
    unsigned undecoded_stacks, stacks_without_values, stacks_without_outer_values, lost_readings;
    const char *decoder_trouble, *reader_trouble, *finder_trouble;
    bool was_hurried;
    struct unjudged_stacks unjudged;
    uint64_t strays; /* samples from after a call that had ended unseen */
};
