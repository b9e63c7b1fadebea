#include "base/xml_reader.h"

#include <errno.h>
#include <expat.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "base/text.h"

/* Large, because expat scans an unfinished token again with each chunk. */
enum { CHUNK = 4 << 20 };
static const double largest_real = 1e15;

struct xml_reader {
    XML_Parser parser;
    const struct xml_handlers *handlers;
    void *context;
    struct error *error;
    bool failed;
    const char *element, **attributes;
    struct text open_names[XML_MAX_DEPTH + 1], text;
    int depth;
};

void xml_fail(struct xml_reader *xml, const char *format, ...)
{
    if (xml->failed)
        return;
    AUTO_TEXT struct text why = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&why, format, arguments);
    va_end(arguments);
    fail(xml->error, "line %lu: %s", XML_GetCurrentLineNumber(xml->parser), text_string(&why));
    xml->failed = true;
    XML_StopParser(xml->parser, XML_FALSE);
}

const char *xml_attribute(struct xml_reader *xml, const char *name)
{
    for (const char **pair = xml->attributes; *pair; pair += 2)
        if (strcmp(pair[0], name) == 0)
            return pair[1];
    return NULL;
}

void xml_allow_attributes(struct xml_reader *xml, const char *names)
{
    for (const char **pair = xml->attributes; *pair; pair += 2) {
        AUTO_FREE char *word = xasprintf(" %s ", *pair);
        if (!strstr(names, word))
            xml_fail(xml, "<%s> has no attribute %.40s", xml->element, *pair);
    }
}

const char *xml_required(struct xml_reader *xml, const char *name)
{
    const char *value = xml_attribute(xml, name);
    if (!value)
        xml_fail(xml, "<%s> lacks the attribute %s", xml->element, name);
    return value ? value : "";
}

uint64_t xml_unsigned(struct xml_reader *xml, const char *name, uint64_t most, uint64_t absent)
{
    const char *value = xml_attribute(xml, name);
    uint64_t number;
    if (value && parse_unsigned(value, most, &number))
        return number;
    if (value)
        xml_fail(xml, "%s=\"%.40s\" is not a whole number from 0 to %" PRIu64, name, value, most);
    return absent;
}

double xml_real(struct xml_reader *xml, const char *name, double absent)
{
    const char *value = xml_attribute(xml, name);
    double number;
    if (value && parse_real(value, &number) && number <= largest_real)
        return number;
    if (value)
        xml_fail(xml, "%s=\"%.40s\" is not a number from 0 to %g", name, value, largest_real);
    return absent;
}

static void on_start(void *data, const char *name, const char **attributes)
{
    struct xml_reader *xml = data;
    if (xml->depth == XML_MAX_DEPTH)
        xml_fail(xml, "elements are nested more than %d deep", XML_MAX_DEPTH);
    if (xml->failed)
        return;
    const char *parent = text_string(&xml->open_names[xml->depth++]);
    text_truncate(&xml->open_names[xml->depth], 0);
    text_add_string(&xml->open_names[xml->depth], name);
    text_truncate(&xml->text, 0);
    xml->element = name;
    xml->attributes = attributes;
    xml->handlers->start(xml, xml->context, name, parent);
}

static void on_end(void *data, const char *name)
{
    struct xml_reader *xml = data;
    if (xml->failed)
        return;
    xml->depth--;
    xml->handlers->end(xml, xml->context, name, text_string(&xml->text));
    text_truncate(&xml->text, 0);
}

static void on_text(void *data, const char *text, int length)
{
    struct xml_reader *xml = data;
    if (xml->text.length > XML_MAX_TOKEN)
        xml_fail(xml, "a text is longer than %d MiB", XML_MAX_TOKEN >> 20);
    else
        text_add(&xml->text, text, length);
}

static void on_doctype(void *data, const char *name, const char *system_id, const char *public_id,
                       int has_subset)
{
    (void)name, (void)system_id, (void)public_id;
    if (has_subset)
        xml_fail(data, "a DOCTYPE with definitions, such as entities, is not allowed");
}

static enum xml_result parse(struct xml_reader *xml, FILE *stream)
{
    for (XML_Index fed = 0;;) {
        size_t length = fread(allocated(XML_GetBuffer(xml->parser, CHUNK)), 1, CHUNK, stream);
        if (ferror(stream)) {
            fail(xml->error, "%s", strerror(errno));
            return XML_READ_FAILED;
        }
        if (XML_ParseBuffer(xml->parser, (int)length, length == 0) != XML_STATUS_OK) {
            enum XML_Error code = XML_GetErrorCode(xml->parser);
            bool cut = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN ||
                       code == XML_ERROR_PARTIAL_CHAR;
            xml_fail(xml, "%s", cut ? "the file ends too soon" : XML_ErrorString(code));
            return cut ? XML_READ_CUT_SHORT : XML_READ_FAILED;
        }
        if (length == 0)
            return XML_READ_WHOLE;
        fed += (XML_Index)length;
        if (fed - XML_GetCurrentByteIndex(xml->parser) > XML_MAX_TOKEN) {
            xml_fail(xml, "a tag is longer than %d MiB", XML_MAX_TOKEN >> 20);
            return XML_READ_FAILED;
        }
    }
}

enum xml_result xml_read(FILE *stream, const struct xml_handlers *handlers, void *context,
                         struct error *error)
{
    struct xml_reader xml = {.parser = allocated(XML_ParserCreate(NULL)),
                             .handlers = handlers,
                             .context = context,
                             .error = error};
    XML_SetUserData(xml.parser, &xml);
    XML_SetElementHandler(xml.parser, on_start, on_end);
    XML_SetCharacterDataHandler(xml.parser, on_text);
    XML_SetStartDoctypeDeclHandler(xml.parser, on_doctype);
    enum xml_result result = parse(&xml, stream);
    XML_ParserFree(xml.parser);
    for (size_t i = 0; i < COUNT_OF(xml.open_names); i++)
        text_deinit(&xml.open_names[i]);
    text_deinit(&xml.text);
    return result;
}
