#include "record/progress.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "base/duration.h"
#include "base/text.h"

#define SAVE_CURSOR "\0337"
#define RESTORE_CURSOR "\0338"
#define MAKE_ROOM_BELOW "\033D\033[A"
#define SCROLL_ROWS_UP_TO "\033[1;%dr"
#define SCROLL_ALL_ROWS "\033[r"
#define CLEAR_ROW "\033[%d;1H\033[2K"

static const double shortest_showing = 0.05;

void progress_init(struct progress *progress, bool wanted)
{
    *progress = (struct progress){.enabled = wanted && isatty(STDERR_FILENO) &&
                                             !same_string(getenv("TERM"), "dumb")};
}

/* A program that reads single keys is probably drawing the whole screen. */
static bool may_draw(void)
{
    struct termios modes;
    pid_t foreground = tcgetpgrp(STDERR_FILENO);
    return (foreground <= 0 || foreground == getpgrp()) && tcgetattr(STDERR_FILENO, &modes) == 0 &&
           (modes.c_lflag & ICANON);
}

void progress_show(struct progress *progress, const char *line)
{
    if (!progress->enabled || monotonic_now() < progress->last_shown + shortest_showing)
        return;
    progress->last_shown = monotonic_now();
    struct winsize size;
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_row < 3 || !size.ws_col)
        size = (struct winsize){.ws_row = 24, .ws_col = 80};
    bool allowed = may_draw();
    if (!allowed || size.ws_row != progress->reserved_row)
        progress_hide(progress);
    if (!allowed)
        return;
    AUTO_FREE char *text = xasprintf("midstride: %s", line);
    fprintf(stderr, "%s" SAVE_CURSOR SCROLL_ROWS_UP_TO CLEAR_ROW "%.*s" RESTORE_CURSOR,
            progress->reserved_row ? "" : MAKE_ROOM_BELOW, size.ws_row - 1, size.ws_row,
            size.ws_col - 1, text);
    progress->reserved_row = size.ws_row;
}

void progress_hide(struct progress *progress)
{
    if (progress->reserved_row)
        fprintf(stderr, SAVE_CURSOR SCROLL_ALL_ROWS CLEAR_ROW RESTORE_CURSOR,
                progress->reserved_row);
    progress->reserved_row = 0;
}
