#include "cli/recording.h"

int command_run(const struct settings *settings)
{
    if (settings->operand_count)
        return record_and_report(settings, settings->operands, NULL, 0);
    complain("run needs a program: midstride run -f FUNCTION -- ./program");
    return STATUS_OUR_FAILURE;
}
