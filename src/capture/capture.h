/* Turns a paused thread into a stack: at once (live), or later and from a copy. */
#pragma once

#include "base/function_spec.h"
#include "base/map.h"
#include "capture/copy.h"
#include "gdb/stack.h"
#include "profile/names.h"

enum capture_method {
    CAPTURE_COPY,
    CAPTURE_LIVE,
};

struct capture_options {
    enum capture_method method;
    bool locals;
    size_t max_depth;
    const char **watches;
    size_t watch_count, command_count; /* the last so many watches are commands, from --each */
    const char *debug_folders;         /* joined by colons; or NULL */
    const char **source_folders;
    size_t source_folder_count;
    bool debuginfod, is_region;
    const char *gdb_path, **gdb_commands;
    size_t gdb_command_count;
    struct function_spec *functions;
    size_t function_count;
};

/* Frames past --max-depth that are searched for the function in scope. */
enum { SEARCHED_FRAMES = 2048 };

struct capture {
    struct layout *layout;
    struct copy *copy; /* NULL if read in place */
    struct gdb_stack stack;
    struct gdb_variable *watches; /* in the stack's arena, in the order of the options */
};

/* A GDB with the user's commands run, and ready to read values. */
struct gdb *capture_start_gdb(const struct capture_options *options, struct error *error);

struct capture_request {
    struct gdb *gdb;
    int gdb_thread;
    pid_t tid;
    const struct architecture *arch; /* NULL forces a live capture */
    struct registers registers;
    bool in_syscall;
    bool will_be_filtered;
    struct layout *layout;
    struct map *unknown_watches; /* where each is known to name nothing; kept between pauses */
};

/* Reads the frames (live) or makes the copy. Deinit the capture even after a failure. */
bool capture_init(struct capture *capture, const struct capture_options *options,
                  const struct capture_request *request);
/* Reads what must be read in place, once the sample is known to be wanted. */
void capture_read_values(struct capture *capture, const struct capture_options *options,
                         const struct capture_request *request);
void capture_deinit(struct capture *capture);

/* Cuts a stack to --max-depth. */
void capture_limit_depth(struct gdb_stack *stack, const struct capture_options *options);

/* Whether the command's first word is one that would run or change the program. */
bool command_has_effect(const char *command);
/* NULL if an expression is safe, or else the part of it that could change the program. */
const char *expression_side_effect(const char *expression);
