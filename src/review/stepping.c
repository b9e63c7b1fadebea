#include "base/number.h"
#include "review/session.h"
#include "views/views.h"

/* Starts at the innermost frame of the user's own, where the reading usually does. */
static void go_to(struct session *session, const struct sample *sample)
{
    session->current = sample;
    session->level = innermost_own_level(&session->selection, sample);
}

static bool show(struct session *session, const struct sample *sample, enum sample_detail detail)
{
    go_to(session, sample);
    view_sample(&session->page, &session->selection, sample, detail);
    return true;
}

bool has_samples(const struct session *session, struct error *error)
{
    return session->selection.count || fail(error, "there are no samples to show.");
}

void step_forward(struct session *session)
{
    const struct sample *sample = session->order[session->steps++];
    session->profile->samples[sample->id - 1].looked_at = true;
    show(session, sample, SAMPLE_FRAMES);
}

bool command_next(struct session *session, const char *arguments, struct error *error)
{
    (void)arguments;
    if (!has_samples(session, error))
        return false;
    if (session->steps == session->selection.count)
        return fail(
            error,
            "that was the last of the %zu samples. `prev` goes back, and `lines` sums them up.",
            session->steps);
    step_forward(session);
    return true;
}

bool command_prev(struct session *session, const char *arguments, struct error *error)
{
    (void)arguments;
    if (session->steps < 2)
        return fail(error, "there is no sample before this one. `next` goes on.");
    return show(session, session->order[--session->steps - 1], SAMPLE_FRAMES);
}

static bool has_current(struct session *session, struct error *error)
{
    if (!session->current && has_samples(session, error))
        go_to(session, session->order[0]);
    return session->current != NULL;
}

bool command_show(struct session *session, const char *arguments, struct error *error)
{
    const struct profile *profile = session->selection.profile;
    AUTO_FREE char *id_text = same_string(arguments, "full") ? xstrdup("") : take_word(&arguments);
    uint64_t id = 0;
    if (!has_samples(session, error))
        return false;
    if ((*arguments && !same_string(arguments, "full")) ||
        (*id_text && !(parse_unsigned(id_text, profile->sample_count, &id) && id)))
        return fail(error,
                    "show takes a sample's id, from 1 to %zu, and may be followed by `full`.",
                    profile->sample_count);
    return (id || has_current(session, error)) &&
           show(session, id ? &profile->samples[id - 1] : session->current,
                *arguments ? SAMPLE_FULL : SAMPLE_FRAMES);
}

bool command_list(struct session *session, const char *arguments, struct error *error)
{
    (void)arguments;
    if (!has_samples(session, error))
        return false;
    view_sample_list(&session->page, &session->selection, session->current);
    return true;
}

static bool has_frames(struct session *session, struct error *error)
{
    return has_current(session, error) &&
           (session->current->frame_count || fail(error, "this sample has no frames."));
}

static bool show_frame(struct session *session, size_t level)
{
    session->level = level;
    view_frame(&session->page, session->selection.profile, session->current, level);
    return true;
}

bool command_frame(struct session *session, const char *arguments, struct error *error)
{
    if (!has_frames(session, error))
        return false;
    uint64_t level = session->level, last = session->current->frame_count - 1;
    if (*arguments && !parse_unsigned(arguments + (*arguments == '#'), last, &level))
        return fail(error, "sample %u has frames 0 to %zu.", session->current->id, (size_t)last);
    return show_frame(session, level);
}

bool command_up(struct session *session, const char *arguments, struct error *error)
{
    (void)arguments;
    if (!has_frames(session, error))
        return false;
    if (session->level + 1 == session->current->frame_count)
        return fail(error, "this is the outermost frame; `down` goes inward.");
    return show_frame(session, session->level + 1);
}

bool command_down(struct session *session, const char *arguments, struct error *error)
{
    (void)arguments;
    if (!has_frames(session, error))
        return false;
    if (session->level == 0)
        return fail(error, "this is the innermost frame; `up` goes outward.");
    return show_frame(session, session->level - 1);
}

bool command_locals(struct session *session, const char *arguments, struct error *error)
{
    (void)arguments;
    if (!has_frames(session, error))
        return false;
    const struct frame *frame = &session->current->frames[session->level];
    page_line(&session->page, BOLD, "#%zu  %s", session->level, frame->place->function);
    view_locals(&session->page, frame, 4);
    return true;
}
