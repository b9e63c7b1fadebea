#include <inttypes.h>
#include <stdlib.h>

#include "base/escape.h"
#include "export/code.h"
#include "export/export.h"

#define SELF UINT64_MAX

/* Readers take a function's cost from the calls into it, so every stack gets one root. */
static const struct place root = {.function = "(all samples)"};

/* The time of a line itself, or of a call from it. Functions go by number; the root is last. */
struct cost {
    struct {
        uint64_t function, line, callee;
    } key;
    uint64_t stacks, samples, waiting;
};

struct writer {
    FILE *stream;
    struct function_table table;
    struct map keys, files, modules, functions;
    struct cost *costs;
    size_t cost_count;
};

static void add_cost(struct writer *writer, struct cost at, const struct sample *sample,
                     bool is_charged)
{
    size_t number = map_add(&writer->keys, &at.key, sizeof at.key);
    if (number == writer->cost_count)
        *APPEND(writer->costs, writer->cost_count) = at;
    struct cost *cost = &writer->costs[number];
    cost->stacks += sample->weight;
    cost->samples += is_charged ? sample->weight : 0;
    cost->waiting += is_charged && sample->waiting ? sample->weight : 0;
}

/* Only the call into a function's outermost frame is charged, or recursion would add up. */
static void add_costs(struct writer *writer, const struct selection *selection)
{
    AUTO_FREE const struct sample **charged_for = xcalloc(writer->table.count, sizeof *charged_for);
    for (size_t i = 0; i < selection->count; i++) {
        const struct sample *sample = selection->samples[i];
        struct cost at = {{writer->table.count, 0, SELF}};
        for (size_t level = sample->frame_count; level-- > 0;) {
            const struct place *place = sample->frames[level].place;
            size_t callee = at.key.callee = writer->table.of_place[place->number];
            add_cost(writer, at, sample, charged_for[callee] != sample);
            charged_for[callee] = sample;
            at = (struct cost){{callee, place->line, SELF}};
        }
        add_cost(writer, at, sample, true);
    }
}

static int by_function(const void *a, const void *b)
{
    const struct cost *x = a, *y = b;
    return x->key.function != y->key.function ? COMPARE(x->key.function, y->key.function)
           : x->key.line != y->key.line       ? COMPARE(x->key.line, y->key.line)
                                              : COMPARE(y->key.callee, x->key.callee);
}

static void put_name(FILE *stream, const char *kind, struct map *named, const void *identity,
                     const char *name)
{
    size_t count = named->count, number = map_add(named, &identity, sizeof identity);
    AUTO_FREE char *safe = number == count ? escape_for_terminal(name ? name : "???") : NULL;
    fprintf(stream, "%s=(%zu)%s%s\n", kind, number + 1, safe ? " " : "", safe ? safe : "");
}

static const struct place *put_function(struct writer *writer, size_t function, bool is_callee)
{
    const struct place *place =
        function < writer->table.count ? writer->table.functions[function] : &root;
    FILE *stream = writer->stream;
    put_name(stream, is_callee ? "cob" : "ob", &writer->modules, place->module, place->module);
    /* callgrind_annotate takes its own folder off a caller's path, but not off a callee's, and then
     * sees two functions. It leaves this spelling alone. */
    AUTO_FREE char *file =
        place->file ? xasprintf("%s%s", *place->file == '/' ? "/." : "", place->file) : NULL;
    put_name(stream, is_callee ? "cfi" : "fl", &writer->files, place->file, file);
    put_name(stream, is_callee ? "cfn" : "fn", &writer->functions, place, place->function);
    return place;
}

static void put_header(FILE *stream, const struct selection *selection)
{
    AUTO_FREE char *subject = profile_subject(selection->profile);
    AUTO_FREE char *safe = escape_for_terminal(subject);
    fprintf(stream,
            "# callgrind format\nversion: 1\ncreator: midstride\ncmd: %s\npositions: line\n"
            "event: Samples : Samples, by the wall clock\nevent: Waiting : Samples in a wait\n"
            "events: Samples Waiting\nsummary: %" PRIu64 " %" PRIu64 "\n",
            safe, selection->n, selection->waiting);
}

void export_callgrind(FILE *stream, const struct selection *selection,
                      const struct prompts *prompts)
{
    (void)prompts;
    struct writer writer = {stream};
    function_table_init(&writer.table, selection->profile);
    add_costs(&writer, selection);
    array_sort(writer.costs, writer.cost_count, sizeof *writer.costs, by_function);
    put_header(stream, selection);
    for (size_t i = 0; i < writer.cost_count; i++) {
        const struct cost *cost = &writer.costs[i];
        if (i == 0 || cost->key.function != cost[-1].key.function) {
            fputc('\n', stream);
            put_function(&writer, cost->key.function, false);
            /* callgrind_annotate takes a function's file only from a line of its own cost. */
            if (cost->key.callee != SELF)
                fprintf(stream, "%" PRIu64 " 0 0\n", cost->key.line);
        }
        if (cost->key.callee != SELF) {
            uint64_t line = put_function(&writer, cost->key.callee, true)->line;
            fprintf(stream, "calls=%" PRIu64 " %" PRIu64 "\n", cost->stacks, line);
        }
        fprintf(stream, "%" PRIu64 " %" PRIu64 " %" PRIu64 "\n", cost->key.line, cost->samples,
                cost->waiting);
    }
    function_table_deinit(&writer.table);
    map_deinit(&writer.keys);
    map_deinit(&writer.files);
    map_deinit(&writer.modules);
    map_deinit(&writer.functions);
    free(writer.costs);
}
