/* The x86-64 and i386 processors, for arch.c and for their own files. */
#pragma once

#include "linux/arch.h"

extern const struct architecture x86_64_architecture, i386_architecture;
extern const struct instruction_set x86_instructions;
extern const struct frame_reading x86_64_frames, i386_frames;
