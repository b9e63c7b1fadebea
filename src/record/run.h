/* `run`: starts the program as often as it takes. */
#pragma once

#include "record/session.h"

/* Returns the exit status. The error is set if the failure is ours. */
int run_all(const struct session_parts *parts, struct session *session, struct error *error);
