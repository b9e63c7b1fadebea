/* Warns of whatever may have made the numbers wrong or too few. */
#pragma once

#include "profile/profile.h"
#include "record/facts.h"
#include "record/options.h"

void add_warnings(struct profile *profile, const struct record_options *options,
                  const struct recording_facts *facts);
