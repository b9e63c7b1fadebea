/* What a recording tells the user while it goes on. */
#pragma once

#include "profile/profile.h"

struct console;

struct console *console_create(struct profile *profile, bool shows_progress);
void console_destroy(struct console *console);

void console_tell(struct console *console, const char *format, ...) PRINTF(2, 3);
/* Puts a warning in the profile, and tells it at once unless it has been told before. */
void console_warn(struct console *console, const char *format, ...) PRINTF(2, 3);
/* For a warning that the user gets in another way. */
void console_warn_silently(struct console *console, const char *warning);
/* How many of the profile's warnings, at its start, have been told. */
size_t console_warnings_told(const struct console *console);

void console_show_progress(struct console *console, const char *line);
void console_hide_progress(struct console *console);
