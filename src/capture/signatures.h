/* With pointer authentication, a return address on the stack has a signature in its high bits. GDB
 * can take that off only if it is told of the processor in XML, which some builds cannot read. */
#pragma once

#include "linux/arch.h"
#include "symbols/layout.h"

/* In a copy of the memory at `address`, changes each word that is a signed address in a module's
 * code. */
void signatures_remove(const struct architecture *arch, const struct layout *layout,
                       uint64_t address, char *bytes, size_t size);
