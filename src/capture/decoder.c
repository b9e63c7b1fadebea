#include "capture/decoder.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/map.h"
#include "capture/trace_file.h"
#include "gdb/symbols.h"
#include "profile/profile.h"

enum {
    TRIES_FOR_FRAMES = 2,
    TRIES_FOR_VALUES = 4,
    /* After this many, a function's later frames start with less, and cost no further GDBs. */
    FAILURES_TO_DISTRUST = 3,
    FAILURES_TO_GIVE_UP = 6,
};

struct decoder {
    const struct capture_options *options;
    struct gdb *gdb;
    int trace;
    struct placement placement;
    struct map troublemakers;
    struct trouble {
        unsigned failures[GDB_NO_VALUES];
    } * troubles;
    size_t trouble_count;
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
    map_deinit(&decoder->troublemakers);
    free(decoder->troubles);
    map_deinit(&decoder->disassembled);
    while (decoder->instruction_count)
        free(decoder->instructions[--decoder->instruction_count]);
    free(decoder->instructions);
    error_deinit(&decoder->error);
    free(decoder);
}

static bool load_files(struct decoder *decoder, const struct capture *capture)
{
    if (!decoder->gdb || gdb_is_lost(decoder->gdb) ||
        !placement_update(&decoder->placement, decoder->gdb, capture->layout, capture->snapshot)) {
        discard_gdb(decoder);
        if (!(decoder->gdb = gdb_start(&decoder->options->gdb, &decoder->error)))
            return false;
        placement_update(&decoder->placement, decoder->gdb, capture->layout, capture->snapshot);
    }
    return !gdb_is_lost(decoder->gdb);
}

static bool select_snapshot(struct decoder *decoder, const struct capture *capture)
{
    if (!load_files(decoder, capture))
        return false;
    AUTO_TEXT struct text file = {0};
    AUTO_FREE char *path = xasprintf("/proc/%d/fd/%d", getpid(), decoder->trace);
    trace_file_build(&file, capture->snapshot, capture->layout, &decoder->placement);
    if (pwrite(decoder->trace, file.data, file.length, 0) != (ssize_t)file.length)
        return fail(&decoder->error, "a snapshot could not be handed to GDB");
    return gdb_open_snapshot(decoder->gdb, path) ||
           fail(&decoder->error, "%s", gdb_error(decoder->gdb));
}

static bool read_frames(struct decoder *decoder, const struct capture *capture, size_t depth,
                        struct gdb_stack *stack)
{
    for (int i = 0; i < TRIES_FOR_FRAMES && decoder->failures_in_a_row < FAILURES_TO_GIVE_UP; i++) {
        if (select_snapshot(decoder, capture)) {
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
static void read_values(struct decoder *decoder, const struct capture *capture,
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
        if (tries == TRIES_FOR_VALUES || !select_snapshot(decoder, capture))
            break;
    }
    decoder->losses.values += lost_some;
}

static void add_gap(struct text *value, bool *is_first)
{
    text_add_string(value,
                    *is_first ? NOT_COPIED "; --capture live would show it>" : NOT_COPIED ">");
    *is_first = false;
}

/* Gives the addresses in a value as the program had them, and says what was not copied. */
static const char *restore_value(const struct decoder *decoder, const struct capture *capture,
                                 struct gdb_stack *stack, const char *value)
{
    static const char *const gaps[] = {
        UNREAD_DOUBLE,
        UNREAD_FLOAT,
        "<unavailable>",
        "<unknown at remote 0x", /* from CPython's printers */
        "<error: value is not available>",
        "<error reading variable: value is not available>",
        "<error: Cannot access memory at address 0x",
        "<error reading variable: Cannot access memory at address 0x"};
    AUTO_TEXT struct text restored = {0};
    bool is_first = true, in_string = false;
    for (const char *at = value; *at;) {
        size_t gap = 0;
        while (gap < COUNT_OF(gaps) && (in_string || !starts_with(at, gaps[gap])))
            gap++;
        const char *gap_end = gap < COUNT_OF(gaps) ? strchr(at, *at == '<' ? '>' : ')') : NULL;
        if (gap_end) {
            add_gap(&restored, &is_first);
            at = gap_end + 1;
        } else if (!in_string && starts_with(at, "0x") &&
                   strspn(at + 2, "0123456789abcdef") - 1 < 12) {
            char *end;
            text_printf(
                &restored, "0x%" PRIx64,
                placement_back(&decoder->placement, capture->layout, strtoull(at, &end, 16)));
            at = end;
        } else {
            size_t length = (*at == '\\' && at[1])                  ? 2
                            : !in_string && starts_with(at, "'\"'") ? 3
                                                                    : 1;
            in_string ^= *at == '"';
            text_add(&restored, at, length);
            at += length;
        }
    }
    return arena_string(&stack->arena, text_string(&restored), restored.length);
}

void decoder_read(struct decoder *decoder, const struct capture *capture, struct gdb_stack *stack)
{
    if (!read_frames(decoder, capture, decoder->options->max_depth, stack)) {
        const struct snapshot *snapshot = capture->snapshot;
        gdb_stack_deinit(stack);
        stack->frames = arena_alloc(&stack->arena, sizeof *stack->frames);
        stack->frames->address = snapshot->registers.general[snapshot->arch->pc];
        stack->count = 1;
        stack->truncated = true;
        return;
    }
    for (size_t i = 0; i < stack->count; i++)
        stack->frames[i].address =
            placement_back(&decoder->placement, capture->layout, stack->frames[i].address);
    if (decoder->options->locals && !decoder->skip_values)
        read_values(decoder, capture, stack);
    for (struct gdb_frame *frame = stack->frames; frame < stack->frames + stack->count; frame++)
        for (size_t i = 0; i < frame->variable_count; i++)
            frame->variables[i].value =
                restore_value(decoder, capture, stack, frame->variables[i].value);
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
            if (load_files(decoder, capture))
                *instruction = without_addresses(gdb_disassemble(
                    decoder->gdb,
                    placement_forward(&decoder->placement, capture->layout, frame->address),
                    is_caller));
            decoder->failures_in_a_row += !decoder->gdb || gdb_is_lost(decoder->gdb);
        }
        frame->instruction = decoder->instructions[number];
    }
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
