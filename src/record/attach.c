#include "record/attach.h"

#include <math.h>
#include <unistd.h>

#include "linux/process.h"
#include "record/usage.h"

enum { MOST_THREADS_TO_SURVEY = 50 };
static const double least_seconds = 10, between_tellings = 3, between_surveys = 1;

struct attachment {
    const struct session_parts *parts;
    struct usage_span {
        struct rusage first, last;
    } * usages; /* of each process that was named */
    double told_at, surveyed_at;
    size_t told_samples;
};

static bool has_end_of_its_own(const struct record_options *options)
{
    return options->duration || options->calls;
}

static size_t samples_held(const struct session_parts *parts)
{
    return schedule_samples(&observer_stacks(parts->observer)->schedule);
}

static void describe_need(void *context, struct text *text)
{
    const struct session_parts *parts = ((struct attachment *)context)->parts;
    size_t held = samples_held(parts), wanted = samples_wanted(parts->options);
    if (held >= wanted)
        text_add_string(text, "enough; Ctrl-C ends it");
    else if (held && parts->profile->scope.following != FOLLOWS_ALL) /* so calls are not counted */
        text_add_string(text, "trigger more calls");
    else if (held && parts->facts->calls_seen)
        text_printf(text, "trigger about %.0f more calls",
                    ceil((double)(wanted - held) * parts->facts->calls_seen / held));
    else
        text_printf(text, "waiting for %s", parts->profile->scope.function ? "calls" : "samples");
}

/* In case a process ends while it is being sampled. */
static void survey_usage(struct attachment *attachment, double now)
{
    const struct record_options *options = attachment->parts->options;
    if (now < attachment->surveyed_at + between_surveys)
        return;
    attachment->surveyed_at = now;
    for (size_t i = 0; i < options->pid_count; i++)
        if (proc_status_number(options->pids[i], "Threads", 10) < MOST_THREADS_TO_SURVEY)
            process_usage(options->pids[i], &attachment->usages[i].last);
}

static bool has_enough(void *context, double began, double now)
{
    struct attachment *attachment = context;
    const struct session_parts *parts = attachment->parts;
    const struct record_options *options = parts->options;
    size_t held = samples_held(parts), wanted = samples_wanted(options);
    survey_usage(attachment, now);
    if (options->enough && held >= wanted)
        return true;
    if (has_end_of_its_own(options) || now < began + options->delay + least_seconds)
        return false;
    /* Without a function, waits count only once it is known whether their threads are idle. */
    if (held >= wanted || !options->capture.function_count) {
        if (attachment->told_at)
            console_tell(parts->console, "that is enough samples.");
        return true;
    }
    if (!options->quiet && now > attachment->told_at + between_tellings &&
        (!attachment->told_at || held != attachment->told_samples)) {
        AUTO_TEXT struct text need = {0};
        describe_need(attachment, &need);
        console_tell(parts->console, "%zu of %zu samples: %s, or press Ctrl-C.", held, wanted,
                     text_string(&need));
        attachment->told_at = now;
        attachment->told_samples = held;
    }
    return false;
}

static bool is_named(const struct record_options *options, pid_t pid)
{
    for (size_t i = 0; i < options->pid_count; i++)
        if (options->pids[i] == pid)
            return true;
    return false;
}

/* Those that it has now; the engine follows the later ones by itself. */
static void attach_to_children(const struct session_parts *parts, pid_t parent, pid_t root)
{
    size_t count;
    AUTO_FREE pid_t *children = process_children(parent, &count);
    for (size_t i = 0; i < count; i++) {
        AUTO_ERROR struct error error = {0};
        /* A program may have started us on itself, through a shell. */
        if (process_is_ancestor_or_self(children[i]) || is_named(parts->options, children[i]))
            continue;
        parts->facts->children_ran = true;
        if (!parts->options->children)
            continue;
        if (engine_attach(parts->toolkit->engine, children[i], root, &error))
            attach_to_children(parts, children[i], root);
        else if (process_living_thread(children[i]))
            console_warn(parts->console, "a child is not sampled: %s", error.message);
    }
}

static bool attach_to_named(struct attachment *attachment, struct error *error)
{
    const struct session_parts *parts = attachment->parts;
    const struct record_options *options = parts->options;
    for (size_t i = 0; i < options->pid_count; i++) {
        pid_t pid = options->pids[i];
        bool is_stopped = process_is_stopped(pid);
        process_usage(pid, &attachment->usages[i].first);
        attachment->usages[i].last = attachment->usages[i].first;
        if (!engine_attach(parts->toolkit->engine, pid, pid, error))
            return false;
        if (is_stopped)
            console_warn(parts->console,
                         "process %d is stopped, and stays so. Sampling begins if it is continued.",
                         pid);
    }
    for (size_t i = 0; i < options->pid_count; i++)
        attach_to_children(parts, options->pids[i], options->pids[i]);
    return true;
}

static void add_runs(const struct attachment *attachment, double seconds)
{
    const struct session_parts *parts = attachment->parts;
    struct profile *profile = parts->profile;
    if (!parts->options->pid_count)
        *APPEND(profile->runs, profile->run_count) =
            (struct run){.exit_code = -1,
                         .wall_seconds = seconds,
                         .user_seconds = UNKNOWN_SECONDS,
                         .system_seconds = UNKNOWN_SECONDS};
    for (size_t i = 0; i < parts->options->pid_count; i++) {
        struct usage_span *usage = &attachment->usages[i];
        if (!process_usage(parts->options->pids[i], &usage->last))
            console_warn(parts->console, "process %d ended while it was being sampled.",
                         parts->options->pids[i]);
        struct run run = run_from_usage(profile, &usage->first, &usage->last, seconds);
        *APPEND(profile->runs, profile->run_count) = run;
    }
}

int attach_all(const struct session_parts *parts, struct session *session, struct error *error)
{
    const struct record_options *options = parts->options;
    AUTO_FREE struct usage_span *usages = xcalloc(options->pid_count, sizeof *usages);
    struct attachment attachment = {parts, usages};
    if (!attach_to_named(&attachment, error))
        return STATUS_OUR_FAILURE;
    session_begin_attached(session, options->pids ? options->pids[0] : getpid(), error);
    if (!options->quiet)
        console_tell(parts->console, "attached. %sCtrl-C ends it.",
                     has_end_of_its_own(options)
                         ? ""
                         : "Sampling for 10 s, or until there are enough samples; ");
    double ended = session_follow(
        session, 0, (struct session_hooks){&attachment, has_enough, describe_need}, error);
    add_runs(&attachment, ended - session_began(session));
    return error->message ? STATUS_OUR_FAILURE : 0;
}
