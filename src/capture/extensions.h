/* GDB learns of a processor's extensions only from XML, which some builds cannot read. So what they
 * leave on a stack is taken out of the memory that GDB sees. */
#pragma once

#include "linux/arch.h"
#include "symbols/layout.h"

/* In a copy of the memory at `address`, takes the signature off each address in a module's code,
 * and disguises the records in a signal's frame that GDB could not get past. */
void extensions_hide(const struct architecture *arch, const struct layout *layout, uint64_t address,
                     char *bytes, size_t size);
