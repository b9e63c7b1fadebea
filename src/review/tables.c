#include "base/number.h"
#include "review/session.h"
#include "views/views.h"

enum { USUAL_ROWS = 20 };

static bool parse_rows(const char *arguments, size_t *rows, struct error *error)
{
    uint64_t number = same_string(arguments, "all") ? ALL_ROWS : USUAL_ROWS;
    if (*arguments && number != ALL_ROWS && !parse_unsigned(arguments, UINT32_MAX, &number))
        return fail(error, "%s is neither a number of rows nor `all`.", arguments);
    *rows = number;
    return true;
}

bool command_lines(struct session *session, const char *arguments, struct error *error)
{
    size_t rows = 0;
    if (!parse_rows(arguments, &rows, error))
        return false;
    view_lines(&session->page, &session->selection, rows);
    return true;
}

bool command_functions(struct session *session, const char *arguments, struct error *error)
{
    size_t rows = 0;
    if (!parse_rows(arguments, &rows, error))
        return false;
    view_functions(&session->page, &session->selection, rows);
    return true;
}

bool command_estimate(struct session *session, const char *arguments, struct error *error)
{
    AUTO_FREE char *first = take_word(&arguments);
    uint64_t seen, of;
    if (!parse_unsigned(arguments, 1000000000, &of) || !parse_unsigned(first, of, &seen))
        return fail(error,
                    "estimate takes the times that a thing was seen, and then the samples looked "
                    "at, which are no fewer (and at most a billion): estimate 2 4");
    view_estimate(&session->page, seen, of);
    return true;
}
