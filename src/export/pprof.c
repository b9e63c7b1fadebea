/* A gzipped protocol buffer. The numbers of the fields are those of pprof's profile.proto. */
#include <math.h>
#include <string.h>
#include <zlib.h>

#include "base/escape.h"
#include "export/code.h"
#include "export/export.h"

enum { SAMPLE_TYPE = 1, SAMPLE, MAPPING, LOCATION, FUNCTION, STRING, DEFAULT_SAMPLE_TYPE = 14 };
enum { TYPE_NAME = 1, TYPE_UNIT };
enum { SAMPLE_LOCATION = 1, SAMPLE_VALUE, SAMPLE_LABEL };
enum { LABEL_KEY = 1, LABEL_TEXT };
enum { ID = 1 };
enum {
    MAPPING_FILE = 5,
    MAPPING_BUILD_ID,
    MAPPING_HAS_FUNCTIONS,
    MAPPING_HAS_FILES,
    MAPPING_HAS_LINES
};
enum { LOCATION_MAPPING = 2, LOCATION_ADDRESS, LOCATION_LINE };
enum { LINE_FUNCTION = 1, LINE_NUMBER };
enum { FUNCTION_NAME = 2, FUNCTION_FILE = 4 };

struct writer {
    struct text profile;
    struct map strings, modules;
};

static void add_varint(struct text *message, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        text_add_char(message, (char)(value | 0x80));
    text_add_char(message, (char)value);
}

static void add_number(struct text *message, unsigned field, uint64_t value)
{
    add_varint(message, field << 3);
    add_varint(message, value);
}

static void add_bytes(struct text *message, unsigned field, const char *bytes, size_t length)
{
    add_varint(message, field << 3 | 2);
    add_varint(message, length);
    text_add(message, bytes, length);
}

/* Empties the part. */
static void add_part(struct text *message, unsigned field, struct text *part)
{
    add_bytes(message, field, text_string(part), part->length);
    text_deinit(part);
}

static void add_string(struct writer *writer, struct text *message, unsigned field,
                       const char *string)
{
    AUTO_FREE char *valid = escape_for_terminal(string ? string : "");
    add_number(message, field, map_add(&writer->strings, valid, strlen(valid)));
}

static void add_sample_type(struct writer *writer, const char *name, const char *unit)
{
    struct text type = {0};
    add_string(writer, &type, TYPE_NAME, name);
    add_string(writer, &type, TYPE_UNIT, unit);
    add_part(&writer->profile, SAMPLE_TYPE, &type);
}

static void add_label(struct writer *writer, struct text *sample, const char *key, const char *text)
{
    if (!text)
        return;
    struct text label = {0};
    add_string(writer, &label, LABEL_KEY, key);
    add_string(writer, &label, LABEL_TEXT, text);
    add_part(sample, SAMPLE_LABEL, &label);
}

static void add_sample(struct writer *writer, const struct sample *sample, double seconds)
{
    struct text message = {0};
    for (size_t level = 0; level < sample->frame_count; level++)
        add_number(&message, SAMPLE_LOCATION, sample->frames[level].place->number + 1);
    add_number(&message, SAMPLE_VALUE, sample->weight);
    add_number(&message, SAMPLE_VALUE, sample->waiting ? sample->weight : 0);
    if (seconds >= 0)
        add_number(&message, SAMPLE_VALUE, (uint64_t)llround(seconds * 1e9));
    add_label(writer, &message, "thread", sample->thread);
    add_label(writer, &message, "label", sample->label);
    add_label(writer, &message, "syscall", sample->syscall);
    add_label(writer, &message, "wait", sample->waiting ? sample->target : NULL);
    add_part(&writer->profile, SAMPLE, &message);
}

/* Marked as having its symbols, so that pprof does not look for the file. */
static size_t mapping_id(struct writer *writer, const char *path, const char *build_id)
{
    size_t count = writer->modules.count, number = map_add(&writer->modules, &path, sizeof path);
    if (number == count) {
        struct text mapping = {0};
        add_number(&mapping, ID, number + 1);
        add_string(writer, &mapping, MAPPING_FILE, path);
        add_string(writer, &mapping, MAPPING_BUILD_ID, build_id);
        for (unsigned field = MAPPING_HAS_FUNCTIONS; field <= MAPPING_HAS_LINES; field++)
            add_number(&mapping, field, true);
        add_part(&writer->profile, MAPPING, &mapping);
    }
    return number + 1;
}

static void add_code(struct writer *writer, const struct profile *profile)
{
    struct function_table table;
    function_table_init(&table, profile);
    /* pprof takes the first mapping for the program. */
    for (int executables = 1; executables >= 0; executables--)
        for (size_t i = 0; i < profile->module_count; i++)
            if (profile->modules[i].is_executable == executables)
                mapping_id(writer, profile->modules[i].path, profile->modules[i].build_id);
    for (size_t i = 0; i < table.count; i++) {
        struct text function = {0};
        add_number(&function, ID, i + 1);
        add_string(writer, &function, FUNCTION_NAME, table.functions[i]->function);
        add_string(writer, &function, FUNCTION_FILE, table.functions[i]->file);
        add_part(&writer->profile, FUNCTION, &function);
    }
    for (size_t i = 0; i < profile->place_count; i++) {
        struct text location = {0}, line = {0};
        add_number(&line, LINE_FUNCTION, table.of_place[i] + 1);
        add_number(&line, LINE_NUMBER, profile->places[i]->line);
        add_number(&location, ID, i + 1);
        add_number(&location, LOCATION_MAPPING,
                   mapping_id(writer, profile->places[i]->module, NULL));
        add_number(&location, LOCATION_ADDRESS, profile->places[i]->offset);
        add_part(&location, LOCATION_LINE, &line);
        add_part(&writer->profile, LOCATION, &location);
    }
    function_table_deinit(&table);
}

static void put_gzipped(FILE *stream, const struct text *bytes)
{
    enum { WITH_GZIP_HEADER = 16, MEMORY_LEVEL = 8 };
    z_stream zip = {.next_in = (Bytef *)bytes->data, .avail_in = bytes->length};
    deflateInit2(&zip, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + WITH_GZIP_HEADER,
                 MEMORY_LEVEL, Z_DEFAULT_STRATEGY);
    allocated(zip.state);
    zip.avail_out = deflateBound(&zip, bytes->length);
    AUTO_FREE Bytef *zipped = zip.next_out = xcalloc(zip.avail_out, 1);
    deflate(&zip, Z_FINISH);
    fwrite(zipped, 1, zip.total_out, stream);
    deflateEnd(&zip);
}

void export_pprof(FILE *stream, const struct selection *selection, const struct prompts *prompts)
{
    (void)prompts;
    struct writer writer = {0};
    map_add(&writer.strings, "", 0);
    add_sample_type(&writer, "samples", "count");
    add_sample_type(&writer, "waiting", "count");
    if (selection->profile->scope.seconds >= 0)
        add_sample_type(&writer, "wall", "nanoseconds");
    add_string(&writer, &writer.profile, DEFAULT_SAMPLE_TYPE, "samples");
    for (size_t i = 0; i < selection->count; i++)
        add_sample(&writer, selection->samples[i],
                   selection_seconds(selection, selection->samples[i]->weight));
    add_code(&writer, selection->profile);
    for (size_t i = 0; i < writer.strings.count; i++)
        add_bytes(&writer.profile, STRING, writer.strings.keys[i].bytes,
                  writer.strings.keys[i].length);
    put_gzipped(stream, &writer.profile);
    text_deinit(&writer.profile);
    map_deinit(&writer.strings);
    map_deinit(&writer.modules);
}
