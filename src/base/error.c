#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/escape.h"
#include "base/text.h"

bool fail(struct error *error, const char *format, ...)
{
    struct text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    free(error->message);
    error->message = text_release(&message);
    return false;
}

void error_deinit(struct error *error)
{
    free(error->message);
    error->message = NULL;
}

void complain(const char *format, ...)
{
    AUTO_TEXT struct text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    AUTO_FREE char *safe = escape_for_terminal(text_string(&message));
    fflush(stdout);
    fprintf(stderr, "midstride: %s\n", safe);
}
