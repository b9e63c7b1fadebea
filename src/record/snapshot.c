#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "record/recorder.h"

/* A fork of ourselves ends the recording and saves it, while we go on sampling. */
static _Noreturn void save_and_exit(struct recorder *recorder, double now)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    cpu_run_in_background(0);
    recorder->is_snapshot = true;
    recorder->progress = (struct progress){0};
    recorder->judge = NULL;
    recorder->decoder = decoder_create(&recorder->options->capture);
    scope_set_sampling(recorder, false, now);
    long_waits_end_run(&recorder->long_waits, &recorder->stacks,
                       recorder->run_began + recorder->options->delay);
    finish_profile(recorder);
    profile_warn(recorder->profile, "this profile was saved while the recording went on.");
    recorder->hooks->save_so_far(recorder->hooks->context, recorder->result.first_pid,
                                 recorder->result.snapshots == 0);
    decoder_destroy(recorder->decoder);
    _exit(0);
}

void snapshot_if_due(struct recorder *recorder, double now)
{
    double every = recorder->options->save_every;
    if (!every || !recorder->began ||
        now < (recorder->snapshot_at ? recorder->snapshot_at : recorder->began) + every ||
        (recorder->snapshot > 0 && waitpid(recorder->snapshot, NULL, WNOHANG) == 0))
        return;
    recorder->snapshot_at = now;
    recorder->snapshot = fork();
    if (recorder->snapshot == 0)
        save_and_exit(recorder, now);
    recorder->result.snapshots += recorder->snapshot > 0;
}

void snapshot_await(struct recorder *recorder)
{
    if (recorder->snapshot > 0)
        waitpid(recorder->snapshot, NULL, 0);
    recorder->snapshot = 0;
}
