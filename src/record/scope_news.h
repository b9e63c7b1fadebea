/* What the user is told, during a recording, when the scope meets a problem. */
#pragma once

#include "record/console.h"
#include "record/options.h"
#include "scope/scope.h"

/* GDB could not evaluate --if or --label. */
void scope_news_of_expression(struct console *console, const char *problem);
/* The program has loaded its libraries, and some function is in none of them. */
void scope_news_of_unknown(struct console *console, const struct record_options *options,
                           struct finder *finder);
/* Fills in `refusal` if the recording must fail. */
void scope_news_of_repeat(struct console *console, const char *function, enum repeat_news news,
                          struct error *refusal);
