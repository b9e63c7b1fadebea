#include "cli/options.h"

#include <stddef.h>

#include "export/export.h"
#include "record/record.h"

#define FILE_HELP                                                                                  \
    "FILE is a profile (midstride.xml by default), GDB backtraces, the output of perf script or "  \
    "eu-stack, or folded "                                                                         \
    "stacks; - is standard input. Several are merged. "

const struct cli_command cli_commands[] = {
    {"run", "[--] PROGRAM [ARG...]",
     "run a program, sample it, save a profile and print the report",
     "The report goes to standard error; the standard streams are the program's. The exit status "
     "is the program's, or 125 if midstride fails, 126 if the program cannot be run, 127 if it is "
     "not "
     "found.",
     RUN, STATUS_OUR_FAILURE, command_run},
    {"attach", "PID... | --remote TARGET PROGRAM",
     "sample running processes, save a profile and print the report",
     "Without -d or --calls, it takes 10 s, and then goes on until there are enough samples or you "
     "press Ctrl-C. The report goes to standard error. The exit status is 0, or 125 if midstride "
     "fails.",
     ATTACH, STATUS_OUR_FAILURE, command_attach},
    {"report", "[FILE...]", "print the report of a profile, or export it",
     FILE_HELP
     "The exit status is 0, or 1 from --fail-above, 2 for a usage error or a bad file, 3 if "
     "--fail-above has no samples.",
     REPORT, STATUS_BAD_CALL, command_report},
    {"review", "[FILE...]", "step through the samples of a profile",
     FILE_HELP "`help` at the prompt lists the commands. The exit status is 0, or 2 for a usage "
               "error, a bad file or a failed -e.",
     REVIEW, STATUS_BAD_CALL, command_review},
    {"diff", "BEFORE AFTER", "say whether a fix worked, and what changed",
     "Each is a profile or another tool's stacks. Times are compared for each call if both counted "
     "calls, and else for each run. The exit status is 0, or 2 for a usage error or a bad file.",
     DIFF, STATUS_BAD_CALL, command_diff},
};
const size_t cli_command_count = COUNT_OF(cli_commands);

#define AT(member) offsetof(struct settings, member)
#define SECTION(commands, title)                                                                   \
    {                                                                                              \
        commands, HEADING, .help = (title)                                                         \
    }

enum { READING = REPORT | REVIEW | DIFF, RECORDING = RUN | ATTACH, ALL = RECORDING | READING };

const struct cli_option cli_options[] = {
    SECTION(RECORDING, "What to sample"),
    {RECORDING, STRINGS, 'f', "function", "NAME", AT(functions),
     "from its entry to its exit, in every call and thread; also FILE:NAME. Several compare the "
     "steps of a job. Without it: all "
     "threads, all the time"},
    {RECORDING, STRING, 0, "from", "LOCATION", AT(from),
     "in place of -f: a thread from a function, FILE:LINE or probe:NAME..."},
    {RECORDING, STRING, 0, "to", "LOCATION", AT(to), "...until it reaches this one"},
    {RECORDING, CHOICE, 0, "scope", "auto|breakpoint|filter", AT(scope),
     "breakpoint stops at every call, whatever that costs; filter keeps the stacks that contain "
     "the "
     "function, even inlined; auto (the default) is as exact as the budget for stops allows"},
    {RECORDING, STRING, 0, "if", "EXPR", AT(condition),
     "only calls for which EXPR holds at the entry"},
    {RECORDING, FLAG, 0, "children", NULL, AT(children),
     "also the processes that the program starts, or has started"},
    {ATTACH, STRING, 0, "remote", "TARGET", AT(remote),
     "in place of process ids: go through gdbserver or another stub, as GDB's `target remote` "
     "does, and name this machine's copy of the PROGRAM"},
    {ATTACH, FLAG, 0, "all-stop", NULL, AT(all_stop), "do not try the stub's non-stop mode first"},
    SECTION(READING, "Which samples"),
    {READING, STRINGS, 0, "only", "PATTERN", AT(only),
     "only samples with this function, FILE:LINE, system call, wait target, module or tag, or a "
     "glob of one. "
     "A prefix picks the kind: fn: line: sys: wait: module: tag: value: label: thread: process: "
     "rank: state: call: blocker:"},
    {READING, STRINGS, 0, "exclude", "PATTERN", AT(exclude),
     "leave those out; both are repeatable"},
    {ALL, TIME, 0, "slower-than", "TIME", AT(slower_than), "only calls that took longer"},
    {ALL, STRING, 0, "thread", "NAME|TID", AT(thread), "only these threads (a glob)"},

    SECTION(RECORDING, "How long"),
    {RECORDING, COUNT, 'n', "samples", "N", AT(samples),
     "samples to keep, spread over all the time in scope (100)", 1, 10000000},
    {RECORDING, TIME, 0, "interval", "TIME", AT(interval),
     "fix the mean interval; without -n, keep every sample"},
    {RUN, TIME, 'd', "duration", "TIME", AT(duration), "end the program with SIGTERM after TIME"},
    {ATTACH, TIME, 'd', "duration", "TIME", AT(duration), "detach after TIME"},
    {RECORDING, COUNT, 0, "calls", "N", AT(calls),
     "stop sampling after N calls, and let the program go on", 1, UINT64_C(1) << 48},
    {RECORDING, TIME_OR_ZERO, 0, "delay", "TIME", AT(delay), "skip a warm-up"},
    {RUN, COUNT, 0, "loop", "N|auto", AT(loop),
     "run the program N times, or until there are enough samples (1,000 runs at most)", 1,
     10000000},
    {RUN, COUNT, 0, "loop-call", "N", AT(loop_call),
     "make the function's first call N times, each from the same state", 1, 1000000},
    {RUN, FLAG, 0, "keep-going", NULL, AT(keep_going), "go on looping after a run fails"},
    {RUN, STRING, 0, "prepare", "COMMAND", AT(prepare), "run COMMAND in a shell before each run"},

    SECTION(RECORDING, "What to keep"),
    {RECORDING, STRING, 0, "label", "EXPR", AT(label),
     "name each call by EXPR at its entry. Here and in --if, $arg1 to $arg6 need no debug info"},
    {RECORDING, STRINGS, 0, "watch", "EXPR", AT(watches),
     "evaluate at each sample, in the innermost frame where it has a meaning; repeatable"},
    {RECORDING, STRINGS, 0, "each", "COMMAND", AT(each),
     "keep what this GDB command prints at each sample, such as py-bt; repeatable"},
    {RECORDING, CHOICE, 0, "capture", "auto|copy|live", AT(capture),
     "copy pauses briefly and decodes later; live reads values in the paused program, and reaches "
     "any depth; auto (the default) is copy wherever that works"},
    {RECORDING, FLAG, 0, "no-locals", NULL, AT(no_locals), "keep no arguments or local variables"},
    {RECORDING, FLAG, 0, "no-blockers", NULL, AT(no_blockers),
     "do not follow waits into other threads"},
    {RECORDING, COUNT, 0, "max-depth", "N", AT(max_depth), "frames to keep of each stack (256)", 1,
     1000000},

    SECTION(ALL, "Output"),
    {RECORDING, STRING, 'o', "output", "FILE", AT(output),
     "where to save the profile (midstride.xml); %p is the process id, %h the host. A file already "
     "there becomes FILE.old"},
    {RECORDING, TIME, 0, "save-every", "TIME", AT(save_every), "also save while recording"},
    {REPORT, CHOICE, 0, "format", "text|" EXPORT_FORMAT_NAMES, AT(format), "what to write (text)"},
    {DIFF, CHOICE, 0, "format", "text|json", AT(format), "what to write (text)"},
    {REPORT | DIFF, STRING, 'o', "output", "FILE", AT(output),
     "write there, not to standard output"},
    {RECORDING | REPORT, COUNT, 0, "show", "N|all", AT(show),
     "whole samples in the text report (3)", 0, UINT32_MAX},
    {ALL, STRINGS, 0, "mine", "PATH", AT(mine),
     "which sources or modules are yours (the executable's); repeatable"},
    {REPORT, STRINGS, 0, "fail-above", "PATTERN=PERCENT", AT(fail_above),
     "exit with 1 if that share of the time is surely above PERCENT; repeatable"},
    {ALL & ~DIFF, STRINGS, 0, "prompts", "FILE", AT(prompts), "more hints; repeatable"},
    {RECORDING, FLAG, 'i', "interactive", NULL, AT(interactive), "go on into the review"},
    {RECORDING, FLAG, 'q', "quiet", NULL, AT(quiet),
     "no progress and no report; warnings and errors remain"},
    {REVIEW, STRINGS, 'e', "execute", "COMMAND", AT(review_commands),
     "run COMMAND, and leave without a prompt; repeatable"},

    SECTION(RECORDING, "Symbols and sources"),
    {RECORDING, STRINGS, 0, "debug-dir", "DIR", AT(debug_folders),
     "where debug files or unstripped copies are, under any name; repeatable"},
    {RECORDING, STRING, 0, "sysroot", "DIR", AT(sysroot),
     "a copy of the program's own file system, with its libraries"},
    {RECORDING, STRINGS, 0, "source-dir", "DIR", AT(source_folders),
     "where the sources are now; repeatable"},
    {RECORDING, FLAG, 0, "debuginfod", NULL, AT(debuginfod),
     "download debug files from the servers in DEBUGINFOD_URLS"},

    SECTION(ALL, "Other"),
    {RECORDING, CHOICE, 0, "engine", "auto|native|gdb", AT(engine),
     "who controls a local program: our own tracer, or GDB through gdbserver; auto (the default) "
     "is "
     "native on every processor that it knows"},
    {RECORDING, STRING, 0, "gdb", "PATH", AT(gdb), "which GDB to use (gdb)"},
    {RECORDING, STRINGS, 0, "gdb-command", "COMMAND", AT(gdb_commands),
     "a command for GDB at its start; repeatable"},
    {RECORDING, COUNT, 0, "seed", "N", AT(seed), "the seed of the random schedule", 0, UINT64_MAX},
    {ALL, FLAG, 'h', "help", NULL, AT(help), "print this help"},
};
const size_t cli_option_count = COUNT_OF(cli_options);

bool option_applies(const struct cli_option *option, const struct cli_command *command)
{
    return option->kind != HEADING && (option->commands & command->bit);
}
