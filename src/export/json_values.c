#include "base/escape.h"
#include "export/json.h"

json_t *json_text(const char *bytes)
{
    AUTO_FREE char *valid = bytes ? escape_invalid_utf8(bytes) : NULL;
    return valid ? json_string_nocheck(valid) : json_null();
}

json_t *json_texts(const char *const strings[], size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_text(strings[i]));
    return list;
}

json_t *json_if_known(double value)
{
    json_t *number = value >= 0 ? json_real(value) : NULL;
    return number ? number : json_null();
}

json_t *json_count(uint64_t value)
{
    return json_integer((json_int_t)value);
}

json_t *json_count_or_null(uint64_t value)
{
    return value ? json_count(value) : json_null();
}

static char *dump_and_free(json_t *value, size_t flags)
{
    char *dumped =
        allocated(json_dumps(allocated(value), flags | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15)));
    json_decref(value);
    return dumped;
}

void json_put(FILE *stream, const char *before, json_t *value)
{
    AUTO_FREE char *dumped = dump_and_free(value, 0);
    fprintf(stream, "%s%s", before, dumped);
}

void json_put_members(FILE *stream, json_t *object)
{
    const char *key, *before = "{";
    json_t *value;
    json_object_foreach(object, key, value)
    {
        fprintf(stream, "%s\"%s\": ", before, key);
        json_put(stream, "", json_incref(value));
        before = ",\n";
    }
    json_decref(object);
}

void json_put_in_html(FILE *stream, const char *before, json_t *value)
{
    AUTO_FREE char *dumped = dump_and_free(value, JSON_COMPACT);
    fputs(before, stream);
    for (const char *at = dumped; *at; at++) {
        if (*at == '<')
            fputs("\\u003c", stream);
        else
            fputc(*at, stream);
    }
}
