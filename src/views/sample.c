#include <inttypes.h>
#include <string.h>

#include "analysis/processes.h"
#include "analysis/values.h"
#include "base/escape.h"
#include "profile/names.h"
#include "views/table.h"
#include "views/views.h"

enum {
    NAME_IN_CHAIN = 32,
    LONGEST_CHAIN = 12,
    VALUE_ROWS = 4,
    REPEATS_SHOWN = 3,
    OUTPUT_ROWS = 12
};

static void view_output(const struct page *page, const struct variable *command, size_t rows)
{
    page_line(page, PLAIN, "  %s:", command->name);
    for (const char *line = command->value; *line; line += *line == '\n') {
        AUTO_FREE char *text = xstrndup(line, strcspn(line, "\n"));
        AUTO_TEXT struct text expanded = {0};
        add_source_text(&expanded, text);
        page_line(page, PLAIN, "    %s", rows ? text_string(&expanded) : "...");
        if (!rows--)
            break;
        line += strlen(text);
    }
}

static void view_heading(const struct page *page, const struct profile *profile,
                         const struct sample *sample, enum sample_detail detail)
{
    AUTO_TEXT struct text text = {0};
    text_printf(&text, "SAMPLE %u", sample->id);
    if (sample->weight > 1)
        text_printf(&text, " (counts %u times)", sample->weight);
    if (profile->run_count > 1 && sample->run)
        text_printf(&text, ", run %u", sample->run);
    if (sample->call)
        text_printf(&text, ", call %" PRIu64, sample->call);
    if (sample->call_seconds >= 0) {
        text_add_string(&text, " (");
        add_call_time(&text, sample);
        text_add_char(&text, ')');
    }
    if (sample->seconds >= 0)
        text_printf(&text, ", at %s", format_duration(sample->seconds).text);
    const struct run *run = profile_run_of(profile, sample);
    if (sample->process || (run->file && run->rank)) {
        AUTO_FREE char *label = process_label(profile, sample);
        text_printf(&text, ", %s%s", sample->process ? "process " : "", label);
    }
    if (sample->tid != sample->pid)
        text_printf(&text, ", thread %s%s%d", sample->thread ? sample->thread : "",
                    sample->thread ? " " : "", sample->tid);
    if (sample->label)
        text_printf(&text, ", label %s", sample->label);
    if (sample->syscall) {
        text_add_string(&text, sample->waiting ? ", waiting in " : ", in ");
        add_wait(&text, sample, page->width / 3);
    }
    page_wrap(page, BOLD, 2, "%s", text_string(&text));
    for (size_t i = 0; i < sample->tag_count; i++)
        page_wrap(page, PLAIN, 6, "  tag %s", sample->tags[i]);
    for (size_t i = 0; i < sample->watch_count; i++) {
        const struct variable *watch = &sample->watches[i];
        if (watch->by_line)
            view_output(page, watch, detail == SAMPLE_BRIEF ? OUTPUT_ROWS : ALL_ROWS);
        else
            page_wrap(page, PLAIN, 6, "  watch %s = %s", watch->name,
                      value_without_address(watch->value));
    }
}

/* Goes on from `line`, and takes further rows as needed. */
static void view_frame_values(const struct page *page, struct text *line, const struct frame *frame,
                              int hang, int rows)
{
    for (size_t i = 0; i < frame->variable_count; i++) {
        const struct variable *variable = &frame->variables[i];
        if (variable_is_noise(frame, variable))
            continue;
        AUTO_FREE char *raw =
            xasprintf("%s=%s", variable->name, value_without_address(variable->value));
        AUTO_FREE char *pair = escape_for_terminal(raw);
        if (text_width(text_string(line)) + 2 + text_width(pair) > page->width) {
            if (--rows == 0) {
                text_add_string(line, "  ...");
                break;
            }
            page_line(page, PLAIN, "%s", text_string(line));
            text_truncate(line, 0);
            text_printf(line, "%*s", hang - 2, "");
        }
        text_printf(line, "  %s", pair);
    }
    page_line(page, PLAIN, "%s", text_string(line));
}

static void view_one_frame(const struct page *page, const struct sample *sample, size_t level,
                           enum sample_detail detail)
{
    const struct frame *frame = &sample->frames[level];
    AUTO_TEXT struct text line = {0};
    text_printf(&line, "  #%-2zu ", level);
    add_function(&line, frame->place, detail == SAMPLE_FULL ? INT16_MAX : page->width / 2);
    text_add_string(&line, "  ");
    add_location(&line, frame->place);
    if (detail != SAMPLE_FULL) {
        view_frame_values(page, &line, frame, 8, VALUE_ROWS);
        return;
    }
    if (frame->address)
        text_printf(&line, "  0x%" PRIx64, frame->address);
    page_wrap(page, PLAIN, 6, "%s", text_string(&line));
    if (frame->variable_count)
        view_locals(page, frame, 8);
}

static void view_chain(const struct page *page, const struct sample *sample, size_t first,
                       size_t end, bool callers)
{
    AUTO_TEXT struct text chain = {0};
    for (size_t level = first; level < end; level++) {
        const struct place *place = sample->frames[level].place;
        if (end - first > LONGEST_CHAIN && level == first + LONGEST_CHAIN / 2) {
            text_printf(&chain, " < (%zu more)", end - first - LONGEST_CHAIN);
            level = end - LONGEST_CHAIN / 2 - 1;
            continue;
        }
        text_add_string(&chain, level > first ? " < " : "");
        add_function(&chain, place, NAME_IN_CHAIN);
        if (callers && level == first && place->file) {
            text_add_char(&chain, ' ');
            add_location(&chain, place);
        }
    }
    page_wrap(page, callers ? DIM : PLAIN, 6, "  #%-2zu %s%s", first, callers ? "called from " : "",
              text_string(&chain));
}

static bool gets_a_row(const struct selection *selection, const struct sample *sample, size_t level,
                       enum sample_detail detail)
{
    return detail != SAMPLE_BRIEF ||
           (selection->profile->scope.function && !sample->relation &&
            level + 1 == sample->frames_in_scope) ||
           (sample->frames[level].place->file &&
            selection->mine[sample->frames[level].place->number]);
}

void view_sample(const struct page *page, const struct selection *selection,
                 const struct sample *sample, enum sample_detail detail)
{
    view_heading(page, selection->profile, sample, detail);
    view_stack(page, selection, sample, detail);
    for (; sample->blocker; sample = sample->blocker) {
        const struct sample *blocker = sample->blocker;
        AUTO_TEXT struct text text = {0};
        add_blocker(&text, sample, true);
        if (blocker->is_deadlock) {
            text_add_string(&text, ", which closes a deadlock");
        } else if (blocker->syscall) {
            text_add_string(&text, blocker->waiting ? ", waiting in " : ", in ");
            add_wait(&text, blocker, page->width / 3);
        }
        page_wrap(page, BOLD, 4, "  BLOCKED BY %s%s", text_string(&text),
                  blocker->is_unfollowed ? ", which was not followed" : "");
        if (!blocker->is_deadlock)
            view_stack(page, selection, blocker, detail);
    }
}

void view_stack(const struct page *page, const struct selection *selection,
                const struct sample *sample, enum sample_detail detail)
{
    size_t in_scope = detail == SAMPLE_BRIEF ? sample->frames_in_scope : sample->frame_count;
    for (size_t level = 0, end; level < in_scope; level = end) {
        bool has_row = gets_a_row(selection, sample, level, detail);
        for (end = level + 1; end < in_scope; end++)
            if (has_row ? sample->frames[end].place != sample->frames[level].place
                        : gets_a_row(selection, sample, end, detail))
                break;
        if (!has_row) {
            view_chain(page, sample, level, end, false);
        } else if (detail != SAMPLE_FULL && end - level > 2 * REPEATS_SHOWN) {
            view_one_frame(page, sample, level, detail);
            page_line(page, DIM, "      ... %zu more frames at that line ...", end - level - 2);
            view_one_frame(page, sample, end - 1, detail);
        } else {
            for (size_t i = level; i < end; i++)
                view_one_frame(page, sample, i, detail);
        }
    }
    if (in_scope < sample->frame_count)
        view_chain(page, sample, in_scope, sample->frame_count, true);
    if (sample->truncated)
        page_line(page, DIM, "      ... the stack is cut here");
}

void view_sample_list(const struct page *page, const struct selection *selection,
                      const struct sample *current)
{
    page_line(page, BOLD, "     id  weight  the innermost line of yours, and the innermost frame");
    for (size_t i = 0; i < selection->count; i++) {
        const struct sample *sample = selection->samples[i];
        AUTO_TEXT struct text where = {0};
        size_t level = innermost_own_level(selection, sample);
        for (size_t j = 0; j < sample->tag_count; j++)
            text_printf(&where, "[%s] ", sample->tags[j]);
        if (sample->frame_count) {
            add_location(&where, sample->frames[level].place);
            text_add_string(&where, where.length ? "  " : "");
            add_function(&where, sample->frames[level].place, NAME_IN_CHAIN);
        }
        if (level) {
            text_add_string(&where, level > 1 ? " > ... > " : " > ");
            add_function(&where, sample->frames->place, NAME_IN_CHAIN);
        }
        if (sample->target)
            text_printf(&where, "  %s",
                        *sample->target == '/' ? path_basename(sample->target) : sample->target);
        page_line(page, PLAIN, "%c %5u  %6u  %s", sample == current ? '>' : ' ', sample->id,
                  sample->weight, text_string(&where));
    }
}
