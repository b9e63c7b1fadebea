#include "import/import.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

#include "base/escape.h"
#include "import/readers.h"
#include "profile/file.h"

enum { HEAD_BYTES = 512, LONGEST_QUOTE = 50 };

static const char byte_order_mark[] = "\xef\xbb\xbf";

void import_skip(struct import *import, const struct line *line)
{
    import->skipped++;
    if (!import->first_skipped || line < import->first_skipped)
        import->first_skipped = line;
}

struct sample *import_add_sample(struct import *import, struct sample sample)
{
    sample.seconds = sample.call_seconds = sample.cpu_seconds = UNKNOWN_SECONDS;
    sample.frames_in_scope = sample.frame_count;
    return profile_add_sample(import->profile, &sample, AS_SAMPLE);
}

/* A log of a terminal has GDB's colours in it, and a web page or a mail has no-break spaces. */
static void remove_styling(char *text)
{
    char *kept = text;
    for (const char *at = text; *at;) {
        if (starts_with(at, "\033[")) {
            at += 2 + strspn(at + 2, "0123456789;?");
            at += *at != '\0';
        } else if (starts_with(at, "\u00a0")) {
            *kept++ = ' ';
            at += strlen("\u00a0");
        } else {
            *kept++ = *at++;
        }
    }
    *kept = '\0';
}

/* The answer to a prompt is not always echoed, and then GDB's next line follows on the same one. */
static char *after_pager_prompt(char *text)
{
    static const char *const ends[] = {"without paging--", "to quit---"};
    for (size_t i = 0; starts_with(text, "--") && i < COUNT_OF(ends); i++) {
        char *rest = strstr(text, ends[i]);
        if (rest)
            return rest + strlen(ends[i]) + (strlen(rest) == strlen(ends[i]) + 1);
    }
    return text;
}

static struct line clean_line(char *text, size_t number)
{
    struct line line = {.number = number};
    remove_styling(text);
    text += starts_with(text, byte_order_mark) ? strlen(byte_order_mark) : 0;
    for (size_t length = strlen(text); length && isspace((unsigned char)text[length - 1]);)
        text[--length] = '\0';
    while (*text == '>' && (!text[1] || strchr("> ", text[1]))) /* quoted in a mail */
        text += 1 + (text[1] == ' ');
    text = after_pager_prompt(text);
    line.indent = strspn(text, " \t");
    for (text += line.indent; starts_with(text, "(gdb)") && text[5]; text += strspn(text, " ")) {
        text += strlen("(gdb)");
        line.after_prompt = true;
    }
    line.after_prompt |= same_string(text, "(gdb)");
    line.text = text;
    return line;
}

static struct line *split_lines(char *text, size_t *count)
{
    struct line *lines = NULL;
    for (size_t number = 1; *text; number++) {
        char *end = text + strcspn(text, "\r\n"), *next = end + strspn(end, "\r");
        next += *next == '\n';
        *end = '\0';
        struct line line = clean_line(text, number);
        if (*line.text)
            *APPEND(lines, *count) = line;
        text = next;
    }
    return lines;
}

static const char *after_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

/* And after the one blank that follows them, so that an indent stays. */
static char *after_words(const char *text, size_t count)
{
    for (; count && *text; count--) {
        text = after_blanks(text);
        text += strcspn(text, " \t");
    }
    return (char *)text + (*text != '\0');
}

/* A log puts its time, and perhaps a host and a name, before each line. Returns 0 if these lines
 * hold no such backtrace. */
static size_t words_before_frames(const struct line *lines, size_t count)
{
    size_t words = 0;
    for (const struct line *line = lines; line < lines + count; line++) {
        const char *innermost = strstr(line->text, " #0 "), *at = line->text;
        if (words && starts_with(after_blanks(after_words(at, words)), "#1 "))
            return words;
        for (words = innermost ? 0 : words; innermost && after_blanks(at) < innermost; words++)
            at = after_words(at, 1);
    }
    return 0;
}

/* Returns how many lines are left. */
static size_t remove_log_prefixes(struct line *lines, size_t count, size_t words)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        lines[kept] = clean_line(after_words(lines[i].text, words), lines[i].number);
        kept += *lines[kept].text != '\0';
    }
    return kept;
}

static char *quoted(const struct line *line)
{
    size_t length = text_prefix_fitting(line->text, LONGEST_QUOTE);
    return xasprintf("line %zu, \"%.*s%s\"", line->number, (int)length, line->text,
                     line->text[length] ? "..." : "");
}

static bool has_no_stacks(const char *name, const char *reason, struct error *error)
{
    return fail(error,
                "%s is not a midstride profile, and has no stacks (%s). We read profiles from "
                "`midstride run`, GDB backtraces (also from pstack and pt-pmp), the output of "
                "eu-stack and `perf script`, and folded stacks.",
                name, reason);
}

static bool read_stacks(struct profile *profile, char *text, const char *name, struct error *error)
{
    size_t count = 0;
    AUTO_FREE struct line *lines = split_lines(text, &count);
    if (!count)
        return has_no_stacks(name, "it is empty", error);
    const struct import untried = {profile, name, lines, .line_count = count};
    struct import import = untried;
    read_backtraces(&import);
    size_t prefix = profile->sample_count ? 0 : words_before_frames(lines, count);
    if (prefix) {
        import = untried;
        import.line_count = count = remove_log_prefixes(lines, count, prefix);
        read_backtraces(&import);
    }
    void (*const others[])(struct import *) = {read_perf_script, read_folded};
    for (size_t i = 0; i < COUNT_OF(others) && !prefix && !profile->sample_count; i++) {
        import = untried;
        others[i](&import);
    }
    if (import.has_two_counts)
        return fail(error,
                    "%s has two counts for each stack, as difffolded.pl writes them. Give the two "
                    "files that it was made from to `midstride diff`.",
                    name);
    if (!profile->sample_count) {
        AUTO_FREE char *first = quoted(lines);
        AUTO_FREE char *reason =
            xasprintf("%zu line%s of text, from %s", count, plural(count), first);
        return has_no_stacks(name, reason, error);
    }
    profile->imported_from = profile_intern(profile, name);
    profile->scope.seconds = UNKNOWN_SECONDS;
    if (import.skipped) {
        AUTO_FREE char *first = quoted(import.first_skipped);
        profile_warn(profile, "skipped %zu line%s that no stack has%s %s.", import.skipped,
                     plural(import.skipped), import.skipped == 1 ? ":" : ", from", first);
    }
    return true;
}

/* A bare '<' is not enough: a Rust function's name can begin with one. */
static bool is_xml(const char *head)
{
    head += starts_with(head, byte_order_mark) ? strlen(byte_order_mark) : 0;
    head += strspn(head, " \t\r\n");
    return starts_with(head, "<?xml") || starts_with(head, "<midstride") || starts_with(head, "<!");
}

bool import_stream(struct profile *profile, FILE *stream, const char *name, struct error *error)
{
    char chunk[BUFSIZ] = "";
    size_t size = fread(chunk, 1, HEAD_BYTES, stream);
    if (is_xml(chunk)) {
        /* A pipe cannot be rewound, but glibc takes back any number of bytes. */
        while (size)
            ungetc((unsigned char)chunk[--size], stream);
        return profile_read(profile, stream, name, error);
    }
    AUTO_TEXT struct text text = {0};
    for (; size; size = fread(chunk, 1, sizeof chunk, stream)) {
        if (memchr(chunk, '\0', size))
            return has_no_stacks(name, "it is binary, compressed or UTF-16, and not plain text",
                                 error);
        if (text.length > IMPORT_MAX_BYTES)
            return fail(error, "%s is over 1 GiB, the limit for stacks as text. Use a part of it.",
                        name);
        text_add(&text, chunk, size);
    }
    if (ferror(stream))
        return fail(error, "cannot read %s: %s. Name a profile, or a file of stacks.", name,
                    strerror(errno));
    text_add_char(&text, '\n');
    return read_stacks(profile, text.data, name, error);
}

bool import_file(struct profile *profile, const char *path, struct error *error)
{
    if (same_string(path, "-"))
        return import_stream(profile, stdin, "standard input", error);
    FILE *stream = fopen(path, "re");
    if (!stream)
        return fail(error,
                    "cannot read %s: %s. Name a profile, or record one with `midstride run`.", path,
                    strerror(errno));
    bool read = import_stream(profile, stream, path, error);
    fclose(stream);
    return read;
}
