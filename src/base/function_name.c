#include "base/function_name.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static const char anonymous[] = "(anonymous namespace)";

static bool is_word_character(char character)
{
    return isalnum((unsigned char)character) || character == '_' || character & 0x80;
}

size_t operator_length(const char *name, const char *at)
{
    static const char *const symbols[] = {"()", "<=>", "<<=", ">>=", "->*", "<<", ">>",
                                          "<=", ">=",  "->",  "<",   ">",   "[]"};
    size_t length = strlen("operator");
    if (*at != 'o' || !starts_with(at, "operator") || is_word_character(at[length]) ||
        (at > name && is_word_character(at[-1])))
        return 0;
    for (size_t i = 0; i < COUNT_OF(symbols); i++) {
        if (starts_with(at + length, symbols[i])) {
            length += strlen(symbols[i]);
            return length + starts_with(at + length, " <");
        }
    }
    /* "operator new[]", "operator unsigned int" and "operator+=" */
    return length + strcspn(at + length, "(<");
}

/* Steps over one character, operator or bracketed group. */
static const char *skip_part(const char *name, const char *at)
{
    int depth = 0;
    do {
        size_t length = operator_length(name, at);
        if (!length && starts_with(at, "->"))
            length = 2;
        if (!length)
            depth += (strchr("<({[", *at) != NULL) - (strchr(">)}]", *at) != NULL);
        at += length ? length : 1;
    } while (depth > 0 && *at);
    return at;
}

/* The end of the mark that begins at `at`, or NULL. */
static const char *after_clone_mark(const char *at, bool needs_number)
{
    static const char *const words[] = {".cold",      ".localalias", ".part", ".isra",
                                        ".constprop", ".lto_priv",   ".llvm", ".__uniq"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (!starts_with(at, words[i]))
            continue;
        const char *end = at + strlen(words[i]);
        size_t digits = *end == '.' ? strspn(end + 1, "0123456789") : 0;
        return digits ? end + 1 + digits : needs_number ? NULL : end;
    }
    return NULL;
}

/* Go and Java have dots in their names, so the marks must reach to the end. A name from C has no
 * other dot, and can do without the number, which GDB leaves out. */
size_t length_before_clone_marks(const char *name)
{
    for (const char *dot = name; *dot && (dot = strchr(dot + 1, '.'));) {
        const char *end = dot;
        while (end && *end)
            end = after_clone_mark(end, dot != strchr(name, '.'));
        if (end)
            return dot - name;
    }
    return strlen(name);
}

/* Cuts those marks, as the demangler writes them too, and symbol versions. */
static void cut_suffixes(char *name)
{
    static const char *const marks[] = {" [clone ", "[cold]", "@@", "@GLIBC"};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        char *mark = strstr(name, marks[i]);
        if (mark && mark > name)
            *mark = '\0';
    }
    name[length_before_clone_marks(name)] = '\0';
}

/* Without debug info, a Rust name ends in a hash, and some tools leave its escapes in. */
static char *rust_name(const char *name)
{
    static const char *const escapes[][2] = {
        {"_$LT$", "<"}, {"$LT$", "<"},   {"$GT$", ">"},  {"$RF$", "&"},  {"$BP$", "*"},
        {"$LP$", "("},  {"$RP$", ")"},   {"$C$", ","},   {"$u20$", " "}, {"$u5b$", "["},
        {"$u5d$", "]"}, {"_$u7b$", "{"}, {"$u7b$", "{"}, {"$u7d$", "}"}, {"$u3b$", ";"},
        {"$u2b$", "+"}, {"..", "::"}};
    const char *hash = strrchr(name, ':');
    if (!hash || hash < name + 2 || !starts_with(hash - 1, "::h") || strlen(hash + 2) != 16 ||
        hash[2 + strspn(hash + 2, "0123456789abcdef")])
        return NULL;
    struct text plain = {0};
    for (const char *at = name; at < hash - 1;) {
        size_t i = 0;
        while (i < COUNT_OF(escapes) && !starts_with(at, escapes[i][0]))
            i++;
        text_add(&plain, i < COUNT_OF(escapes) ? escapes[i][1] : at,
                 i < COUNT_OF(escapes) ? strlen(escapes[i][1]) : 1);
        at += i < COUNT_OF(escapes) ? strlen(escapes[i][0]) : 1;
    }
    return text_release(&plain);
}

char *canonical_name(const char *name)
{
    AUTO_FREE char *whole = xstrdup(name);
    cut_suffixes(whole);
    char *of_rust = rust_name(whole);
    if (of_rust)
        return of_rust;
    for (char *tag; (tag = strstr(whole, "[abi:")) && strchr(tag, ']');)
        memmove(tag, strchr(tag, ']') + 1, strlen(strchr(tag, ']')));

    struct text result = {0};
    size_t after_return_type = 0;
    bool has_parameters = false;
    /* glibc's private aliases */
    const char *at = whole + (starts_with(whole, "__GI_") && whole[5] ? 5 : 0);
    for (const char *next; *at; at = next) {
        next = skip_part(whole, at);
        if (*at == '(' && at > whole && at[-1] != '.' && !starts_with(at, anonymous) &&
            !ends_with(text_string(&result), "decltype ")) {
            has_parameters = true;
            next += strspn(next, " constvlaie&"); /* " const volatile &" */
            if (!starts_with(next, "::"))
                break;
            continue; /* a lambda or class that is local to this function */
        }
        text_add(&result, at, next - at);
        if (*at == ' ' && !has_parameters)
            after_return_type = result.length;
    }
    AUTO_FREE char *typed = text_release(&result);
    const char *bare = typed + (has_parameters ? after_return_type : 0);
    return xstrdup(*bare ? bare : name);
}

static bool matches_from(const char *wanted, const char *name, const char *at)
{
    while (*at) {
        if (*at == *wanted) {
            at++, wanted++;
        } else if (*at == ' ') {
            at++;
        } else if (*wanted == ' ') {
            wanted++;
        } else if (*at == '<' && (!*wanted || *wanted == ':') && at > name &&
                   (at[-1] == ' ' || is_word_character(at[-1]) || at[-1] == ')') &&
                   !(at - name >= 8 && operator_length(name, at - 8))) {
            at = skip_part(name, at);
        } else {
            return false;
        }
    }
    return !*wanted;
}

bool name_means(const char *wanted, const char *name)
{
    if (starts_with(wanted, "::"))
        return matches_from(wanted + 2, name, name);
    for (const char *at = name; *at; at = skip_part(name, at))
        if ((at == name || (at - name >= 2 && at[-1] == ':' && at[-2] == ':')) &&
            matches_from(wanted, name, at))
            return true;
    return false;
}
