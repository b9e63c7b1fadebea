#include "views/page.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/escape.h"
#include "base/number.h"

enum { NARROWEST = 80, USUAL = 100, WIDEST = 120 };

struct page page_on(FILE *stream)
{
    const char *columns = getenv("COLUMNS"), *no_colour = getenv("NO_COLOR");
    struct winsize size;
    uint64_t width;
    if (ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col)
        width = size.ws_col;
    else if (!columns || !parse_unsigned(columns, UINT16_MAX, &width))
        width = USUAL;
    return (struct page){stream, (int)MIN(MAX(width, NARROWEST), WIDEST),
                         isatty(fileno(stream)) && !(no_colour && *no_colour) &&
                             !same_string(getenv("TERM"), "dumb")};
}

static void put_line(const struct page *page, enum style style, int indent, const char *text,
                     size_t length)
{
    static const char *const codes[] = {
        [BOLD] = "\033[1m", [DIM] = "\033[2m", [ALERT] = "\033[33m"};
    while (length && text[length - 1] == ' ')
        length--;
    bool styled = page->colour && style != PLAIN;
    fprintf(page->stream, "%*s%s%.*s%s\n", indent, "", styled ? codes[style] : "", (int)length,
            text, styled ? "\033[0m" : "");
}

void add_column(struct text *line, const char *text, int width)
{
    AUTO_FREE char *safe = escape_for_terminal(text);
    size_t start = line->length;
    bool fits = text_width(safe) <= width;
    text_add(line, safe, fits ? strlen(safe) : text_prefix_fitting(safe, width - 3));
    text_add_string(line, fits ? "" : "...");
    text_printf(line, "%*s", MAX(0, width - text_width(text_string(line) + start)), "");
}

void page_line(const struct page *page, enum style style, const char *format, ...)
{
    AUTO_TEXT struct text raw = {0};
    AUTO_TEXT struct text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&raw, format, arguments);
    va_end(arguments);
    while (raw.length && raw.data[raw.length - 1] == ' ')
        text_truncate(&raw, raw.length - 1);
    add_column(&line, text_string(&raw), page->width);
    put_line(page, style, 0, text_string(&line), line.length);
}

void page_wrap(const struct page *page, enum style style, int hang, const char *format, ...)
{
    AUTO_TEXT struct text raw = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&raw, format, arguments);
    va_end(arguments);
    AUTO_FREE char *safe = escape_for_terminal(text_string(&raw));
    int indent = 0;
    for (const char *rest = safe; *rest; indent = hang) {
        size_t length = text_prefix_fitting(rest, page->width - indent), at_space = length;
        while (at_space > length / 2 && rest[length] && rest[at_space] != ' ')
            at_space--;
        length = rest[at_space] == ' ' && at_space ? at_space : length;
        put_line(page, style, indent, rest, length);
        rest += length + strspn(rest + length, " ");
    }
}

void page_gap(const struct page *page)
{
    fputc('\n', page->stream);
}

void draft_init(struct draft *draft, const struct page *like)
{
    *draft = (struct draft){.page = *like};
    draft->page.stream = allocated(open_memstream(&draft->text, &draft->length));
}

size_t draft_lines(struct draft *draft)
{
    size_t lines = 0;
    fflush(draft->page.stream);
    for (size_t i = 0; i < draft->length; i++)
        lines += draft->text[i] == '\n';
    return lines;
}

void draft_print(struct draft *draft, const struct page *page)
{
    fflush(draft->page.stream);
    fwrite(draft->text, 1, draft->length, page->stream);
}

void draft_deinit(struct draft *draft)
{
    fclose(draft->page.stream);
    free(draft->text);
}
