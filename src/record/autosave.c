#include "record/autosave.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "linux/cpu.h"
#include "record/finish.h"

static _Noreturn void save_and_exit(const struct autosave_source *source, bool is_first, double now)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    cpu_run_in_background(0);
    struct decoder *decoder = decoder_create(&source->options->capture);
    observer_end_run(source->observer, now);
    finish_profile(source->profile,
                   &(struct finishing){source->options, observer_stacks(source->observer),
                                       observer_calls(source->observer),
                                       observer_time_split(source->observer), source->finder,
                                       decoder},
                   &(struct recording_facts){0});
    profile_warn(source->profile, "this profile was saved while the recording went on.");
    source->hooks->save_so_far(source->hooks->context, source->first_pid, is_first);
    decoder_destroy(decoder);
    _exit(0);
}

void autosave_if_due(struct autosave *autosave, const struct autosave_source *source, double now)
{
    double every = source->options->save_every;
    if (!every || !source->began ||
        now < (autosave->last ? autosave->last : source->began) + every ||
        (autosave->saver > 0 && waitpid(autosave->saver, NULL, WNOHANG) == 0))
        return;
    autosave->last = now;
    autosave->saver = fork();
    if (autosave->saver == 0)
        save_and_exit(source, autosave->count == 0, now);
    autosave->count += autosave->saver > 0;
}

void autosave_await(struct autosave *autosave)
{
    if (autosave->saver > 0 && waitpid(autosave->saver, NULL, 0) < 0) { /* we were told to end */
        kill(autosave->saver, SIGKILL);
        while (waitpid(autosave->saver, NULL, 0) < 0 && errno == EINTR)
            ;
    }
    autosave->saver = 0;
}
