/* The syntax of GDB/MI, without I/O: one line in, one record out. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"
#include "base/text.h"

enum { MI_MAX_DEPTH = 64 };

/* A string, or a tuple or list of further values. Names may repeat, and items of lists may lack
 * one. */
struct mi_value {
    const char *name, *string;
    const struct mi_value *first, *next;
};

enum mi_kind {
    MI_UNKNOWN, /* not MI: a script's print, say, or a malformed line */
    MI_PROMPT,
    MI_RESULT,  /* ^ */
    MI_EXEC,    /* * */
    MI_NOTIFY,  /* = and + */
    MI_CONSOLE, /* ~ and @ */
    MI_LOG,     /* & */
};

struct mi_record {
    enum mi_kind kind;
    unsigned long token; /* 0 if there is none */
    const char *text;    /* the class ("done", "stopped"), or a stream's text, or an unknown line */
    struct mi_value results;
    struct arena arena;
};

/* `line` has no newline. A malformed result keeps its token and becomes an error. */
void mi_record_init(struct mi_record *record, const char *line);
void mi_record_deinit(struct mi_record *record);

/* The first child of that name. All four accept NULL, and give NULL or 0 for what is missing. */
const struct mi_value *mi_child(const struct mi_value *value, const char *name);
const struct mi_value *mi_items(const struct mi_value *value, const char *name);
const char *mi_string(const struct mi_value *value, const char *name);
uint64_t mi_number(const struct mi_value *value, const char *name);

/* Any bytes as one quoted argument of a command. The caller frees it. */
char *mi_quote(const char *bytes);
