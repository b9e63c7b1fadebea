#include <inttypes.h>

#include "views/table.h"
#include "views/views.h"

enum { SOURCE_CONTEXT = 3, TAB_WIDTH = 4 };

void add_source_text(struct text *line, const char *source)
{
    for (size_t start = line->length; *source; source++) {
        if (*source == '\t')
            text_printf(line, "%*s", (int)(TAB_WIDTH - (line->length - start) % TAB_WIDTH), "");
        else
            text_add_char(line, *source);
    }
}

void view_locals(const struct page *page, const struct frame *frame, int indent)
{
    for (size_t i = 0; i < frame->variable_count; i++)
        page_wrap(page, PLAIN, indent + 4, "%*s%s = %s", indent, "", frame->variables[i].name,
                  frame->variables[i].value);
    if (!frame->variable_count)
        page_line(page, DIM, "%*s%s", indent, "",
                  frame->place->file ? "No values were kept for this frame."
                                     : "No values: this frame has no debug info.");
}

void view_frame(const struct page *page, const struct profile *profile, const struct sample *sample,
                size_t level)
{
    const struct frame *frame = &sample->frames[level];
    const struct place *place = frame->place;
    page_wrap(page, BOLD, 4, "#%zu  %s", level, place->function);
    if (place->file)
        page_wrap(page, PLAIN, 4, "    %s:%" PRIu64, place->file, place->line);
    page_wrap(page, DIM, 4, "    0x%" PRIx64 "%s%s", frame->address, place->module ? " in " : "",
              place->module ? place->module : "");
    for (uint64_t number = place->line > SOURCE_CONTEXT ? place->line - SOURCE_CONTEXT : 1;
         place->file && number <= place->line + SOURCE_CONTEXT; number++) {
        const char *source = profile_source(profile, place->file, number);
        AUTO_TEXT struct text text = {0};
        add_source_text(&text, source ? source : "");
        if (source)
            page_line(page, number == place->line ? BOLD : PLAIN, "  %c %5" PRIu64 "  %s",
                      number == place->line ? '>' : ' ', number, text_string(&text));
    }
    view_locals(page, frame, 4);
}
