#include "hints/prompts.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/embed.h"
#include "base/text.h"
#include "base/xml_reader.h"

EMBED(opening_xml, "prompts/opening.xml");
EMBED(walk_xml, "prompts/walk.xml");
EMBED(hints_xml, "prompts/hints.xml");

enum { PROMPTS_FORMAT = 1, MOST_HINTS = 1000 };

struct reading {
    struct prompts *prompts;
    struct hint *hint;
    size_t bytes_under;
};

static const struct element {
    const char *name, *parent, *attributes;
    bool has_text;
} elements[] = {
    {"prompts", "", " format "},
    {"opening", "prompts", ""},
    {"paragraph", "opening", "", true},
    {"walk", "prompts", ""},
    {"introduction", "walk", "", true},
    {"question", "walk", "", true},
    {"on-repeat", "walk", "", true},
    {"hint", "prompts", " name repeated "},
    {"when", "hint", " bytes-under ", true},
    {"unless", "hint", "", true},
    {"ask", "hint", "", true},
};

static const struct element *element_called(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(elements); i++)
        if (same_string(elements[i].name, name))
            return &elements[i];
    return NULL;
}

static const char *as_one_line(struct prompts *prompts, const char *text)
{
    AUTO_TEXT struct text line = {0};
    for (; *text; text++) {
        if (!isspace((unsigned char)*text))
            text_add_char(&line, *text);
        else if (line.length && text[1] && !isspace((unsigned char)text[1]))
            text_add_char(&line, ' ');
    }
    return arena_string(&prompts->arena, text_string(&line), line.length);
}

static void refuse_element(struct xml_reader *xml, const char *name, const char *parent)
{
    AUTO_TEXT struct text allowed = {0};
    for (size_t i = 0; i < COUNT_OF(elements); i++)
        if (same_string(elements[i].parent, parent))
            text_printf(&allowed, "%s<%s>", allowed.length ? ", " : "", elements[i].name);
    xml_fail(xml, "<%.40s> does not belong here, only %s", name,
             allowed.length ? text_string(&allowed) : "text");
}

static void start_hint(struct xml_reader *xml, struct reading *reading)
{
    struct prompts *prompts = reading->prompts;
    const char *name = as_one_line(prompts, xml_required(xml, "name")),
               *repeated = xml_attribute(xml, "repeated");
    if (repeated && !same_string(repeated, "yes") && !same_string(repeated, "no"))
        xml_fail(xml, "repeated is yes or no, not \"%.40s\"", repeated);
    if (prompts->hint_count == MOST_HINTS)
        xml_fail(xml, "there are more than %d hints", MOST_HINTS);
    size_t index = 0;
    while (index < prompts->hint_count && !same_string(prompts->hints[index].name, name))
        index++;
    reading->hint = index < prompts->hint_count ? &prompts->hints[index]
                                                : APPEND(prompts->hints, prompts->hint_count);
    free(reading->hint->conditions);
    *reading->hint = (struct hint){.name = name, .needs_repeats = same_string(repeated, "yes")};
}

static void on_start(struct xml_reader *xml, void *context, const char *name, const char *parent)
{
    struct reading *reading = context;
    const struct element *element = element_called(name);
    if (!element || !same_string(element->parent, parent)) {
        refuse_element(xml, name, parent);
        return;
    }
    if (xml_unsigned(xml, "format", UINT32_MAX, PROMPTS_FORMAT) > PROMPTS_FORMAT)
        xml_fail(xml, "its format is for a newer midstride, so upgrade");
    xml_allow_attributes(xml, element->attributes);
    reading->bytes_under = xml_unsigned(xml, "bytes-under", SIZE_MAX, 0);
    if (same_string(name, "hint"))
        start_hint(xml, reading);
    else if (same_string(name, "opening"))
        reading->prompts->opening_count = 0;
}

static void check_hint(struct xml_reader *xml, const struct hint *hint)
{
    bool has_when = false;
    for (size_t i = 0; i < hint->condition_count; i++)
        has_when |= !hint->conditions[i].excludes;
    if (!has_when || !hint->question)
        xml_fail(xml, "the hint %.40s has no <%s>", hint->name, has_when ? "ask" : "when");
}

static void on_end(struct xml_reader *xml, void *context, const char *name, const char *text)
{
    struct reading *reading = context;
    struct prompts *prompts = reading->prompts;
    const char *line = as_one_line(prompts, text);
    if (element_called(name)->has_text != (*line != '\0'))
        xml_fail(xml, *line ? "<%s> has text outside its elements" : "<%s> is empty", name);
    else if (same_string(name, "paragraph"))
        *APPEND(prompts->opening, prompts->opening_count) = line;
    else if (same_string(name, "introduction"))
        prompts->walk_introduction = line;
    else if (same_string(name, "question"))
        prompts->walk_question = line;
    else if (same_string(name, "on-repeat"))
        prompts->walk_on_repeat = line;
    else if (same_string(name, "ask"))
        reading->hint->question = line;
    else if (same_string(name, "when") || same_string(name, "unless"))
        *APPEND(reading->hint->conditions, reading->hint->condition_count) =
            (struct condition){line, reading->bytes_under, same_string(name, "unless")};
    else if (same_string(name, "hint"))
        check_hint(xml, reading->hint);
}

static bool read_and_close(struct prompts *prompts, FILE *stream, struct error *error)
{
    struct reading reading = {prompts};
    bool whole = xml_read(stream, &(struct xml_handlers){on_start, on_end}, &reading, error) ==
                 XML_READ_WHOLE;
    fclose(stream);
    return whole;
}

void prompts_init(struct prompts *prompts)
{
    *prompts = (struct prompts){0};
    const char *files[] = {opening_xml, walk_xml, hints_xml};
    AUTO_ERROR struct error error = {0};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (!read_and_close(prompts, allocated(fmemopen((void *)files[i], strlen(files[i]), "r")),
                            &error))
            complain("the built-in prompts are damaged: %s", error.message);
}

bool prompts_add_file(struct prompts *prompts, const char *path, struct error *error)
{
    FILE *stream = fopen(path, "re");
    if (!stream)
        return fail(error, "cannot read %s: %s. --prompts takes an XML file of hints.", path,
                    strerror(errno));
    return read_and_close(prompts, stream, error) ||
           fail(error,
                "%s, %s. A file of hints looks like: <prompts><hint "
                "name=\"NAME\"><when>PATTERN</when>"
                "<ask>QUESTION</ask></hint></prompts>",
                path, error->message);
}

void prompts_deinit(struct prompts *prompts)
{
    for (size_t i = 0; i < prompts->hint_count; i++)
        free(prompts->hints[i].conditions);
    free(prompts->hints);
    free(prompts->opening);
    arena_deinit(&prompts->arena);
    *prompts = (struct prompts){0};
}
