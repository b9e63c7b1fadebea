#include "capture/decoder.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/duration.h"
#include "base/map.h"
#include "capture/restored_value.h"
#include "capture/stretch.h"
#include "capture/trace_file.h"
#include "capture/value_budget.h"
#include "gdb/symbols.h"

enum {
    TRIES_FOR_FRAMES = 2,
    TRIES_FOR_VALUES = 4,
    /* After this many, a function's later frames start with less, and cost no further GDBs. */
    FAILURES_TO_DISTRUST = 3,
    FAILURES_TO_GIVE_UP = 6,
    MOST_INLINED = 32, /* into one frame */
    OTHER_FILLER = 0x5a,
};

struct decoder {
    const struct capture_options *options;
    struct gdb *gdb;
    int trace;
    struct placement placement;
    struct value_budget budget;
    bool has_left_out; /* frames of the present stack */
    struct map troublemakers;
    struct trouble {
        unsigned failures[GDB_NO_VALUES];
    } * troubles;
    size_t trouble_count;
    struct map lone_frames;
    char **lone_names;
    size_t lone_count;
    struct map disassembled;
    char **instructions;
    size_t instruction_count;
    unsigned failures_in_a_row;
    bool skip_values;
    struct decoder_losses losses;
    struct error error;
};

struct decoder *decoder_create(const struct capture_options *options)
{
    struct decoder *decoder = xcalloc(1, sizeof *decoder);
    decoder->options = options;
    value_budget_init(&decoder->budget, options);
    decoder->trace = memfd_create("trace", MFD_CLOEXEC);
    return decoder;
}

static void discard_gdb(struct decoder *decoder)
{
    if (decoder->gdb && gdb_is_lost(decoder->gdb))
        fail(&decoder->error, "%s", gdb_error(decoder->gdb));
    gdb_kill(decoder->gdb);
    decoder->gdb = NULL;
    placement_deinit(&decoder->placement);
}

void decoder_destroy(struct decoder *decoder)
{
    if (!decoder)
        return;
    discard_gdb(decoder);
    close(decoder->trace);
    value_budget_deinit(&decoder->budget);
    map_deinit(&decoder->troublemakers);
    free(decoder->troubles);
    map_deinit(&decoder->lone_frames);
    while (decoder->lone_count)
        free(decoder->lone_names[--decoder->lone_count]);
    free(decoder->lone_names);
    map_deinit(&decoder->disassembled);
    while (decoder->instruction_count)
        free(decoder->instructions[--decoder->instruction_count]);
    free(decoder->instructions);
    error_deinit(&decoder->error);
    free(decoder);
}

static bool load_files(struct decoder *decoder, const struct layout *layout,
                       const struct snapshot *snapshot)
{
    if (!decoder->gdb || gdb_is_lost(decoder->gdb) ||
        !placement_update(&decoder->placement, decoder->gdb, layout, snapshot)) {
        discard_gdb(decoder);
        if (!(decoder->gdb = gdb_start(&decoder->options->gdb, &decoder->error)))
            return false;
        placement_update(&decoder->placement, decoder->gdb, layout, snapshot);
    }
    return !gdb_is_lost(decoder->gdb);
}

static bool select_snapshot(struct decoder *decoder, const struct traced_thread *thread)
{
    if (!load_files(decoder, thread->layout, thread->snapshot))
        return false;
    AUTO_TEXT struct text file = {0};
    AUTO_FREE char *path = xasprintf("/proc/%d/fd/%d", getpid(), decoder->trace);
    trace_file_build(&file, thread, &decoder->placement);
    if (pwrite(decoder->trace, file.data, file.length, 0) != (ssize_t)file.length)
        return fail(&decoder->error, "a snapshot could not be handed to GDB");
    return gdb_open_snapshot(decoder->gdb, path) ||
           fail(&decoder->error, "%s", gdb_error(decoder->gdb));
}

static bool read_frames(struct decoder *decoder, const struct traced_thread *thread, size_t depth,
                        struct gdb_stack *stack)
{
    for (int i = 0; i < TRIES_FOR_FRAMES && decoder->failures_in_a_row < FAILURES_TO_GIVE_UP; i++) {
        if (select_snapshot(decoder, thread)) {
            if (gdb_read_frames(decoder->gdb, 0, depth, stack) && !gdb_is_lost(decoder->gdb)) {
                decoder->failures_in_a_row = 0;
                return true;
            }
            fail(&decoder->error, "%s", gdb_error(decoder->gdb));
        }
        decoder->failures_in_a_row += !decoder->gdb || gdb_is_lost(decoder->gdb);
    }
    decoder->losses.stacks++;
    return false;
}

static struct trouble *trouble_with(struct decoder *decoder, const struct gdb_frame *frame)
{
    const char *name = frame->function ? frame->function : "";
    size_t number = map_add(&decoder->troublemakers, name, strlen(name));
    if (number == decoder->trouble_count)
        APPEND(decoder->troubles, decoder->trouble_count);
    return &decoder->troubles[number];
}

/* After each failure, a new GDB tries again with less of the frame that it failed on. */
static void read_values(struct decoder *decoder, const struct traced_thread *thread,
                        struct gdb_stack *stack)
{
    bool lost_some = false;
    for (struct gdb_frame *frame = stack->frames; frame < stack->frames + stack->count; frame++) {
        while (frame->wanted != GDB_NO_VALUES &&
               trouble_with(decoder, frame)->failures[frame->wanted] >= FAILURES_TO_DISTRUST) {
            frame->wanted++;
            lost_some = true;
        }
    }
    struct gdb_frame *culprit;
    for (int tries = 1; (culprit = gdb_read_variables(decoder->gdb, 0, stack)); tries++) {
        lost_some = true;
        trouble_with(decoder, culprit)->failures[culprit->wanted++]++;
        if (tries == TRIES_FOR_VALUES || !select_snapshot(decoder, thread))
            break;
    }
    decoder->losses.values += lost_some;
}

/* The frames in which a value can lie in a register that we lack. Only the innermost function has
 * any in those that a call overwrites. */
static size_t frames_in_doubt(const struct traced_thread *thread, const struct gdb_stack *part,
                              bool is_innermost)
{
    const struct registers *registers = &thread->registers;
    size_t count = 0;
    if (registers->unknown & thread->snapshot->arch->preserved)
        count = part->count;
    else if (is_innermost && !(registers->has_vectors && registers->has_floats))
        while (count < part->count && part->frames[count].address == part->frames->address)
            count++;
    while (count && !part->frames[count - 1].variable_count)
        count--;
    return count;
}

/* A value that depends on those registers changes when they are filled with something else. */
static void drop_doubtful_values(struct decoder *decoder, struct traced_thread thread,
                                 struct gdb_stack *part, size_t count)
{
    struct gdb_stack again = {.count = count};
    again.frames = arena_copy(&again.arena, part->frames, count * sizeof *part->frames);
    thread.filler = OTHER_FILLER;
    bool is_read =
        select_snapshot(decoder, &thread) && !gdb_read_variables(decoder->gdb, 0, &again);
    for (size_t i = 0; i < count; i++) {
        struct gdb_frame *frame = &part->frames[i], *twin = &again.frames[i];
        for (size_t j = 0; j < frame->variable_count; j++)
            if (!is_read || j >= twin->variable_count ||
                !same_string(frame->variables[j].value, twin->variables[j].value))
                frame->variables[j].value = GDB_ABSENT;
    }
    gdb_stack_deinit(&again);
}

static void add_values(struct decoder *decoder, const struct traced_thread *thread,
                       struct gdb_stack *part, bool is_innermost)
{
    struct value_choice choice = value_budget_choose(&decoder->budget, thread->layout, part);
    double began = monotonic_now();
    read_values(decoder, thread, part);
    size_t doubted = frames_in_doubt(thread, part, is_innermost);
    if (doubted)
        drop_doubtful_values(decoder, *thread, part, doubted);
    value_budget_spend(&decoder->budget, choice, monotonic_now() - began);
    decoder->has_left_out |= choice.left_out > 0;
    for (struct gdb_frame *frame = part->frames; frame < part->frames + part->count; frame++)
        for (size_t i = 0; i < frame->variable_count; i++)
            frame->variables[i].value = restore_value(&decoder->placement, thread->layout,
                                                      &part->arena, frame->variables[i].value);
}

static void make_lone_frame(struct gdb_stack *part, uint64_t address, const char *name)
{
    gdb_stack_deinit(part);
    part->frames = arena_alloc(&part->arena, sizeof *part->frames);
    *part->frames =
        (struct gdb_frame){address, name ? arena_string(&part->arena, name, strlen(name)) : NULL};
    part->count = 1;
}

/* Code without tables is a stretch for each frame. If it has only a name, that is asked for once.
 */
static bool find_frames(struct decoder *decoder, const struct capture *capture, size_t index,
                        const struct traced_thread *thread, struct gdb_stack *part)
{
    const struct walk *walk = &capture->walk;
    uint64_t place = frame_place(&walk->frames[walk->stretches[index].first]);
    const struct loaded_file *loaded = layout_find(capture->layout, place);
    if (!loaded) {
        make_lone_frame(part, place, generated_code_name(walk->code, place, walk->mark));
        part->frames->is_generated = true;
        return true;
    }
    uint64_t key[] = {(uintptr_t)loaded->file, place - loaded->bias};
    size_t number;
    bool is_lone = walk->stretches[index].count == 1 && walk->stretches[index].ends_at_gap;
    if (is_lone && map_find(&decoder->lone_frames, key, sizeof key, &number)) {
        make_lone_frame(part, place, decoder->lone_names[number]);
        return true;
    }
    size_t depth =
        walk->stretches[index].ends_at_gap
            ? MIN(decoder->options->max_depth, walk->stretches[index].count * MOST_INLINED)
            : decoder->options->max_depth;
    if (!read_frames(decoder, thread, depth, part)) {
        make_lone_frame(part, walk->frames[walk->stretches[index].first].address, NULL);
        part->truncated = true;
        return false;
    }
    for (size_t i = 0; i < part->count; i++)
        part->frames[i].address =
            placement_back(&decoder->placement, capture->layout, part->frames[i].address);
    if (is_lone && !part->frames->file) {
        map_add(&decoder->lone_frames, key, sizeof key);
        *APPEND(decoder->lone_names, decoder->lone_count) =
            part->frames->function ? xstrdup(part->frames->function) : NULL;
    }
    return true;
}

static bool has_source(const struct gdb_stack *part)
{
    for (size_t i = 0; i < part->count; i++)
        if (part->frames[i].file)
            return true;
    return false;
}

void decoder_read(struct decoder *decoder, struct capture *capture)
{
    const struct snapshot *snapshot = capture->snapshot;
    value_budget_add_stack(&decoder->budget);
    decoder->has_left_out = false;
    for (bool goes_on = true; goes_on && capture->stack.count <= decoder->options->max_depth;) {
        size_t index = capture->stretches_read++;
        struct traced_thread thread = {snapshot, capture->layout,
                                       stretch_registers(&capture->walk, index, snapshot->arch)};
        struct gdb_stack part = {0};
        goes_on = find_frames(decoder, capture, index, &thread, &part) &&
                  stretch_fit(&capture->walk, index, &part);
        if (decoder->options->locals && !decoder->skip_values && has_source(&part))
            add_values(decoder, &thread, &part, index == 0);
        gdb_stack_append(&capture->stack, &part);
    }
    decoder->losses.outer_values += decoder->has_left_out;
    capture_end_reading(capture, decoder->options);
}

/* The addresses in "call 0x5555 <f>" differ from run to run, and the names say more. */
static char *without_addresses(char *instruction)
{
    for (char *at = instruction; at && (at = strstr(at, " 0x")); at++) {
        char *end = at + 3 + strspn(at + 3, "0123456789abcdef");
        if (starts_with(end, " <"))
            memmove(at, end, strlen(end) + 1);
    }
    return instruction;
}

void decoder_disassemble(struct decoder *decoder, struct capture *capture)
{
    struct gdb_stack *stack = &capture->stack;
    for (struct gdb_frame *frame = stack->frames; frame < stack->frames + stack->count; frame++) {
        const struct loaded_file *loaded = layout_find(capture->layout, frame->address);
        if (!loaded || capture->layout->has_only_names || decoder->skip_values ||
            decoder->failures_in_a_row >= FAILURES_TO_GIVE_UP)
            continue;
        bool is_caller = frame->address != stack->frames->address;
        uint64_t key[] = {(uintptr_t)loaded->file, frame->address - loaded->bias, is_caller};
        size_t number = map_add(&decoder->disassembled, key, sizeof key);
        if (number == decoder->instruction_count) {
            char **instruction = APPEND(decoder->instructions, decoder->instruction_count);
            if (load_files(decoder, capture->layout, NULL))
                *instruction = without_addresses(gdb_disassemble(
                    decoder->gdb,
                    placement_forward(&decoder->placement, capture->layout, frame->address),
                    is_caller));
            decoder->failures_in_a_row += !decoder->gdb || gdb_is_lost(decoder->gdb);
        }
        frame->instruction = decoder->instructions[number];
    }
}

char *decoder_demangle(struct decoder *decoder, const char *symbol)
{
    return decoder->gdb ? gdb_demangle(decoder->gdb, symbol)
                        : xstrdup(starts_with(symbol, "_Z") ? "" : symbol);
}

void decoder_skip_values(struct decoder *decoder)
{
    decoder->skip_values = true;
}

struct decoder_losses decoder_losses(const struct decoder *decoder)
{
    struct decoder_losses losses = decoder->losses;
    losses.reason = decoder->error.message ? decoder->error.message
                    : decoder->gdb         ? gdb_error(decoder->gdb)
                                           : "";
    return losses;
}
