#include <inttypes.h>
#include <string.h>

#include "base/escape.h"
#include "base/output_file.h"
#include "profile/file.h"

static void write_text(FILE *stream, const char *bytes, char quote)
{
    while (*bytes) {
        wchar_t character;
        size_t length = utf8_next(bytes, &character);
        if (!length || character < ' ' || character == 0x7f || character == 0xfffe ||
            character == 0xffff) {
            fprintf(stream, "\\x%02x", (unsigned char)*bytes++);
            continue;
        }
        const char *escaped = *bytes == '&'     ? "&amp;"
                              : *bytes == '<'   ? "&lt;"
                              : *bytes == '>'   ? "&gt;"
                              : *bytes == quote ? "&quot;"
                              : *bytes == '\\'  ? "\\\\"
                                                : NULL;
        fwrite_unlocked(escaped ? escaped : bytes, 1, escaped ? strlen(escaped) : length, stream);
        bytes += length;
    }
}

static void string_attribute(FILE *stream, const char *name, const char *value)
{
    if (!value)
        return;
    fprintf(stream, " %s=\"", name);
    write_text(stream, value, '"');
    fputc('"', stream);
}

/* Zero is left out. */
static void count_attribute(FILE *stream, const char *name, uint64_t value)
{
    if (value)
        fprintf(stream, " %s=\"%" PRIu64 "\"", name, value);
}

static void seconds_attribute(FILE *stream, const char *name, double value)
{
    if (value >= 0)
        fprintf(stream, " %s=\"%.9g\"", name, value);
}

/* Ends the open tag, and the element. */
static void end_with_text(FILE *stream, const char *element, const char *text)
{
    fputc('>', stream);
    write_text(stream, text, '\0');
    fprintf(stream, "</%s>\n", element);
}

static void write_strings(FILE *stream, const char *element, const char **strings, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        fprintf(stream, " <%s", element);
        end_with_text(stream, element, strings[i]);
    }
}

/* Ends the open tag, and the element. */
static void end_with_bins(FILE *stream, const char *element, const struct histogram *histogram)
{
    fprintf(stream, " max=\"%.9g\">\n", histogram->max);
    for (size_t i = 0; i < histogram->bin_count; i++)
        fprintf(stream, "  <bin count=\"%" PRIu64 "\" total=\"%.9g\"/>\n", histogram->bins[i].count,
                histogram->bins[i].total);
    fprintf(stream, " </%s>\n", element);
}

static void write_histogram(FILE *stream, const char *element, const struct histogram *histogram)
{
    fprintf(stream, " <%s", element);
    end_with_bins(stream, element, histogram);
}

static void write_scope(FILE *stream, const struct profile *profile)
{
    const struct scope *scope = &profile->scope;
    fputs(" <scope", stream);
    string_attribute(stream, "function", scope->function);
    string_attribute(stream, "method", scope_method_name(scope->method));
    string_attribute(stream, "thread", scope->thread);
    string_attribute(stream, "if", scope->condition);
    string_attribute(stream, "imported-from", profile->imported_from);
    seconds_attribute(stream, "slower-than", scope->slower_than ? scope->slower_than : -1);
    seconds_attribute(stream, "seconds", scope->seconds);
    seconds_attribute(stream, "stop-seconds", scope->stop_seconds ? scope->stop_seconds : -1);
    seconds_attribute(stream, "dropped-seconds",
                      scope->dropped_seconds ? scope->dropped_seconds : -1);
    count_attribute(stream, "n", profile_n(profile));
    count_attribute(stream, "no-ranges", profile->lacks_sample_count);
    string_attribute(stream, "followed", following_name(scope->following));
    count_attribute(stream, scope->has_every_call ? "calls" : "calls-seen", scope->calls);
    count_attribute(stream, "every-call", scope->has_every_call && scope->following != FOLLOWS_ALL);
    count_attribute(stream, "labels-within", scope->has_labels_from_within);
    seconds_attribute(stream, "followed-share", scope->followed_share ? scope->followed_share : -1);
    seconds_attribute(stream, "surely-found", scope->surely_found ? scope->surely_found : -1);
    fputs("/>\n", stream);
    if (scope->cpu.is_known) {
        fputs(" <cpu", stream);
        seconds_attribute(stream, "kernel-share", scope->cpu.kernel_share);
        seconds_attribute(stream, "faults-per-second", scope->cpu.faults_per_second);
        seconds_attribute(stream, "throttled-seconds", scope->cpu.throttled_seconds);
        count_attribute(stream, "count", scope->cpu.cpus);
        fputs("/>\n", stream);
    }
    write_histogram(stream, "call-times", &scope->call_times);
    for (const struct label *label = profile->labels;
         label < profile->labels + profile->label_count; label++) {
        fputs(" <label", stream);
        string_attribute(stream, "name", label->name);
        count_attribute(stream, "calls", label->calls);
        seconds_attribute(stream, "seconds", label->seconds);
        fputs("/>\n", stream);
    }
    for (size_t i = 0; i < profile->label_group_count; i++) {
        fputs(" <label-group", stream);
        string_attribute(stream, "name", profile->label_groups[i].name);
        count_attribute(stream, "calls", profile->label_groups[i].calls);
        end_with_bins(stream, "label-group", &profile->label_groups[i].times);
    }
}

static void write_run(FILE *stream, const struct run *run)
{
    fputs(" <run", stream);
    if (run->exit_code >= 0)
        fprintf(stream, " exit-code=\"%d\"", run->exit_code);
    count_attribute(stream, "signal", run->signal);
    seconds_attribute(stream, "wall", run->wall_seconds);
    seconds_attribute(stream, "user", run->user_seconds);
    seconds_attribute(stream, "system", run->system_seconds);
    count_attribute(stream, "calls", run->calls);
    seconds_attribute(stream, "call-seconds", run->calls ? run->call_seconds : UNKNOWN_SECONDS);
    count_attribute(stream, "max-rss-kb", run->max_rss_kb);
    count_attribute(stream, "minor-faults", run->minor_faults);
    count_attribute(stream, "major-faults", run->major_faults);
    count_attribute(stream, "context-switches", run->context_switches);
    string_attribute(stream, "host", run->host);
    string_attribute(stream, "rank", run->rank);
    string_attribute(stream, "file", run->file);
    fputs("/>\n", stream);
}

static void write_code(FILE *stream, const struct profile *profile)
{
    for (size_t i = 0; i < profile->module_count; i++) {
        fputs(" <module", stream);
        string_attribute(stream, "path", profile->modules[i].path);
        string_attribute(stream, "build-id", profile->modules[i].build_id);
        count_attribute(stream, "executable", profile->modules[i].is_executable);
        fputs("/>\n", stream);
    }
    for (size_t i = 0; i < profile->source_count; i++) {
        const struct source_key *key = profile_source_key(profile, i);
        if (i == 0 || key->file != profile_source_key(profile, i - 1)->file) {
            fputs(i ? " </source>\n <source" : " <source", stream);
            string_attribute(stream, "file", key->file);
            fputs(">\n", stream);
        }
        fprintf(stream, "  <line number=\"%" PRIu64 "\"", key->line);
        end_with_text(stream, "line", profile->source_texts[i]);
    }
    if (profile->source_count)
        fputs(" </source>\n", stream);
    for (size_t i = 0; i < profile->place_count; i++) {
        const struct place *place = profile->places[i];
        fprintf(stream, " <place id=\"%zu\"", i + 1);
        string_attribute(stream, "function", place->function);
        string_attribute(stream, "file", place->file);
        count_attribute(stream, "line", place->line);
        string_attribute(stream, "module", place->module);
        string_attribute(stream, "instruction", place->instruction);
        fprintf(stream, " offset=\"0x%" PRIx64 "\"/>\n", place->offset);
    }
}

static void write_variable(FILE *stream, const char *element, const struct variable *variable)
{
    fprintf(stream, "   <%s", element);
    string_attribute(stream, "name", variable->name);
    count_attribute(stream, "by-line", variable->by_line);
    end_with_text(stream, element, variable->value);
}

static void write_frame(FILE *stream, const struct frame *frame)
{
    fprintf(stream, "  <frame place=\"%zu\" address=\"0x%" PRIx64 "\"%s>\n",
            frame->place->number + 1, frame->address, frame->variable_count ? "" : "/");
    for (size_t i = 0; i < frame->variable_count; i++)
        write_variable(stream, frame->variables[i].argument ? "argument" : "local",
                       &frame->variables[i]);
    if (frame->variable_count)
        fputs("  </frame>\n", stream);
}

static void write_sample(FILE *stream, const char *element, const struct sample *sample)
{
    fprintf(stream, " <%s", element);
    count_attribute(stream, "weight", sample->weight);
    count_attribute(stream, "run", sample->run);
    seconds_attribute(stream, "seconds", sample->seconds);
    count_attribute(stream, "pid", sample->pid);
    count_attribute(stream, "tid", sample->tid);
    string_attribute(stream, "thread", sample->thread);
    string_attribute(stream, "process", sample->process);
    count_attribute(stream, "call", sample->call);
    seconds_attribute(stream, "call-seconds", sample->call_seconds);
    seconds_attribute(stream, "call-began", sample->call_began ? sample->call_began : -1);
    count_attribute(stream, "at-least", sample->call_is_partial);
    seconds_attribute(stream, "clump", sample->clump > 1 ? sample->clump : -1);
    count_attribute(stream, "callers", sample->frame_count - sample->frames_in_scope);
    count_attribute(stream, "truncated", sample->truncated);
    string_attribute(stream, "label", sample->label);
    seconds_attribute(stream, "thread-cpu", sample->cpu_seconds);
    string_attribute(stream, "syscall", sample->syscall);
    string_attribute(stream, "target", sample->target);
    count_attribute(stream, "waiting", sample->waiting);
    string_attribute(stream, "wait-kind", sample->wait_kind);
    count_attribute(stream, "asleep", sample->is_asleep);
    seconds_attribute(stream, "ready", sample->ready > 0 ? sample->ready : -1);
    string_attribute(stream, "relation", sample->relation);
    count_attribute(stream, "deadlock", sample->is_deadlock);
    count_attribute(stream, "unfollowed", sample->is_unfollowed);
    count_attribute(stream, "bytes", sample->bytes);
    count_attribute(stream, "looked-at", sample->looked_at);
    fputs(">\n", stream);
    write_strings(stream, "tagged", sample->tags, sample->tag_count);
    for (size_t i = 0; i < sample->watch_count; i++)
        write_variable(stream, "watch", &sample->watches[i]);
    for (size_t i = 0; i < sample->frame_count; i++)
        write_frame(stream, &sample->frames[i]);
    for (const struct sample *it = sample->relation ? NULL : sample->blocker; it; it = it->blocker)
        write_sample(stream, "blocker", it);
    fprintf(stream, " </%s>\n", element);
}

/* Samples come after all that they refer to, so that any start of the file makes sense. */
void profile_write(const struct profile *profile, FILE *stream)
{
    fprintf(stream,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<midstride format=\"%d\" seed=\"%" PRIu64 "\">\n",
            PROFILE_FORMAT, profile->seed);
    write_strings(stream, "word", profile->command, profile->command_count);
    write_scope(stream, profile);
    write_histogram(stream, "pauses", &profile->pauses);
    for (size_t i = 0; i < profile->run_count; i++)
        write_run(stream, &profile->runs[i]);
    write_strings(stream, "warning", profile->warnings, profile->warning_count);
    for (size_t i = 0; i < profile->tag_count; i++) {
        fputs(" <tag", stream);
        string_attribute(stream, "name", profile->tags[i].name);
        count_attribute(stream, "by-eye", profile->tags[i].by_eye);
        fputs("/>\n", stream);
    }
    write_code(stream, profile);
    for (size_t i = 0; i < profile->slowest_count; i++)
        write_sample(stream, "slow-call", &profile->slowest[i]);
    for (size_t i = 0; i < profile->sample_count; i++)
        write_sample(stream, "sample", &profile->samples[i]);
    for (size_t i = 0; i < profile->idle_count; i++)
        write_sample(stream, "idle-thread", &profile->idle_threads[i]);
    fputs("</midstride>\n", stream);
}

bool profile_save(const struct profile *profile, const char *path, bool keep_old,
                  struct error *error)
{
    struct output_file file;
    if (!output_file_open(&file, path, 0600, error))
        return false;
    profile_write(profile, file.stream);
    return output_file_commit(&file, keep_old, error);
}
