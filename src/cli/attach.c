#include <limits.h>
#include <stdlib.h>

#include "base/number.h"
#include "cli/recording.h"
#include "linux/process.h"

static bool read_pids(const struct settings *settings, pid_t **pids, size_t *count,
                      struct error *error)
{
    if (!settings->operand_count)
        return fail(error, "attach needs a process id: midstride attach -f FUNCTION PID");
    for (size_t i = 0; i < settings->operand_count; i++) {
        uint64_t pid;
        if (!parse_unsigned(settings->operands[i], INT_MAX, &pid) || !pid)
            return fail(error, "%s is not a process id. `pgrep -a NAME` finds one.",
                        settings->operands[i]);
        bool is_new = true;
        for (size_t j = 0; j < *count; j++)
            is_new &= (*pids)[j] != (pid_t)pid;
        if (is_new)
            *APPEND(*pids, *count) = (pid_t)pid;
        if (!process_check_attachable((pid_t)pid, error))
            return false;
    }
    return true;
}

int command_attach(const struct settings *settings)
{
    AUTO_ERROR struct error error = {0};
    AUTO_FREE pid_t *pids = NULL;
    size_t count = 0;
    if (settings->remote && settings->operand_count == 1)
        return record_and_report(settings, settings->operands, NULL, 0);
    if (settings->remote) {
        complain("--remote needs this machine's copy of the program: midstride attach --remote "
                 "HOST:PORT ./program");
        return STATUS_OUR_FAILURE;
    }
    if (!read_pids(settings, &pids, &count, &error) || !pids) {
        complain("%s", error.message);
        return STATUS_OUR_FAILURE;
    }
    AUTO_FREE char **command = process_command(pids[0]);
    int status = record_and_report(settings, command, pids, count);
    for (char **word = command; *word; word++)
        free(*word);
    return status;
}
