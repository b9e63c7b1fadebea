#include "record/warnings.h"

#include <math.h>
#include <stdlib.h>

#include "base/child.h"
#include "base/text.h"
#include "record/schedule.h"

static void warn_of_runs(struct profile *profile, const struct record_options *options,
                         const struct recording_facts *facts)
{
    size_t failed = 0, first = 0;
    for (size_t i = profile->run_count - (facts->end == END_OF_TIME || facts->was_signalled);
         profile->run_count && i-- > 0;) {
        if (profile->runs[i].exit_code) {
            failed++;
            first = i;
        }
    }
    if (!failed)
        return;
    const struct run *run = &profile->runs[first];
    AUTO_FREE char *fate = run->signal
                               ? xasprintf("was killed by %s", signal_name(run->signal).text)
                               : xasprintf("exited with status %d", run->exit_code);
    if (options->runs == 1 && run->signal)
        profile_warn(profile, "the program %s. The samples until then are kept.", fate);
    else if (options->keep_going)
        profile_warn(
            profile,
            "%zu of %zu runs failed, and their samples are kept. The first was run %zu, which %s.",
            failed, profile->run_count, first + 1, fate);
    else if (first + 1 < options->runs)
        profile_warn(profile, "run %zu %s, so the loop ended. --keep-going would go on.", first + 1,
                     fate);
}

static void warn_of_first_run(struct profile *profile, const struct record_options *options,
                              const struct recording_facts *facts)
{
    size_t runs = facts->counted_runs;
    if (options->prepare || runs < 3 || runs != profile->run_count)
        return;
    double first = facts->first_run_seconds, rest = (facts->all_runs_seconds - first) / (runs - 1);
    if (first > 3 * rest && first > rest + 0.03)
        profile_warn(profile,
                     "the first run spent %s in scope and the others %s each. Later runs may skip "
                     "work that the first did, so reset files or caches with --prepare COMMAND.",
                     format_duration(first).text, format_duration(rest).text);
}

static bool warn_of_empty_scope(struct profile *profile, const struct record_options *options,
                                const struct recording_facts *facts)
{
    bool by_breakpoint = profile->scope.method == SCOPE_BREAKPOINT;
    bool has_all = profile->scope.following == FOLLOWS_ALL;
    if (facts->has_unknown_function || facts->has_hidden_memory || facts->end == END_BY_FAILURE ||
        (facts->unjudged.stacks && !profile->sample_count))
        return true;
    if (options->delay && !facts->clock && !facts->calls_seen)
        profile_warn(profile, "nothing was in scope after the first %s. Shorten --delay.",
                     format_duration(options->delay).text);
    else if (options->thread && !facts->thread_was_matched)
        profile_warn(
            profile,
            "no thread called %s was in scope. Run without --thread to see the threads' names.",
            options->thread);
    else if (!facts->calls_seen && facts->calls_passed_over)
        profile_warn(
            profile,
            "--if '%s' %sheld for none of the %zu calls%s. --label shows what an expression gives.",
            options->condition, facts->had_bad_expression ? "failed, and so " : "",
            (size_t)facts->calls_passed_over, has_all ? "" : " that were tested");
    else if (profile->scope.function && !facts->calls_seen && !profile->sample_count &&
             facts->children_ran && !options->children)
        profile_warn(profile,
                     "%s was never reached in this process, which has started others. Use "
                     "--children to follow other processes.",
                     options->functions[0]);
    else if (options->capture.is_region && !facts->calls_seen)
        profile_warn(profile, "%s was never reached.", options->functions[0]);
    else if (by_breakpoint && !facts->calls_seen && facts->was_inlined)
        profile_warn(profile,
                     "%s ran only where it is inlined, and so has no calls to sample. Use --scope "
                     "filter, or keep the compiler from inlining it.",
                     profile->scope.function);
    else if (by_breakpoint && !facts->calls_seen && facts->may_be_inlined)
        profile_warn(profile,
                     "no call of %s was seen. %s The function may also have run inlined, which "
                     "--scope filter "
                     "sees in a build with -g.",
                     profile->scope.function,
                     is_attaching(options) ? "Trigger a call."
                                           : "Check that the program's arguments lead to a call.");
    else if (by_breakpoint && !facts->calls_seen && is_attaching(options))
        profile_warn(profile, "%s was never called while midstride was attached. Trigger a call%s.",
                     profile->scope.function,
                     options->calls || options->condition || !facts->shows_in_proc
                         ? "; or, for a call that was already under way, use --scope filter"
                         : "");
    else if (by_breakpoint && !facts->calls_seen)
        profile_warn(profile,
                     "%s was never called. Check that the program's arguments lead to the "
                     "function, or leave out -f to "
                     "see where the time goes.",
                     profile->scope.function);
    else if (options->slower_than && facts->calls_seen && !profile->scope.calls)
        profile_warn(profile, "none of the %zu calls%s took longer than %s. Lower --slower-than%s.",
                     (size_t)facts->calls_seen, has_all ? "" : " that were timed",
                     format_duration(options->slower_than).text,
                     profile->scope.has_every_call ? "" : ", or record for longer");
    else if (profile->scope.method == SCOPE_FILTER && !profile->sample_count)
        profile_warn(profile,
                     "no pause found %s on the stack: it did not run, or took too little time. "
                     "%s",
                     profile->scope.function,
                     is_attaching(options) ? "Attach for longer." : "Try --loop auto.");
    else
        return false;
    return true;
}

static void warn_of_count(struct profile *profile, const struct record_options *options,
                          const struct recording_facts *facts)
{
    size_t n = profile_n(profile) + facts->strays,
           wanted = options->samples ? options->samples : 10;
    if (warn_of_empty_scope(profile, options, facts) || n >= wanted)
        return;
    AUTO_TEXT struct text advice = {0};
    double runs = ceil(1.2 * profile->run_count * wanted / (n ? n : 1));
    if (is_attaching(options))
        text_add_string(&advice, "Attach for longer, or trigger more calls.");
    else if (options->repeats)
        text_add_string(&advice, "Raise --loop-call.");
    else if (options->calls && facts->end == END_WITH_ENOUGH)
        text_add_string(&advice, "Raise --calls.");
    else if (facts->end == END_OF_TIME || facts->was_signalled)
        text_add_string(&advice, "Let it run for longer, or use --loop.");
    else if (options->enough)
        text_printf(&advice, "Give it more work, or use --loop %.0f.", runs);
    else if (n)
        text_printf(&advice, "Run it more often with --loop %.0f, or --loop auto.", runs);
    else
        text_add_string(&advice, "Run it until there are enough with --loop auto.");
    AUTO_FREE char *count = options->samples ? xasprintf("%zu of %zu samples", n, wanted)
                                             : xasprintf("%zu sample%s", n, plural(n));
    double interval = facts->interval;
    if (!options->interval && interval > 8 * FIRST_INTERVAL)
        text_printf(&advice, " To spare the program, pauses came %s apart; --interval sets that.",
                    format_duration(interval).text);
    profile_warn(profile, "only %s, because there was just %s in scope. %s", count,
                 format_duration(profile->scope.seconds).text, text_string(&advice));
}

static void warn_of_timing(struct profile *profile, const struct record_options *options,
                           const struct recording_facts *facts)
{
    double clock = facts->clock, seconds = fmin(clock, profile->scope.seconds);
    const char *remedy = options->interval                         ? "Widen --interval."
                         : !facts->shows_in_proc                   ? "Use --no-locals."
                         : options->capture.method == CAPTURE_LIVE ? "Use --capture copy."
                         : options->capture.watch_count            ? "Use fewer watches."
                                                        : "Try a quieter machine, or --no-locals.";
    if (profile->pauses.count < 10)
        return;
    if (facts->pause_delays > clock / 2)
        profile_warn(
            profile,
            "pauses took %.0f%% of the sampled threads' time, so waits may read too short. The "
            "figures leave the pauses out, but timers and peers run on during them. %s",
            100 * facts->pause_delays / (facts->pause_delays + clock), remedy);
    else if (facts->outlasted_seconds > clock / 5)
        profile_warn(profile,
                     "many waits were shorter than a pause (%s), so their share is uncertain. %s",
                     format_duration(histogram_quantile(&profile->pauses, 0.5)).text, remedy);
    if (facts->missed_seconds > clock / 5)
        profile_warn(
            profile,
            "midstride missed %.0f%% of the moments to sample, so the shares may be off. %s",
            fmin(100, 100 * facts->missed_seconds / clock), remedy);
    if (facts->has_one_cpu && seconds > 0 && facts->shows_in_proc)
        profile_warn(profile, "midstride shared one CPU with the program, which can make waits "
                              "read too long. Allow it two CPUs.");
}

static void warn_of_stacks(struct profile *profile, const struct recording_facts *facts)
{
    if (facts->undecoded_stacks)
        profile_warn(profile,
                     "%u stack%s could not be decoded (%s). Try --capture live, or another GDB "
                     "with --gdb PATH.",
                     facts->undecoded_stacks, plural(facts->undecoded_stacks),
                     facts->decoder_trouble);
    if (facts->stacks_without_values)
        profile_warn(profile,
                     "some values of %u stack%s are missing (%s). A newer GDB, by --gdb PATH, may "
                     "read them.",
                     facts->stacks_without_values, plural(facts->stacks_without_values),
                     facts->decoder_trouble);
    if (facts->stacks_without_outer_values)
        profile_warn(profile,
                     "%u stack%s values only in the inner frames. To save time, midstride reads "
                     "all frames only of code whose source is here, or in --source-dir DIR.",
                     facts->stacks_without_outer_values,
                     facts->stacks_without_outer_values == 1 ? " has" : "s have");
    const struct sample *first = profile->samples;
    for (size_t i = 0; profile->sample_count && i < first->watch_count; i++) {
        bool always_failed = true;
        for (size_t j = 0; always_failed && j < profile->sample_count; j++)
            always_failed =
                first[j].watch_count && starts_with(first[j].watches[i].value, "<error: ");
        if (always_failed && !first->watches[i].by_line)
            profile_warn(profile,
                         "--watch '%s' failed at every sample. Its first value is %s, and a "
                         "sample's `locals` in the "
                         "review lists the names that it has.",
                         first->watches[i].name, first->watches[i].value);
        else if (always_failed)
            profile_warn(profile,
                         "--each '%s' failed at every sample. Its first output is %s. An "
                         "interpreter's commands come "
                         "with its debug build, or load them with --gdb-command 'source FILE'.",
                         first->watches[i].name, first->watches[i].value);
    }
    if (facts->was_hurried)
        profile_warn(profile, "decoding was interrupted, so the later samples have no values.");
}

static void warn_of_calls(struct profile *profile, const struct record_options *options,
                          const struct recording_facts *facts)
{
    if (profile->label_count == MOST_LABELS)
        profile_warn(profile, "calls are counted for only the first %d labels%s.", MOST_LABELS,
                     profile->label_group_count < MOST_LABELS
                         ? ", though for every group of labels"
                         : ". Choose a --label with fewer values");
    if (facts->unlabelled_calls * 10 > profile->scope.calls && !facts->had_bad_expression &&
        !facts->label_has_moved && !facts->lost_readings)
        profile_warn(profile,
                     "%zu of %zu calls have no label. A call gets none if its entry was not seen, "
                     "or '%s' had no value%s.",
                     (size_t)facts->unlabelled_calls, (size_t)profile->scope.calls, options->label,
                     profile->scope.following == FOLLOWS_SAMPLED
                         ? " at their samples. A value that the function uses to its end serves "
                           "better, and $arg1 to $arg6 are always read at the entry"
                         : " there");
    if (facts->lost_calls)
        profile_warn(
            profile,
            "%zu call%s ended unseen, without a return, and %s left out of the call times.",
            (size_t)facts->lost_calls, plural(facts->lost_calls),
            facts->lost_calls == 1 ? "is" : "are");
    if (facts->strays) {
        profile_warn(profile,
                     "calls ended unseen, so their times are unknown and their count may be too "
                     "low. %zu sample%s from after such an end %s dropped. Try --scope filter.",
                     (size_t)facts->strays, plural(facts->strays),
                     facts->strays == 1 ? "is" : "are");
    }
}

static void warn_of_cut_stacks(struct profile *profile, const struct record_options *options,
                               const struct recording_facts *facts)
{
    AUTO_FREE size_t *by_place = xcalloc(profile->place_count + 1, sizeof *by_place);
    const struct place *commonest = NULL;
    size_t deep = 0, broken = 0;
    for (size_t i = 0; i < profile->sample_count; i++) {
        const struct sample *sample = &profile->samples[i];
        if (!sample->truncated)
            continue;
        if (sample->frame_count == options->capture.max_depth) {
            deep += sample->weight;
            continue;
        }
        const struct place *last = sample->frames[sample->frame_count - 1].place;
        broken += sample->weight;
        by_place[last->number] += sample->weight;
        if (!commonest || by_place[last->number] > by_place[commonest->number])
            commonest = last;
    }
    if (deep * 20 > profile_n(profile))
        profile_warn(profile,
                     "%zu samples were cut at %zu frames, so the outer frames read too low. Raise "
                     "--max-depth.",
                     deep, options->capture.max_depth);
    if (commonest && broken * 20 > profile_n(profile) && !facts->undecoded_stacks)
        profile_warn(profile,
                     "%zu sample%s stack%s cut, most often at %s%s%s. The callers of a cut stack "
                     "read too low.%s",
                     broken, broken == 1 ? "'s" : "s'", broken == 1 ? " is" : "s are",
                     commonest->function, commonest->module ? " in " : "",
                     commonest->module ? path_basename(commonest->module) : "",
                     facts->is_in_go ? "" : " Give that code unwind tables or frame pointers.");
    struct unjudged_stacks unjudged = facts->unjudged;
    if (unjudged.stacks * 20 > unjudged.passed)
        profile_warn(
            profile,
            "the filter could not judge %u stack%s, and kept %u, so the time may read too "
            "low. The stacks that it left out are cut in %s, and may have been within %s.%s",
            unjudged.stacks, plural(unjudged.stacks), unjudged.passed,
            unjudged.module ? path_basename(unjudged.module) : "generated code",
            profile->scope.function, facts->is_in_go ? "" : " --scope breakpoint needs no stacks.");
}

static void warn_of_program(struct profile *profile, const struct recording_facts *facts)
{
    if (facts->folded_functions)
        profile_warn(profile,
                     "%s share their code, and are counted as one. If the linker has folded "
                     "functions, link without --icf (and build with "
                     "-fno-ipa-icf) to tell them apart.",
                     facts->folded_functions);
    if (facts->lost_debug_file)
        profile_warn(profile,
                     "%s has no lines or values, because its .dwo files are missing. Put %s and "
                     "the others beside the program, or build without -gsplit-dwarf.",
                     path_basename(facts->file_without_it), facts->lost_debug_file);
    if (facts->is_in_go)
        profile_warn(
            profile,
            "a goroutine that is parked is on no thread, so that time is unseen. Go's block "
            "profile or its execution tracer shows sleeps, and waits for channels or the network.");
}

static void warn_of_stub(struct profile *profile, const struct recording_facts *facts)
{
    if (!profile->pauses.count && facts->clock > 0.1 && facts->pauses_all)
        profile_warn(profile,
                     "the stub never paused the program. In all-stop mode, gdbserver can pause "
                     "only one that leads its process group, and QEMU only a whole system.");
    bool knows_registers = facts->knows_registers;
    profile_warn(profile,
                 "this was sampled through a stub, and is less exact: waits can read a few points "
                 "short. A stub's pauses are long, and a call that delays one, such as fsync, may "
                 "be misjudged.%s A pause can %s.%s",
                 facts->shows_in_proc ? ""
                 : knows_registers    ? " Waits have no file or peer."
                                      : " Waits are not told from work.",
                 knows_registers ? "cut a write short or end a timeout early"
                                 : "cut a write short, or make a call fail with EINTR",
                 facts->pauses_all ? " In all-stop mode, each pause stops every thread." : "");
}

static bool may_wait_for_child(const struct sample *sample)
{
    return sample->waiting && (starts_with(sample->syscall, "wait") ||
                               (sample->target && starts_with(sample->target, "pipe")));
}

static void warn_of_children(struct profile *profile, const struct record_options *options,
                             const struct recording_facts *facts)
{
    size_t waiting = 0;
    for (size_t i = 0; i < profile->sample_count; i++)
        waiting += may_wait_for_child(&profile->samples[i]) ? profile->samples[i].weight : 0;
    if (!options->children && facts->children_ran && 2 * waiting > profile_n(profile))
        profile_warn(profile,
                     "the program started other processes, and mostly waits for them or for a "
                     "pipe. --children%s shows what they do.",
                     profile->scope.function && !options->follows_waits ? ", without -f," : "");
    if (facts->children_held_seconds > 0.2 * profile->scope.seconds && waiting)
        profile_warn(profile,
                     "midstride held new children for %s in all, so the waits for them read too "
                     "long. Leave out --children for the parents' own times.",
                     format_duration(facts->children_held_seconds).text);
    if (facts->children_missed)
        profile_warn(
            profile,
            "%zu child process%s not sampled. At most %d children are followed at a time, and "
            "those that forbid tracing only with sudo.",
            facts->children_missed, facts->children_missed == 1 ? " was" : "es were",
            MOST_PROCESSES);
}

static void warn_of_helpers(struct profile *profile, const struct record_options *options,
                            const struct recording_facts *facts)
{
    if (facts->lapses)
        profile_warn(profile,
                     "midstride did not answer in time, so the calls of %s are missing or are not "
                     "timed. The program ran on without breakpoints meanwhile.",
                     format_duration(facts->lapsed_seconds).text);
    if (facts->lost_readings)
        profile_warn(
            profile,
            "%s%s were not read at %u stop%s (%s). Simpler expressions take less time, and "
            "--gdb PATH names another GDB.",
            options->condition ? "calls were passed over, and " : "",
            options->label ? "labels or values" : "values", facts->lost_readings,
            plural(facts->lost_readings),
            facts->reader_trouble ? facts->reader_trouble : "the process had gone");
    else if (facts->reader_trouble || facts->finder_trouble)
        profile_warn(profile, "%s, and another took its place.",
                     facts->reader_trouble ? facts->reader_trouble : facts->finder_trouble);
}

void add_warnings(struct profile *profile, const struct record_options *options,
                  const struct recording_facts *facts)
{
    if (!facts->repairs_all)
        warn_of_stub(profile, facts);
    if (!is_attaching(options))
        warn_of_runs(profile, options, facts);
    warn_of_program(profile, facts);
    warn_of_children(profile, options, facts);
    warn_of_count(profile, options, facts);
    warn_of_first_run(profile, options, facts);
    warn_of_timing(profile, options, facts);
    warn_of_stacks(profile, facts);
    warn_of_calls(profile, options, facts);
    if (!facts->has_hidden_memory)
        warn_of_cut_stacks(profile, options, facts);
    warn_of_helpers(profile, options, facts);
}
