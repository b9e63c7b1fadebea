#include "capture/capture.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "capture/stretch.h"
#include "profile/names.h"

enum { LONGEST_OUTPUT = 32 << 10 };

static size_t depth_of(const struct capture_options *options, bool will_be_filtered)
{
    return options->max_depth + (will_be_filtered ? SEARCHED_FRAMES : 0);
}

/* Just after a pause, another library can take the place of one that is on the stack. The system's
 * are many and stay, so only the others are checked while the thread is held. */
static bool may_be_plugin(const struct layout *layout, const struct loaded_file *loaded)
{
    return loaded->file != layout->executable && !is_system_library(loaded->file->path);
}

static bool has_same_plugins(const struct layout *layout, pid_t tid)
{
    AUTO_FREE struct loaded_file *plugins = NULL;
    size_t count = 0;
    for (size_t i = 0; i < layout->count; i++)
        if (may_be_plugin(layout, &layout->loaded[i]))
            *APPEND(plugins, count) = layout->loaded[i];
    return !count || layout_is_intact(&(struct layout){.loaded = plugins, .count = count}, tid);
}

static bool has_lost_plugin(const struct layout *paused, const struct layout *later)
{
    for (const struct loaded_file *was = paused->loaded; was < paused->loaded + paused->count;
         was++) {
        const struct loaded_file *is = layout_find(later, was->start);
        if (may_be_plugin(paused, was) && (!is || is->file != was->file))
            return true;
    }
    return false;
}

bool capture_init(struct capture *capture, const struct capture_request *request)
{
    const struct followed_thread *thread = request->thread;
    const struct architecture *arch = thread->process->arch;
    const struct registers *registers = &request->stop->registers;
    size_t depth = depth_of(request->options, request->will_be_filtered);
    struct layout *layout = thread_layout(thread, AS_LAST_SEEN);
    struct loan loan;
    if (!thread->proc_id) {
        *capture = (struct capture){layout_retain(layout)};
        if (!reader_begin(request->reader, thread, request->stop, &loan))
            return false;
        bool has_frames = gdb_read_frames(loan.gdb, loan.thread, depth, &capture->stack);
        return reader_end(request->reader, &loan) && has_frames;
    }
    if (!layout_find(layout, registers->general[arch->pc]) ||
        !has_same_plugins(layout, thread->tid))
        layout = thread_layout(thread, CHECKED);
    *capture = (struct capture){
        layout_retain(layout),
        snapshot_create(&(struct snapshot_request){thread->tid, thread->tid == thread->process->pid,
                                                   arch, registers, layout, depth})};
    return true;
}

void capture_follow_pointers(struct capture *capture, const struct capture_request *request)
{
    if (capture->snapshot && request->options->locals)
        snapshot_follow_pointers(capture->snapshot, request->thread->tid, capture->layout);
}

bool capture_needs_reader(const struct capture_options *options)
{
    return options->method == CAPTURE_LIVE || options->watch_count;
}

/* With the C library's debug info, GDB takes milliseconds to find that a name is unknown. So that
 * is remembered by line, until a library is loaded. */
static const char *evaluate_watch(struct capture *capture, const struct gdb_stack *stack,
                                  const struct capture_request *request, struct loan loan,
                                  const char *expression)
{
    AUTO_FREE char *problem = NULL;
    for (size_t level = 0; level < stack->count; level++) {
        const struct gdb_frame *frame = &stack->frames[level];
        AUTO_FREE char *key = xasprintf("%zu %u %s\n%s", capture->layout->count, frame->line,
                                        frame->function ? frame->function : "", expression);
        if ((problem || level + 1 < stack->count) &&
            map_find(request->unknown_watches, key, strlen(key), NULL))
            continue;
        const char *value = gdb_evaluate(loan.gdb, loan.thread, level, expression);
        const char *error = value ? value : gdb_error(loan.gdb);
        if (value && !same_string(value, GDB_ABSENT))
            return arena_string(&capture->stack.arena, value, strlen(value));
        enum gdb_failure failure = gdb_failure(loan.gdb);
        bool is_last = !value && failure != GDB_UNKNOWN_NAME && failure != GDB_MEANINGLESS_HERE;
        if (!value && failure == GDB_UNKNOWN_NAME)
            map_add(request->unknown_watches, key, strlen(key));
        if (!problem || value || is_last) {
            free(problem);
            problem = value ? xstrdup(value) : xasprintf("<error: %s>", error);
        }
        if (is_last)
            break;
    }
    return problem ? arena_string(&capture->stack.arena, problem, strlen(problem)) : "";
}

static const char *run_command(struct capture *capture, struct loan loan, const char *command)
{
    const char *output = gdb_run_in_thread(loan.gdb, loan.thread, command);
    AUTO_FREE char *problem = output ? NULL : xasprintf("<error: %s>", gdb_error(loan.gdb));
    output = output ? output : problem;
    size_t length = strnlen(output, LONGEST_OUTPUT);
    return arena_string(&capture->stack.arena, output,
                        length - (length && output[length - 1] == '\n'));
}

static void read_watches(struct capture *capture, const struct gdb_stack *frames,
                         const struct capture_request *request, struct loan loan)
{
    const struct capture_options *options = request->options;
    for (size_t i = 0; i < options->watch_count; i++) {
        const char *watch = options->watches[i];
        const char *value = i + options->command_count >= options->watch_count
                                ? run_command(capture, loan, watch)
                                : evaluate_watch(capture, frames, request, loan, watch);
        if (!gdb_is_answering(loan.gdb))
            return;
        capture->watches[i].value = value;
    }
}

static void limit_depth(struct gdb_stack *stack, size_t most)
{
    if (stack->count > most) {
        stack->count = most;
        stack->truncated = true;
    }
}

/* GDB's frames are true only up to the first gap, and the snapshot has the rest. */
void capture_read_live(struct capture *capture, const struct capture_request *request)
{
    const struct capture_options *options = request->options;
    const struct walk *walk = &capture->walk;
    struct engine_event stop = *request->stop;
    capture_unwind(capture, request->thread, options, request->will_be_filtered);
    if (capture->snapshot)
        stop.registers = walk->stretches->registers;
    bool reads_stack = !capture->snapshot || (options->method == CAPTURE_LIVE &&
                                              layout_find(capture->layout, walk->frames->address));
    struct gdb_stack listed = {0}, *frames = reads_stack ? &capture->stack : &listed;
    struct loan loan;
    bool has_gdb = reader_begin(request->reader, request->thread, &stop, &loan), goes_on = false;
    if (has_gdb && capture->snapshot &&
        (reads_stack || options->watch_count > options->command_count) &&
        gdb_read_frames(loan.gdb, loan.thread, options->max_depth, frames))
        goes_on = stretch_fit(walk, 0, frames);
    limit_depth(frames, options->max_depth);
    capture->watches =
        arena_alloc(&capture->stack.arena, options->watch_count * sizeof *capture->watches);
    for (size_t i = 0; i < options->watch_count; i++)
        capture->watches[i] = (struct gdb_variable){options->watches[i], NOT_READ};
    capture->lacks_live_values = !has_gdb;
    if (!has_gdb)
        return;
    read_watches(capture, frames, request, loan);
    if (reads_stack && options->locals)
        gdb_read_variables(loan.gdb, loan.thread, frames);
    capture->lacks_live_values = !reader_end(request->reader, &loan);
    if (capture->lacks_live_values && capture->snapshot)
        capture->stack.count = 0;
    capture->stretches_read = capture->stack.count > 0;
    if (capture->stretches_read && !goes_on)
        capture_end_reading(capture, options);
    gdb_stack_deinit(&listed);
}

static void find_frames(struct walk *found, const struct capture *capture,
                        const struct followed_thread *thread, size_t most_frames)
{
    walk_init(found, &(struct walk_request){capture->snapshot, capture->layout,
                                            address_space_generated_code(thread->process->space),
                                            thread->tid, most_frames});
}

void capture_unwind_quickly(struct capture *capture, const struct capture_request *request)
{
    if (capture->snapshot && !capture->walk.count)
        find_frames(&capture->walk, capture, request->thread,
                    depth_of(request->options, request->will_be_filtered) + 1);
}

/* A library that has only now been unloaded may still be on the stack. */
void capture_unwind(struct capture *capture, const struct followed_thread *thread,
                    const struct capture_options *options, bool will_be_filtered)
{
    const struct snapshot *snapshot = capture->snapshot;
    if (!snapshot || capture->has_checked_layout)
        return;
    struct layout *layout = thread_layout(thread, CHECKED);
    uint64_t pc = snapshot->registers.general[snapshot->arch->pc];
    capture->has_checked_layout = true;
    if (layout != capture->layout && !has_lost_plugin(capture->layout, layout) &&
        (layout_find(layout, pc) || !layout_find(capture->layout, pc))) {
        layout_release(capture->layout);
        capture->layout = layout_retain(layout);
        walk_deinit(&capture->walk);
    }
    if (!capture->walk.count)
        find_frames(&capture->walk, capture, thread, depth_of(options, will_be_filtered) + 1);
}

struct registers capture_registers_at(const struct capture *capture,
                                      const struct followed_thread *thread, size_t level)
{
    struct walk part;
    find_frames(&part, capture, thread, level + 1);
    struct registers registers = part.last;
    registers.general[capture->snapshot->arch->pc] = frame_place(&capture->walk.frames[level]);
    walk_deinit(&part);
    return registers;
}

void capture_end_reading(struct capture *capture, const struct capture_options *options)
{
    limit_depth(&capture->stack, options->max_depth);
    walk_deinit(&capture->walk);
    snapshot_destroy(capture->snapshot);
    capture->snapshot = NULL;
}

void capture_deinit(struct capture *capture)
{
    layout_release(capture->layout);
    snapshot_destroy(capture->snapshot);
    walk_deinit(&capture->walk);
    gdb_stack_deinit(&capture->stack);
    *capture = (struct capture){0};
}
