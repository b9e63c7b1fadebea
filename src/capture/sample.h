/* From GDB's frames to the profile's. */
#pragma once

#include "capture/capture.h"
#include "profile/profile.h"

/* Adds `sample`, with the frames and watches of a capture that was read in place or decoded. */
void add_captured_sample(struct profile *profile, struct sample sample, enum sample_list list,
                         const struct capture *capture, const struct capture_options *options);
