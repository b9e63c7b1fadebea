#include "record/scope_news.h"

#include "base/text.h"

void scope_news_of_expression(struct console *console, const char *problem)
{
    console_warn(console,
                 "%s%s Use the function's own arguments, or $arg1 to $arg6, and call nothing. To "
                 "choose by a string, use --label, and then `report --only label:TEXT`.",
                 problem, ends_with(problem, ".") ? "" : ".");
}

/* Among children, most programs are shells and tools that were never meant to have it. */
void scope_news_of_unknown(struct console *console, const struct record_options *options,
                           struct finder *finder)
{
    for (size_t i = 0; !options->children && i < options->capture.function_count; i++) {
        AUTO_FREE char *advice =
            finder_has_found(finder, i) ? NULL : finder_advise(finder, i, false).text;
        if (advice)
            console_tell(console, "warning: no %s %s so far. %s", kind_of_place(options, i),
                         options->functions[i], advice);
    }
}

void scope_news_of_repeat(struct console *console, const char *function, enum repeat_news news,
                          struct error *refusal)
{
    switch (news) {
    case REPEAT_BEGUN:
        console_warn(console,
                     "--loop-call repeats whatever %s does outside the process. That includes "
                     "output, requests, reads from pipes, and writes to files and shared memory.",
                     function);
        break;
    case REPEAT_REFUSED:
        fail(
            refusal,
            "--loop-call cannot repeat %s: the program has several threads, and a clone would have "
            "only one. Use --loop to repeat the whole run.",
            function);
        console_tell(console, "the call cannot be repeated, so the program goes on unsampled.");
        break;
    case REPEAT_BROKEN_OFF:
        console_warn(
            console,
            "the program could not be cloned, so the call is not repeated further. A program's own "
            "seccomp filter rules out cloning; --loop repeats the whole run.");
        break;
    }
}
