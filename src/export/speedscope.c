#include "export/code.h"
#include "export/export.h"
#include "export/json.h"

static json_t *frames_of(const struct function_table *table)
{
    json_t *frames = json_array();
    for (size_t i = 0; i < table->count; i++) {
        const struct place *place = table->functions[i];
        const char *home = place->file ? place->file : place->module;
        json_array_append_new(frames, json_pack("{soso*}", "name", json_text(place->function),
                                                "file", home ? json_text(home) : NULL));
    }
    return frames;
}

void export_speedscope(FILE *stream, const struct selection *selection,
                       const struct prompts *prompts)
{
    (void)prompts;
    struct function_table table;
    function_table_init(&table, selection->profile);
    json_t *stacks = json_array(), *weights = json_array();
    for (size_t i = 0; i < selection->count; i++) {
        const struct sample *sample = selection->samples[i];
        json_t *stack = json_array();
        for (size_t level = sample->frame_count; level-- > 0;)
            json_array_append_new(stack,
                                  json_count(table.of_place[sample->frames[level].place->number]));
        json_array_append_new(stacks, stack);
        json_array_append_new(weights, json_count(sample->weight));
    }
    AUTO_FREE char *subject = profile_subject(selection->profile);
    json_t *profile = json_pack("{ss so ss si so so so}", "type", "sampled", "name",
                                json_text(subject), "unit", "none", "startValue", 0, "endValue",
                                json_count(selection->n), "samples", stacks, "weights", weights);
    json_put(stream, "",
             json_pack("{ss ss so s{so} s[o]}", "$schema",
                       "https://www.speedscope.app/file-format-schema.json", "exporter",
                       "midstride", "name", json_text(subject), "shared", "frames",
                       frames_of(&table), "profiles", profile));
    fputc('\n', stream);
    function_table_deinit(&table);
}
