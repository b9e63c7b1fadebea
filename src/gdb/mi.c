#include "gdb/mi.h"

#include <stdlib.h>
#include <string.h>

/* Parses in place, in the record's own copy of the line: unescaping only shortens a string. */
struct parser {
    char *at;
    struct arena *arena;
};

static bool is_octal(char character)
{
    return character >= '0' && character <= '7';
}

static char unescape(struct parser *parser)
{
    static const char letters[] = "abtnvfre", meanings[] = "\a\b\t\n\v\f\r\033";
    if (is_octal(*parser->at)) {
        unsigned byte = 0;
        for (int i = 0; i < 3 && is_octal(*parser->at); i++)
            byte = byte * 8 + (*parser->at++ - '0');
        return (char)(byte & 0xff ? byte : '?');
    }
    const char *letter = strchr(letters, *parser->at);
    parser->at++;
    return (char)(letter ? meanings[letter - letters] : parser->at[-1]);
}

static const char *parse_string(struct parser *parser)
{
    if (*parser->at != '"')
        return NULL;
    char *start = ++parser->at, *end = start;
    while (*parser->at != '"') {
        char character = *parser->at++;
        if (!character || (character == '\\' && !*parser->at))
            return NULL;
        *end++ = (char)(character == '\\' ? unescape(parser) : character);
    }
    parser->at++;
    *end = '\0';
    return start;
}

static bool parse_items(struct parser *parser, struct mi_value *parent, char closer, int depth);

static bool parse_item(struct parser *parser, struct mi_value *item, int depth)
{
    char *name_end = parser->at + strcspn(parser->at, "=\"{}[],");
    if (*name_end == '=') {
        item->name = parser->at;
        *name_end = '\0';
        parser->at = name_end + 1;
    }
    char opener = *parser->at;
    if (opener != '{' && opener != '[')
        return (item->string = parse_string(parser)) != NULL;
    parser->at++;
    if (depth == MI_MAX_DEPTH || !parse_items(parser, item, opener == '{' ? '}' : ']', depth + 1))
        return false;
    parser->at++;
    return true;
}

static bool parse_items(struct parser *parser, struct mi_value *parent, char closer, int depth)
{
    for (struct mi_value *last = NULL; *parser->at != closer;) {
        if (last && *parser->at++ != ',')
            return false;
        struct mi_value *item = arena_alloc(parser->arena, sizeof *item);
        if (!parse_item(parser, item, depth))
            return false;
        if (last)
            last->next = item;
        else
            parent->first = item;
        last = item;
    }
    return true;
}

static bool parse_class_and_results(struct parser *parser, struct mi_record *record)
{
    record->text = parser->at;
    parser->at += strspn(parser->at, "abcdefghijklmnopqrstuvwxyz-");
    if (parser->at == record->text || (*parser->at && *parser->at != ','))
        return false;
    if (*parser->at)
        *parser->at++ = '\0';
    return parse_items(parser, &record->results, '\0', 0);
}

static enum mi_kind kind_of(char sigil)
{
    switch (sigil) {
    case '^':
        return MI_RESULT;
    case '*':
        return MI_EXEC;
    case '=':
    case '+':
        return MI_NOTIFY;
    case '~':
    case '@':
        return MI_CONSOLE;
    case '&':
        return MI_LOG;
    default:
        return MI_UNKNOWN;
    }
}

void mi_record_init(struct mi_record *record, const char *line)
{
    static const struct mi_value malformed = {"msg", "GDB's reply is malformed", NULL, NULL};
    *record = (struct mi_record){.kind = MI_PROMPT, .text = ""};
    if (starts_with(line, "(gdb)"))
        return;
    size_t length = strlen(line), digits = strspn(line, "0123456789");
    char *copy = arena_string(&record->arena, line, length);
    struct parser parser = {copy + digits + 1, &record->arena};
    record->kind = kind_of(line[digits]);
    record->token = digits ? strtoul(line, NULL, 10) : 0;
    if (record->kind == MI_CONSOLE || record->kind == MI_LOG) {
        if ((record->text = parse_string(&parser)) && !*parser.at)
            return;
    } else if (record->kind != MI_UNKNOWN && parse_class_and_results(&parser, record)) {
        return;
    }
    if (record->kind == MI_RESULT && record->token) {
        record->text = "error";
        record->results.first = &malformed;
    } else {
        *record =
            (struct mi_record){.text = memcpy(copy, line, length + 1), .arena = record->arena};
    }
}

void mi_record_deinit(struct mi_record *record)
{
    arena_deinit(&record->arena);
    *record = (struct mi_record){.text = ""};
}

const struct mi_value *mi_child(const struct mi_value *value, const char *name)
{
    const struct mi_value *child = value ? value->first : NULL;
    while (child && !same_string(child->name, name))
        child = child->next;
    return child;
}

const struct mi_value *mi_items(const struct mi_value *value, const char *name)
{
    const struct mi_value *list = mi_child(value, name);
    return list ? list->first : NULL;
}

const char *mi_string(const struct mi_value *value, const char *name)
{
    const struct mi_value *child = mi_child(value, name);
    return child ? child->string : NULL;
}

uint64_t mi_number(const struct mi_value *value, const char *name)
{
    const char *string = mi_string(value, name);
    return string ? strtoull(string, NULL, starts_with(string, "0x") ? 16 : 10) : 0;
}

char *mi_quote(const char *bytes)
{
    struct text quoted = {0};
    text_add_char(&quoted, '"');
    for (; *bytes; bytes++) {
        unsigned char byte = *bytes;
        if (byte == '"' || byte == '\\')
            text_printf(&quoted, "\\%c", byte);
        else if (byte < ' ' || byte == 0x7f)
            text_printf(&quoted, "\\%03o", byte);
        else
            text_add_char(&quoted, *bytes);
    }
    text_add_char(&quoted, '"');
    return text_release(&quoted);
}
