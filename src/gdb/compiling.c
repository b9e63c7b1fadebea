/* Has GDB compile an expression to bytecode. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "gdb/bytecode.h"
#include "gdb/request.h"
#include "gdb/stack.h"

enum { MOST_ARGUMENTS = 6 };

static PRINTF(3, 4) const char *ask(struct gdb *gdb, int thread, const char *format, ...)
{
    AUTO_TEXT struct text command = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&command, format, arguments);
    va_end(arguments);
    return gdb_run_in_thread(gdb, thread, text_string(&command));
}

static bool take_word(const char **text, const char *word)
{
    size_t length = strlen(word);
    if (!starts_with(*text, word) || isalnum((unsigned char)(*text)[length]) ||
        (*text)[length] == '_')
        return false;
    *text += length + strspn(*text + length, " ");
    return true;
}

/* From what `ptype` prints. */
static struct value_type classify(const char *type)
{
    bool is_unsigned = false, is_integer = false, is_char = false;
    if (!type || !take_word(&type, "type ="))
        return (struct value_type){TYPE_OTHER};
    for (const char *before = NULL; type != before;) {
        before = type;
        is_unsigned |= take_word(&type, "unsigned");
        is_integer |=
            take_word(&type, "int") || take_word(&type, "long") || take_word(&type, "short");
        is_char |= take_word(&type, "char");
        (void)(take_word(&type, "const") || take_word(&type, "volatile") ||
               take_word(&type, "signed"));
    }
    char *end;
    size_t length = *type == '[' ? strtoul(type + 1, &end, 10) : 0;
    if (is_char && ((length && same_string(end, "]\n")) || same_string(type, "*\n") ||
                    same_string(type, "* const\n")))
        return (struct value_type){TYPE_STRING, length};
    bool is_named = is_char || take_word(&type, "bool") || take_word(&type, "_Bool");
    if ((is_named && *type == '\n') || (starts_with(type, "enum ") && ends_with(type, "}\n")))
        return (struct value_type){TYPE_NAMED};
    return (struct value_type){!is_integer || *type != '\n' ? TYPE_OTHER
                               : is_unsigned                ? TYPE_UNSIGNED
                                                            : TYPE_SIGNED};
}

static size_t length_of_path(const char *start)
{
    const char *at = start;
    for (size_t step = 1; step; at += step)
        step = starts_with(at, "->") ? 2
               : *at == '['          ? strcspn(at, "]")
                                     : strspn(at, NAME_CHARACTERS ".:]");
    return at - start;
}

/* GDB compiles a comparison with a C++ reference as one with its address. */
static bool may_name_a_reference(struct gdb *gdb, int thread, const char *expression)
{
    if (strstr(expression, ").") || strstr(expression, ")->"))
        return true;
    for (const char *at = expression; *at; at++) {
        bool begins_name = (isalpha((unsigned char)*at) || *at == '_') &&
                           (at == expression || !strchr(NAME_CHARACTERS "$.:", at[-1])) &&
                           !(at - expression >= 2 && starts_with(at - 2, "->"));
        const char *type =
            begins_name ? ask(gdb, thread, "ptype %.*s", (int)length_of_path(at), at) : NULL;
        if (type && ends_with(type, "&\n"))
            return true;
    }
    return false;
}

/* Of GDB's own variables, only those of tracepoints can be compiled. They count from 1. */
static void name_arguments_as_trace_variables(struct text *renamed, struct gdb *gdb,
                                              const char *expression)
{
    for (const char *at = expression; *at; at++)
        text_printf(renamed, "%c%s", *at, starts_with(at, "$arg") ? "traced_" : "");
    for (int i = 1; i <= MOST_ARGUMENTS && strstr(expression, "$arg"); i++)
        gdb_send(gdb, "-trace-define-variable $traced_arg%d", i);
}

bool bytecode_compile(struct bytecode *code, struct value_type *type, struct gdb *gdb, int thread,
                      const char *expression)
{
    *code = (struct bytecode){0};
    const char *language = ask(gdb, thread, "show language");
    bool is_c =
        language && (strstr(language, "currently c\"") || strstr(language, "currently asm\""));
    if (!is_c && (!language || !strstr(language, "currently c++\"") ||
                  may_name_a_reference(gdb, thread, expression)))
        return false;
    *type = classify(ask(gdb, thread, "ptype %s", expression));
    AUTO_TEXT struct text renamed = {0};
    name_arguments_as_trace_variables(&renamed, gdb, expression);
    const char *listing = ask(gdb, thread, "maintenance agent-eval %s(%s)", type->length ? "&" : "",
                              text_string(&renamed));
    return listing && bytecode_parse(code, listing);
}
