/* `attach`: takes up running processes, and samples them until there is enough. */
#pragma once

#include "record/session.h"

/* Returns the exit status. The error is set if that is not 0. */
int attach_all(const struct session_parts *parts, struct session *session, struct error *error);
