#include "hints/prompts.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/embed.h"
#include "base/text.h"
#include "base/xml_reader.h"

EMBED(opening_xml, "prompts/opening.xml");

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

static void on_start(struct xml_reader *xml, void *context, const char *name, const char *parent)
{
    (void)xml, (void)context, (void)name, (void)parent;
}

static void on_end(struct xml_reader *xml, void *context, const char *name, const char *text)
{
    (void)xml;
    struct prompts *prompts = context;
    if (same_string(name, "paragraph"))
        *APPEND(prompts->opening, prompts->opening_count) = as_one_line(prompts, text);
}

void prompts_init(struct prompts *prompts)
{
    *prompts = (struct prompts){0};
    AUTO_ERROR struct error error = {0};
    FILE *stream = allocated(fmemopen((void *)opening_xml, strlen(opening_xml), "r"));
    if (xml_read(stream, &(struct xml_handlers){on_start, on_end}, prompts, &error) !=
        XML_READ_WHOLE)
        complain("the built-in prompts are damaged: %s", error.message);
    fclose(stream);
}

void prompts_deinit(struct prompts *prompts)
{
    free(prompts->opening);
    arena_deinit(&prompts->arena);
}
