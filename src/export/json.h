/* What the exports that are JSON, or hold some, share. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "analysis/values.h"
#include "hints/prompts.h"

enum { JSON_REPORT_FORMAT = 1 };

/* json_values.c. NULL strings and negative numbers are unknown, and give null. */
json_t *json_text(const char *bytes);
json_t *json_texts(const char *const strings[], size_t count);
json_t *json_if_known(double value);
json_t *json_count(uint64_t value);
json_t *json_count_or_null(uint64_t value);
/* These three free the value. The second leaves the object open, for more members. */
void json_put(FILE *stream, const char *before, json_t *value);
void json_put_members(FILE *stream, json_t *object);
void json_put_in_html(FILE *stream, const char *before, json_t *value);

/* json.c: the JSON report, but for its values and samples. */
json_t *json_findings(const struct selection *selection, const struct prompts *prompts);
json_t *json_value_row(const struct selection *selection, const struct repeated_value *value);
