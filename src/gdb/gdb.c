#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/child.h"
#include "gdb/request.h"
#include "gdb/spawn.h"
#include "linux/proc.h"

enum { LONGEST_LINE = 64 << 20, LONGEST_CONSOLE_OUTPUT = 1 << 20, LONGEST_LOG = 1 << 16 };
/* How often a wait is broken to see whether GDB is working, and what that adds to a time limit. */
static const double look_interval = 0.1, extension = 0.5;

struct notice {
    struct mi_record record;
    double arrival;
    struct notice *next;
};

struct gdb {
    pid_t pid; /* 0 once reaped */
    int input, output, complaints;
    double deadline;
    bool lost, may_download;
    struct error error;
    unsigned long last_token;
    struct text unsent, received, console, log;
    size_t consumed, searched; /* offsets in `received`: the next line; no newline before this */
    double arrival;
    struct mi_record reply;
    struct notice *notices, **notices_end;
    struct gdb_companion companion;
    struct gdb_progress progress;
    double time_limit, late_since; /* 0 if there is none, or it is not */
    double cpu_seconds;            /* when we last looked */
    enum gdb_patience late_patience;
    bool was_interrupted;
};

struct gdb *gdb_create(const char *path, bool may_download, struct error *error)
{
    int input[2] = {-1, -1}, output[2] = {-1, -1}, complaints = memfd_create("", MFD_CLOEXEC);
    pid_t pid = -1;
    if (complaints >= 0 && pipe2(input, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0)
        pid = gdb_spawn((const char *[]){path, "-nx", "-q", "--interpreter=mi3", NULL},
                        (int[]){input[0], output[1], complaints}, may_download);
    if (pid < 0)
        fail(error, "cannot start GDB (%s): %s", path, strerror(errno));
    close(input[0]);
    close(output[1]);
    fcntl(input[1], F_SETFL, O_NONBLOCK);
    fcntl(output[0], F_SETFL, O_NONBLOCK);
    struct gdb *gdb = xcalloc(1, sizeof *gdb);
    *gdb = (struct gdb){.pid = pid < 0 ? 0 : pid,
                        .input = input[1],
                        .output = output[0],
                        .complaints = complaints,
                        .may_download = may_download,
                        .deadline = gdb_basic_deadline(),
                        .notices_end = &gdb->notices};
    if (pid > 0 && gdb_await(gdb, gdb_send(gdb, "-gdb-set confirm off"), GDB_BRIEF * 3))
        return gdb;
    if (pid > 0)
        fail(error, "%s did not start: %s. Try it by hand, or name another with --gdb PATH.", path,
             gdb_error(gdb));
    gdb_kill(gdb);
    return NULL;
}

bool gdb_use_debuginfod(struct gdb *gdb, bool use)
{
    return !gdb->may_download ||
           gdb_request(gdb, "-gdb-set debuginfod enabled %s", use ? "on" : "off") ||
           !strstr(gdb_error(gdb), "not compiled");
}

static void release(struct gdb *gdb)
{
    while (gdb->notices) {
        struct notice *notice = gdb->notices;
        gdb->notices = notice->next;
        mi_record_deinit(&notice->record);
        free(notice);
    }
    close(gdb->output);
    close(gdb->complaints);
    mi_record_deinit(&gdb->reply);
    text_deinit(&gdb->unsent);
    text_deinit(&gdb->received);
    text_deinit(&gdb->console);
    text_deinit(&gdb->log);
    error_deinit(&gdb->error);
    free(gdb);
}

static void hang_up(struct gdb *gdb)
{
    close(gdb->input);
    char unread[4096];
    double end = monotonic_now() + (gdb->lost ? 0 : gdb->deadline);
    while (gdb->pid && !child_wait(gdb->pid, 0.01, NULL)) {
        while (read(gdb->output, unread, sizeof unread) > 0)
            ;
        if (monotonic_now() > end) {
            kill(gdb->pid, SIGTERM);
            kill(gdb->pid, SIGCONT);
            if (!child_wait(gdb->pid, 2, NULL))
                return;
        }
    }
    gdb->pid = 0;
}

static void end_by_force(struct gdb *gdb)
{
    if (gdb->pid) {
        kill(-gdb->pid, SIGKILL);
        waitpid(gdb->pid, NULL, 0);
    }
    gdb->pid = 0;
}

void gdb_forget_notices(struct gdb *gdb)
{
    for (struct mi_record notice; gdb_take_notice(gdb, &notice, &(double){0});)
        mi_record_deinit(&notice);
}

void gdb_check_alive(struct gdb *gdb)
{
    gdb_request(gdb, "-gdb-show confirm");
}

void gdb_destroy(struct gdb *gdb)
{
    if (!gdb)
        return;
    hang_up(gdb);
    end_by_force(gdb);
    release(gdb);
}

void gdb_kill(struct gdb *gdb)
{
    if (!gdb)
        return;
    close(gdb->input);
    end_by_force(gdb);
    release(gdb);
}

pid_t gdb_pid(const struct gdb *gdb)
{
    return gdb->pid;
}

int gdb_descriptor(const struct gdb *gdb)
{
    return gdb->lost ? -1 : gdb->output;
}

bool gdb_has_notices(const struct gdb *gdb)
{
    return gdb->notices || gdb->searched < gdb->received.length;
}

bool gdb_is_lost(const struct gdb *gdb)
{
    return gdb->lost;
}

bool gdb_is_answering(const struct gdb *gdb)
{
    return !gdb->lost && !gdb->late_since;
}

void gdb_set_companion(struct gdb *gdb, struct gdb_companion companion)
{
    gdb->companion = companion;
}

void gdb_set_progress(struct gdb *gdb, struct gdb_progress progress)
{
    gdb->progress = progress;
}

void gdb_set_time_limit(struct gdb *gdb, double time)
{
    gdb->time_limit = time;
}

const char *gdb_error(const struct gdb *gdb)
{
    return gdb->error.message ? gdb->error.message : "";
}

static void note_death(struct gdb *gdb)
{
    gdb->lost = true;
    int status = 0;
    if (child_wait(gdb->pid, 0.2, &status))
        gdb->pid = 0;
    if (WIFSIGNALED(status))
        fail(&gdb->error, "GDB was killed by %s", signal_name(WTERMSIG(status)).text);
    else
        fail(&gdb->error, "GDB exited with status %d", WEXITSTATUS(status));
    char said[200] = "";
    if (pread(gdb->complaints, said, sizeof said - 1, 0) > 0) {
        const char *line = said + strspn(said, "\n");
        fail(&gdb->error, "%s (\"%.*s\")", gdb->error.message, (int)strcspn(line, "\n"), line);
    }
}

static bool receive(struct gdb *gdb)
{
    if (gdb->consumed) {
        size_t left = gdb->received.length - gdb->consumed;
        memmove(gdb->received.data, gdb->received.data + gdb->consumed, left);
        text_truncate(&gdb->received, left);
        gdb->searched -= gdb->consumed;
        gdb->consumed = 0;
    }
    char bytes[16384];
    ssize_t length = read(gdb->output, bytes, sizeof bytes);
    if (length > 0) {
        text_add(&gdb->received, bytes, length);
        gdb->arrival = monotonic_now();
    } else if (length == 0 || (errno != EAGAIN && errno != EINTR)) {
        note_death(gdb);
    }
    if (gdb->received.length > LONGEST_LINE) {
        fail(&gdb->error, "GDB sent a line of over %d MiB", LONGEST_LINE >> 20);
        gdb->lost = true;
    }
    return length > 0;
}

/* The next record, if a whole line has come. */
static bool next_record(struct gdb *gdb, struct mi_record *record)
{
    while (!gdb->lost) {
        size_t unsearched = gdb->received.length - gdb->searched;
        char *end =
            unsearched ? memchr(gdb->received.data + gdb->searched, '\n', unsearched) : NULL;
        if (end) {
            *end = '\0';
            mi_record_init(record, gdb->received.data + gdb->consumed);
            gdb->consumed = gdb->searched = end + 1 - gdb->received.data;
            return true;
        }
        gdb->searched = gdb->received.length;
        if (!receive(gdb))
            break;
    }
    return false;
}

void gdb_flush(struct gdb *gdb)
{
    ssize_t sent = gdb->unsent.length && !gdb->lost
                       ? write(gdb->input, gdb->unsent.data, gdb->unsent.length)
                       : 0;
    if (sent > 0) {
        memmove(gdb->unsent.data, gdb->unsent.data + sent, gdb->unsent.length - sent);
        text_truncate(&gdb->unsent, gdb->unsent.length - sent);
    }
}

/* Returns whether anything happened. */
static bool await_input(struct gdb *gdb, double seconds)
{
    const struct gdb_companion *companion = &gdb->companion;
    struct pollfd ready[] = {
        {gdb->output, POLLIN, 0},
        {gdb->unsent.length ? gdb->input : -1, POLLOUT, 0},
        {companion->descriptor ? companion->descriptor(companion->context) : -1, POLLIN, 0}};
    int count = poll(ready, COUNT_OF(ready), (int)ceil(seconds * 1000));
    if (ready[2].revents)
        companion->serve(companion->context);
    return count > 0;
}

static bool await_record(struct gdb *gdb, struct mi_record *record, double end)
{
    for (;;) {
        gdb_flush(gdb);
        double left = end - monotonic_now();
        if (next_record(gdb, record))
            return true;
        if (gdb->lost || left <= 0)
            return false;
        await_input(gdb, left);
    }
}

/* Takes over a record that is not the awaited reply. */
static void set_aside(struct gdb *gdb, struct mi_record *record)
{
    /* What was printed before a stop is about that, and is not the next request's output. */
    if (record->kind == MI_RESULT ||
        (record->kind == MI_EXEC && same_string(record->text, "stopped")))
        text_truncate(&gdb->console, 0);
    if (record->kind == MI_EXEC || record->kind == MI_NOTIFY ||
        (record->kind == MI_LOG && starts_with(record->text, "Cannot insert"))) {
        struct notice *notice = xcalloc(1, sizeof *notice);
        *notice = (struct notice){*record, gdb->arrival, NULL};
        *gdb->notices_end = notice;
        gdb->notices_end = &notice->next;
        return;
    }
    if (record->kind == MI_CONSOLE && gdb->console.length < LONGEST_CONSOLE_OUTPUT)
        text_add_string(&gdb->console, record->text);
    else if (record->kind == MI_LOG && gdb->log.length < LONGEST_LOG)
        text_add_string(&gdb->log, record->text);
    mi_record_deinit(record);
}

bool gdb_take_notice(struct gdb *gdb, struct mi_record *notice, double *arrival)
{
    struct mi_record record;
    while (!gdb->notices && next_record(gdb, &record))
        set_aside(gdb, &record);
    struct notice *oldest = gdb->notices;
    if (!oldest)
        return false;
    if (!(gdb->notices = oldest->next))
        gdb->notices_end = &gdb->notices;
    *notice = oldest->record;
    *arrival = oldest->arrival;
    free(oldest);
    return true;
}

static PRINTF(2, 0) unsigned long send_line(struct gdb *gdb, const char *format, va_list arguments)
{
    if (!gdb->lost) {
        text_printf(&gdb->unsent, "%lu", gdb->last_token + 1);
        text_vprintf(&gdb->unsent, format, arguments);
        text_add_char(&gdb->unsent, '\n');
    }
    return ++gdb->last_token;
}

unsigned long gdb_send(struct gdb *gdb, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    unsigned long token = send_line(gdb, format, arguments);
    va_end(arguments);
    return token;
}

/* "^running" comes before the thread runs, and may be taken back; it is final at the prompt. */
static bool await_reply(struct gdb *gdb, unsigned long token, double seconds)
{
    double end = monotonic_now() + seconds;
    struct mi_record record;
    while (await_record(gdb, &record, end)) {
        if (record.kind == MI_RESULT && record.token == token) {
            mi_record_deinit(&gdb->reply);
            gdb->reply = record;
            if (!same_string(record.text, "running"))
                return true;
        } else if (record.kind == MI_PROMPT && gdb->reply.token == token) {
            return true;
        } else {
            set_aside(gdb, &record);
            if (monotonic_now() > end)
                break;
        }
    }
    return false;
}

/* Whether it has had a CPU since we last asked, or is waiting for one or for the disk. */
static bool is_working(struct gdb *gdb)
{
    clockid_t clock;
    struct timespec used = {0};
    struct thread_status status = {0};
    if (clock_getcpuclockid(gdb->pid, &clock) == 0)
        clock_gettime(clock, &used);
    double before = gdb->cpu_seconds;
    gdb->cpu_seconds = used.tv_sec + used.tv_nsec / 1e9;
    proc_thread_status(gdb->pid, &status);
    if (status.state == 'T') {
        fail(&gdb->error, "GDB was stopped");
        gdb->lost = true;
    }
    return gdb->cpu_seconds > before || status.state == 'R' || status.state == 'D' ||
           gdb->may_download;
}

static void give_up(struct gdb *gdb, double seconds)
{
    fail(&gdb->error, "GDB did not answer within %s", format_duration(seconds).text);
    gdb->lost = true;
}

/* Only a GDB that is working, or has a peer to wait for, gets more than the basic deadline. */
static void await_with_patience(struct gdb *gdb, unsigned long token, enum gdb_patience patience)
{
    double began = monotonic_now(), now = began, last_working = began;
    double idle_limit = gdb->deadline * (patience == GDB_MAY_WAIT_FOR_PEER ? 3 : 1);
    while (now < began + gdb->deadline * patience && now < last_working + idle_limit) {
        double left = gdb->time_limit ? gdb->time_limit - now : look_interval;
        if (await_reply(gdb, token, fmin(left, look_interval)) || gdb->lost)
            return;
        if (is_working(gdb)) {
            last_working = monotonic_now();
            if (patience == GDB_MAY_READ_SYMBOLS && gdb->progress.report &&
                gdb->progress.report(gdb->progress.context) && gdb->time_limit)
                gdb->time_limit = fmax(gdb->time_limit, last_working + extension);
        }
        now = monotonic_now();
        if (gdb->time_limit && now >= gdb->time_limit && !gdb->lost) {
            fail(&gdb->error, "GDB took longer than a thread may be held");
            gdb->late_since = began;
            return;
        }
    }
    /* This aborts a slow pretty-printer or a long unwind, and leaves GDB usable. */
    kill(gdb->pid, SIGINT);
    if (!await_reply(gdb, token, gdb->deadline / 5))
        give_up(gdb, now - began);
}

void gdb_notice_death(struct gdb *gdb)
{
    if (!gdb->lost && poll(&(struct pollfd){gdb->output}, 1, 0) == 1)
        note_death(gdb);
}

bool gdb_catch_up(struct gdb *gdb)
{
    if (!gdb->late_since || gdb->lost)
        return !gdb->lost;
    double now = monotonic_now(), seconds = now - gdb->late_since;
    do {
        if (gdb->reply.token == gdb->last_token || await_reply(gdb, gdb->last_token, 0)) {
            gdb->late_since = 0;
            gdb->was_interrupted = false;
            return true;
        }
    } while (!gdb->lost && monotonic_now() < now + look_interval && await_input(gdb, 1e-3));
    bool may_go_on = is_working(gdb) && seconds < gdb->deadline * gdb->late_patience;
    if (seconds > gdb->deadline && !may_go_on && !gdb->lost) {
        if (gdb->was_interrupted)
            give_up(gdb, seconds);
        else
            kill(gdb->pid, SIGINT);
        gdb->was_interrupted = true;
    }
    return false;
}

const struct mi_value *gdb_await(struct gdb *gdb, unsigned long token, enum gdb_patience patience)
{
    text_truncate(&gdb->console, 0);
    text_truncate(&gdb->log, 0);
    if (gdb_is_answering(gdb)) {
        await_with_patience(gdb, token, patience);
        gdb->late_patience = patience;
    }
    if (!gdb_is_answering(gdb))
        return NULL;
    if (!same_string(gdb->reply.text, "error"))
        return &gdb->reply.results;
    const char *message = mi_string(&gdb->reply.results, "msg");
    fail(&gdb->error, "%s", message ? message : "an unknown error");
    return NULL;
}

const struct mi_value *gdb_request(struct gdb *gdb, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    unsigned long token = send_line(gdb, format, arguments);
    va_end(arguments);
    return gdb_await(gdb, token, GDB_MAY_READ_SYMBOLS);
}

const char *gdb_logged(const struct gdb *gdb)
{
    return text_string(&gdb->log);
}

const char *gdb_printed(const struct gdb *gdb)
{
    return text_string(&gdb->console);
}

const char *gdb_console(struct gdb *gdb, const char *format, ...)
{
    AUTO_TEXT struct text command = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&command, format, arguments);
    va_end(arguments);
    AUTO_FREE char *quoted = mi_quote(text_string(&command));
    if (!gdb_request(gdb, "-interpreter-exec console %s", quoted))
        return NULL;
    return gdb_printed(gdb);
}
