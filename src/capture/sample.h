/* From GDB's frames to the profile's. */
#pragma once

#include "capture/capture.h"
#include "profile/profile.h"

/* `sample`, with the frames and watches of a capture that was read in place or decoded. They last
 * as long as the capture and `scratch` do. */
struct sample with_frames(struct profile *profile, struct sample sample,
                          const struct capture *capture, const struct capture_options *options,
                          struct arena *scratch);
