/* --loop-call: one copy of the program after another makes the call. */
#include <sys/wait.h>

#include "record/recorder.h"

void repeat_begin(struct recorder *recorder, const struct target_event *event)
{
    if (event->text) {
        fail(&recorder->refusal,
             "--loop-call cannot repeat %s: the program %s. Use --loop to repeat the whole run.",
             recorder->profile->scope.function, event->text);
        recorder_tell(recorder, "the call cannot be repeated, so the program goes on unsampled.");
        return;
    }
    recorder->repeat.is_on = true;
    recorder_warn_now(recorder,
                      "--loop-call repeats whatever %s does outside the process: output, requests, "
                      "reads from pipes, and writes to files and shared memory.",
                      recorder->profile->scope.function);
}

void repeat_go_on(struct recorder *recorder)
{
    struct traced *original = recorder->processes[0];
    if (!recorder->repeat.is_on || children_has(recorder, recorder->repeat.copy))
        return;
    if (recorder->repeat.copy)
        waitpid(recorder->repeat.copy, NULL, 0);
    struct held_process *copy = NULL;
    struct registers start;
    if (++recorder->repeat.turns < recorder->options->repeats && !recorder->has_enough &&
        !recorder->ending_signal && !recorder->children_missed) {
        if (!(copy = target_make_copy(original->target, &start)))
            recorder_warn_now(
                recorder, "the program could not be copied, so the call is not repeated further.");
    }
    recorder->repeat.copy = copy ? copy->pid : 0;
    if (!copy || !children_add_copy(recorder, copy, &start))
        repeat_end(recorder);
}

void repeat_end(struct recorder *recorder)
{
    if (recorder->repeat.copy)
        kill(recorder->repeat.copy, SIGKILL);
    recorder->repeat.is_on = false;
    target_let_call_go(recorder->processes[0]->target);
}
