#include "capture/capture.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "gdb/registers.h"
#include "gdb/symbols.h"

enum { LONGEST_OUTPUT = 32 << 10 };

struct gdb *capture_start_gdb(const struct capture_options *options, struct error *error)
{
    struct gdb *gdb = gdb_create(options->gdb_path, options->debuginfod, error);
    if (!gdb)
        return NULL;
    gdb_prepare_for_values(gdb);
    if (!gdb_use_debuginfod(gdb, true)) {
        fail(error,
             "%s was built without debuginfod. Name another with --gdb PATH, or download the files "
             "and use --debug-dir.",
             options->gdb_path);
        gdb_kill(gdb);
        return NULL;
    }
    if (options->debug_folders) {
        AUTO_FREE char *usual = gdb_swap_debug_directory(gdb, "");
        AUTO_FREE char *all = xasprintf("%s:%s", options->debug_folders, usual);
        free(gdb_swap_debug_directory(gdb, all));
    }
    for (size_t i = 0; i < options->gdb_command_count; i++) {
        if (!gdb_run_command(gdb, options->gdb_commands[i])) {
            fail(error, "--gdb-command '%s' failed: %s It runs before the program is loaded.",
                 options->gdb_commands[i], gdb_error(gdb));
            gdb_kill(gdb);
            return NULL;
        }
    }
    return gdb;
}

bool capture_init(struct capture *capture, const struct capture_options *options,
                  const struct capture_request *request)
{
    *capture = (struct capture){.layout = layout_retain(request->layout)};
    const struct architecture *arch = request->arch;
    size_t depth = options->max_depth + (request->will_be_filtered ? SEARCHED_FRAMES : 0);
    if (!arch || options->method == CAPTURE_LIVE)
        return gdb_read_frames(request->gdb, request->gdb_thread, depth, &capture->stack);
    struct registers registers = request->registers;
    for (size_t i = 0; i < MAX_VECTOR_REGISTERS; i++)
        registers.vector[i][0] = registers.vector[i][1] = UNREAD_VECTOR;
    /* They are a third of a pause, and only the innermost function's variables can be in them. */
    const struct loaded_file *code = layout_find(request->layout, registers.general[arch->pc]);
    if (options->locals && !request->in_syscall && code &&
        (code->file->may_have_debug_info || options->debug_folders || options->debuginfod) &&
        !gdb_read_vector_registers(request->gdb, request->gdb_thread, arch->vector_prefix,
                                   arch->vector_count, registers.vector))
        return false;
    capture->copy = copy_create(request->tid, arch, &registers, request->layout,
                                (struct copy_reach){depth, options->locals});
    return true;
}

static bool means_nothing_here(const char *error)
{
    return starts_with(error, "No symbol") || strstr(error, "has unknown type") ||
           strstr(error, "no member") || strstr(error, "optimized out") ||
           strstr(error, "extract a component") || strstr(error, "syntax error") ||
           strstr(error, "`this'");
}

/* With the C library's debug info, GDB takes milliseconds to find that a name is unknown. So that
 * is remembered by line, until a library is loaded. */
static const char *evaluate_watch(struct capture *capture, const struct gdb_stack *stack,
                                  const struct capture_request *request, const char *expression)
{
    AUTO_FREE char *problem = NULL;
    for (size_t level = 0; level < stack->count; level++) {
        const struct gdb_frame *frame = &stack->frames[level];
        AUTO_FREE char *key = xasprintf("%zu %u %s\n%s", request->layout->count, frame->line,
                                        frame->function ? frame->function : "", expression);
        if ((problem || level + 1 < stack->count) &&
            map_find(request->unknown_watches, key, strlen(key), NULL))
            continue;
        const char *value = gdb_evaluate(request->gdb, request->gdb_thread, level, expression);
        const char *error = value ? value : gdb_error(request->gdb);
        if (value && !same_string(value, "<optimized out>"))
            return arena_string(&capture->stack.arena, value, strlen(value));
        bool is_last = !value && !means_nothing_here(error);
        if (starts_with(error, "No symbol"))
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

static const char *run_command(struct capture *capture, const struct capture_request *request,
                               const char *command)
{
    const char *output = gdb_run_in_thread(request->gdb, request->gdb_thread, command);
    AUTO_FREE char *problem = output ? NULL : xasprintf("<error: %s>", gdb_error(request->gdb));
    output = output ? output : problem;
    size_t length = strnlen(output, LONGEST_OUTPUT);
    return arena_string(&capture->stack.arena, output,
                        length - (length && output[length - 1] == '\n'));
}

void capture_limit_depth(struct gdb_stack *stack, const struct capture_options *options)
{
    if (stack->count > options->max_depth) {
        stack->count = options->max_depth;
        stack->truncated = true;
    }
}

void capture_read_values(struct capture *capture, const struct capture_options *options,
                         const struct capture_request *request)
{
    capture_limit_depth(&capture->stack, options);
    if (options->locals && capture->stack.count)
        gdb_read_variables(request->gdb, request->gdb_thread, &capture->stack);
    if (options->watch_count)
        capture->watches =
            arena_alloc(&capture->stack.arena, options->watch_count * sizeof *capture->watches);
    struct gdb_stack listed = {0};
    if (capture->copy && options->watch_count > options->command_count)
        gdb_read_frames(request->gdb, request->gdb_thread, options->max_depth, &listed);
    for (size_t i = 0; i < options->watch_count; i++)
        capture->watches[i] = (struct gdb_variable){
            options->watches[i],
            i + options->command_count >= options->watch_count
                ? run_command(capture, request, options->watches[i])
                : evaluate_watch(capture, capture->copy ? &listed : &capture->stack, request,
                                 options->watches[i])};
    gdb_stack_deinit(&listed);
}

void capture_deinit(struct capture *capture)
{
    layout_release(capture->layout);
    copy_destroy(capture->copy);
    gdb_stack_deinit(&capture->stack);
    *capture = (struct capture){0};
}

bool command_has_effect(const char *command)
{
    AUTO_FREE char *word =
        xasprintf(" %.*s ", (int)strcspn(command + strspn(command, " \t"), " \t&/"),
                  command + strspn(command, " \t"));
    return strstr(
               " advance attach c call cont continue detach disconnect fg fin finish interrupt j "
               "jump k kill n next nexti ni q quit exit r return run s set si signal start step "
               "stepi u until ",
               word) != NULL;
}

/* GDB can be told not to write memory or call functions, but not to leave registers alone. */
const char *expression_side_effect(const char *expression)
{
    static const char *const harmless[] = {"==", "!=", "<=", ">="};
    static const char *const harmful[] = {"<<=", ">>=", "++", "--", "$_shell"};
    for (const char *at = expression; *at; at++) {
        if (*at == '"' || (*at == '\'' && at[1] && (at[2] == '\'' || at[1] == '\\'))) {
            for (char quote = *at; at[1] && *++at != quote;)
                at += *at == '\\' && at[1];
            continue;
        }
        for (size_t i = 0; i < COUNT_OF(harmful); i++)
            if (starts_with(at, harmful[i]))
                return harmful[i];
        if (*at == '=' && at[1] != '=')
            return "=";
        for (size_t i = 0; i < COUNT_OF(harmless); i++) {
            if (starts_with(at, harmless[i])) {
                at++;
                break;
            }
        }
    }
    return NULL;
}
