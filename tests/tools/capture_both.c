/* Captures each pause of a program's main thread twice, live and by copy, and saves two profiles.
 *
 * Usage: capture_both GDB RUNS LIVE.xml COPY.xml PROGRAM [ARG...] */
#include <poll.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "base/escape.h"
#include "capture/decoder.h"
#include "capture/sample.h"
#include "profile/file.h"
#include "target/target.h"

enum { PAUSE_EVERY_MS = 25 };

struct both {
    struct capture_options options[2];
    struct profile profiles[2];
    struct gdb *gdb;
    struct target *target;
    struct code_files files;
    struct decoder *decoder;
};

static void capture_twice(struct both *both, const struct paused_thread *paused)
{
    struct capture_request request = {both->gdb,
                                      paused->gdb_thread,
                                      paused->tid,
                                      paused->arch,
                                      paused->registers,
                                      paused->syscall.number >= 0,
                                      false,
                                      layout_create(&both->files, paused->tid)};
    for (int method = CAPTURE_COPY; method <= CAPTURE_LIVE; method++) {
        struct capture capture;
        capture_init(&capture, &both->options[method], &request);
        capture_read_values(&capture, &both->options[method], &request);
        if (capture.copy)
            decoder_read(both->decoder, &capture, &capture.stack);
        add_captured_sample(&both->profiles[method],
                            (struct sample){.weight = 1, .frames_in_scope = capture.stack.count},
                            false, &capture, &both->options[method]);
        capture_deinit(&capture);
    }
    layout_release(request.layout);
}

static void follow(struct both *both)
{
    struct target_event event = {0};
    struct paused_thread paused;
    while (event.kind != TARGET_ENDED) {
        if (!target_next_event(both->target, &event)) {
            if (poll(&(struct pollfd){gdb_descriptor(both->gdb), POLLIN, 0}, 1, PAUSE_EVERY_MS) ==
                0)
                target_pause(both->target, target_pid(both->target));
            event.kind = TARGET_HELD;
        } else if (event.kind == TARGET_PAUSED) {
            if (target_inspect(both->target, event.tid, &paused))
                capture_twice(both, &paused);
            target_resume(both->target, event.tid);
        }
    }
}

int main(int count, char **arguments)
{
    AUTO_ERROR struct error error = {0};
    struct signal_relay signals;
    struct both both = {0};
    struct target_options target_options = {.needs_all_symbols = true};
    if (count < 6)
        return 2;
    use_utf8();
    signal_relay_init(&signals);
    for (int method = CAPTURE_COPY; method <= CAPTURE_LIVE; method++)
        both.options[method] = (struct capture_options){
            .method = method, .locals = true, .max_depth = 256, .gdb_path = arguments[1]};
    both.decoder = decoder_create(&both.options[CAPTURE_COPY]);
    both.gdb = capture_start_gdb(&both.options[CAPTURE_LIVE], &error);
    both.target = both.gdb ? target_create(both.gdb, &target_options, &error) : NULL;
    for (long runs = strtol(arguments[2], NULL, 10);
         both.target && runs > 0 && target_launch(both.target, arguments + 5, &signals, &error);
         runs--) {
        follow(&both);
        waitpid(target_pid(both.target), NULL, 0);
        target_launch_failure(both.target, &error);
    }
    profile_save(&both.profiles[CAPTURE_LIVE], arguments[3], false, &error);
    profile_save(&both.profiles[CAPTURE_COPY], arguments[4], false, &error);
    if (error.message)
        complain("%s", error.message);
    decoder_destroy(both.decoder);
    target_destroy(both.target);
    gdb_destroy(both.gdb);
    code_files_deinit(&both.files);
    profile_deinit(&both.profiles[CAPTURE_LIVE]);
    profile_deinit(&both.profiles[CAPTURE_COPY]);
    signal_relay_deinit(&signals);
    return error.message != NULL;
}
