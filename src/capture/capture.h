/* Turns a paused thread into a stack: later, from a snapshot, or at once, through the reader. */
#pragma once

#include "base/function_spec.h"
#include "base/map.h"
#include "capture/reader.h"
#include "capture/unwinder.h"
#include "gdb/stack.h"

enum capture_method { CAPTURE_AUTO, CAPTURE_COPY, CAPTURE_LIVE };

struct capture_options {
    enum capture_method method;
    bool locals;
    size_t max_depth;
    const char **watches;
    size_t watch_count, command_count; /* the last so many watches are commands, from --each */
    const char **source_folders;
    size_t source_folder_count;
    struct gdb_settings gdb;
    bool is_region;
    struct function_spec *functions;
    size_t function_count;
};

/* The value of a watch that GDB did not give in time. */
#define NOT_READ "<error: GDB did not answer>"

/* Frames past --max-depth that are searched for the function in scope. */
enum { SEARCHED_FRAMES = 2048 };

/* Zeroed, it is empty. */
struct capture {
    struct layout *layout;
    struct snapshot *snapshot; /* NULL once the stack has been read */
    struct walk walk;
    bool has_checked_layout;
    bool lacks_live_values; /* which were wanted, but GDB was late or lost */
    size_t stretches_read;  /* into the stack */
    struct gdb_stack stack;
    struct gdb_variable *watches; /* in the stack's arena, in the order of the options */
};

struct capture_request {
    const struct capture_options *options;
    struct reader *reader;
    const struct followed_thread *thread;
    const struct engine_event *stop;
    bool will_be_filtered;
    struct map *unknown_watches; /* where each is known to name nothing; kept between pauses */
};

/* Takes a snapshot or, where /proc does not show the thread, reads its frames. Deinit the capture
 * even after a failure. */
bool capture_init(struct capture *capture, const struct capture_request *request);
/* Adds what the stack points to, for a sample that may be wanted. */
void capture_follow_pointers(struct capture *capture, const struct capture_request *request);
/* Whether the options need anything else from the paused thread. */
bool capture_needs_reader(const struct capture_options *options);
/* Reads that, once the sample is known to be wanted. What GDB fails to give comes from the snapshot
 * later, or stays unknown. */
void capture_read_live(struct capture *capture, const struct capture_request *request);
/* Finds a snapshot's frames, if that has yet to be done. This must come soon, while generated code
 * and libraries are still as they were; the thread need not be held. */
void capture_unwind(struct capture *capture, const struct followed_thread *thread,
                    const struct capture_options *options, bool will_be_filtered);
/* For a thread that is kept waiting: goes by the modules as they were last seen. capture_unwind
 * must follow. */
void capture_unwind_quickly(struct capture *capture, const struct capture_request *request);
/* Those of one of the walk's frames, standing within the call that it has made. */
struct registers capture_registers_at(const struct capture *capture,
                                      const struct followed_thread *thread, size_t level);
/* The stack has all its frames. Cuts it to the options' depth, and frees what it came from. */
void capture_end_reading(struct capture *capture, const struct capture_options *options);
void capture_deinit(struct capture *capture);
