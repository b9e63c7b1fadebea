/* Captures each pause of a program's main thread twice, live and by snapshot, and saves two
 * profiles.
 *
 * Usage: capture_both GDB RUNS LIVE.xml COPY.xml PROGRAM [ARG...] */
#include <poll.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "base/escape.h"
#include "capture/decoder.h"
#include "capture/sample.h"
#include "linux/syscall_state.h"
#include "profile/file.h"
#include "record/launch.h"
#include "record/toolkit.h"

enum { PAUSE_EVERY_MS = 25 };

struct both {
    struct record_options options[CAPTURE_LIVE + 1];
    struct profile profiles[CAPTURE_LIVE + 1];
    struct toolkit toolkit;
    struct decoder *decoder;
};

/* The snapshot is decoded only once the thread runs again. */
static void capture_twice(struct both *both, const struct followed_thread *thread,
                          const struct engine_event *pause)
{
    struct capture captures[CAPTURE_LIVE + 1];
    for (int method = CAPTURE_COPY; method <= CAPTURE_LIVE; method++) {
        struct capture_request request = {&both->options[method].capture, both->toolkit.reader,
                                          thread, pause};
        thread_layout(thread, CHECKED);
        capture_init(&captures[method], &request);
        capture_follow_pointers(&captures[method], &request);
        capture_unwind(&captures[method], thread, request.options, false);
        if (method == CAPTURE_LIVE)
            capture_read_live(&captures[method], &request);
    }
    bool was_held = engine_resume(both->toolkit.engine, thread->ref, NULL).outcome == RESUMED;
    /* A system call that is at work can fill its buffers between the two readings. */
    bool was_still =
        !pause->is_unstopped || syscall_state_of(0, pause->arch, &pause->registers).will_wait_on;
    bool is_pair = was_held && was_still && !captures[CAPTURE_LIVE].snapshot;
    for (int method = CAPTURE_COPY; method <= CAPTURE_LIVE; method++) {
        struct capture *capture = &captures[method];
        if (is_pair && capture->snapshot)
            decoder_read(both->decoder, capture);
        struct arena scratch = {0};
        struct sample sample = {.weight = 1, .frames_in_scope = capture->stack.count};
        if (is_pair) {
            sample = with_frames(&both->profiles[method], sample, capture,
                                 &both->options[method].capture, &scratch);
            profile_add_sample(&both->profiles[method], &sample, AS_SAMPLE);
        }
        arena_deinit(&scratch);
        capture_deinit(capture);
    }
}

static void follow(struct both *both)
{
    struct engine *engine = both->toolkit.engine;
    struct roster *roster = roster_create(engine, both->toolkit.files, NULL);
    const struct followed_thread *thread = NULL;
    for (struct engine_event event = {0}; event.kind != ENGINE_IDLE && event.kind != ENGINE_LOST;) {
        if (!engine_next_event(engine, &event)) {
            if (poll(&(struct pollfd){engine_descriptor(engine), POLLIN, 0}, 1, PAUSE_EVERY_MS) ==
                    0 &&
                thread)
                engine_pause(engine, thread->ref);
        } else if (event.kind == ENGINE_PROCESS_STARTED) {
            thread = roster_add(roster, &event);
            engine_resume(engine, thread->ref, NULL);
        } else if (event.kind == ENGINE_PAUSED && thread) {
            capture_twice(both, thread, &event);
        }
    }
    roster_destroy(roster);
}

int main(int count, char **arguments)
{
    AUTO_ERROR struct error error = {0};
    struct signal_relay signals;
    struct launch launch;
    struct both both = {0};
    if (count < 6)
        return 2;
    use_utf8();
    signal_relay_init(&signals);
    for (int method = CAPTURE_COPY; method <= CAPTURE_LIVE; method++)
        both.options[method].capture = (struct capture_options){
            .method = method, .locals = true, .max_depth = 256, .gdb.path = arguments[1]};
    both.decoder = decoder_create(&both.options[CAPTURE_COPY].capture);
    bool is_ready = toolkit_init(&both.toolkit, &both.options[CAPTURE_LIVE], &error);
    for (long runs = strtol(arguments[2], NULL, 10);
         is_ready && runs > 0 && launch_hold(&launch, arguments + 5, &signals, &error) &&
         engine_await_exec(both.toolkit.engine, launch.pid, &error);
         runs--) {
        launch_release(&launch);
        follow(&both);
        waitpid(launch.pid, NULL, 0);
        launch_finish(&launch, &error);
    }
    profile_save(&both.profiles[CAPTURE_LIVE], arguments[3], false, &error);
    profile_save(&both.profiles[CAPTURE_COPY], arguments[4], false, &error);
    if (error.message)
        complain("%s", error.message);
    decoder_destroy(both.decoder);
    toolkit_deinit(&both.toolkit);
    profile_deinit(&both.profiles[CAPTURE_LIVE]);
    profile_deinit(&both.profiles[CAPTURE_COPY]);
    signal_relay_deinit(&signals);
    return error.message != NULL;
}
