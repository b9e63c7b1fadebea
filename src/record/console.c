#include "record/console.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/text.h"
#include "record/progress.h"

struct console {
    struct profile *profile;
    struct progress progress;
    size_t warnings_told;
};

struct console *console_create(struct profile *profile, bool shows_progress)
{
    struct console *console = xcalloc(1, sizeof *console);
    console->profile = profile;
    progress_init(&console->progress, shows_progress);
    return console;
}

void console_destroy(struct console *console)
{
    progress_hide(&console->progress);
    free(console);
}

void console_tell(struct console *console, const char *format, ...)
{
    AUTO_TEXT struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    progress_hide(&console->progress);
    complain("%s", text_string(&text));
}

void console_warn(struct console *console, const char *format, ...)
{
    AUTO_TEXT struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    size_t told = console->warnings_told;
    console_warn_silently(console, text_string(&text));
    if (console->warnings_told > told)
        console_tell(console, "warning: %s", text_string(&text));
}

void console_warn_silently(struct console *console, const char *warning)
{
    profile_warn(console->profile, "%s", warning);
    console->warnings_told = console->profile->warning_count;
}

size_t console_warnings_told(const struct console *console)
{
    return console->warnings_told;
}

void console_show_progress(struct console *console, const char *line)
{
    progress_show(&console->progress, line);
}

void console_hide_progress(struct console *console)
{
    progress_hide(&console->progress);
}
