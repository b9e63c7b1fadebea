/* Reads XML through expat, within bounds: no entities, and limited nesting. */
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "base/error.h"

enum { XML_MAX_DEPTH = 16, XML_MAX_TOKEN = 64 << 20 };

struct xml_reader;

struct xml_handlers {
    /* `parent` is "" for the root. */
    void (*start)(struct xml_reader *xml, void *context, const char *name, const char *parent);
    /* `text` is what stood directly before the end tag. */
    void (*end)(struct xml_reader *xml, void *context, const char *name, const char *text);
};

enum xml_result {
    XML_READ_WHOLE,
    XML_READ_CUT_SHORT, /* good as far as it goes */
    XML_READ_FAILED,
};

/* Unless the result is whole, the error says "line N: why". */
enum xml_result xml_read(FILE *stream, const struct xml_handlers *handlers, void *context,
                         struct error *error);

/* Stops the reading. The first failure is the one reported. */
void xml_fail(struct xml_reader *xml, const char *format, ...) PRINTF(2, 3);

/* Attributes of the element being started. The typed ones fail the reading on a bad value. */
const char *xml_attribute(struct xml_reader *xml, const char *name);
/* Fails the reading on any attribute that is not in the list, which has spaces around each name. */
void xml_allow_attributes(struct xml_reader *xml, const char *names);
const char *xml_required(struct xml_reader *xml, const char *name);
uint64_t xml_unsigned(struct xml_reader *xml, const char *name, uint64_t most, uint64_t absent);
double xml_real(struct xml_reader *xml, const char *name, double absent);
