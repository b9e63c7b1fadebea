/* Zydis, as the two files that read x86 code use it. */
#pragma once

#include <Zydis/Zydis.h>

#include "base/text.h"
#include "linux/arch.h"

struct decoded {
    ZydisDecodedInstruction head;
    ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
};

static inline bool x86_decode(const struct architecture *arch, const unsigned char *bytes,
                              size_t size, struct decoded *decoded)
{
    ZydisDecoder decoder;
    bool is_wide = arch->word_size == sizeof(uint64_t);
    ZydisDecoderInit(&decoder, is_wide ? ZYDIS_MACHINE_MODE_LONG_64 : ZYDIS_MACHINE_MODE_LEGACY_32,
                     is_wide ? ZYDIS_STACK_WIDTH_64 : ZYDIS_STACK_WIDTH_32);
    return ZYAN_SUCCESS(
        ZydisDecoderDecodeFull(&decoder, bytes, size, &decoded->head, decoded->operands));
}

/* Among the general registers, or -1. */
static inline int x86_register_index(const struct architecture *arch, ZydisRegister name)
{
    for (size_t i = 0; i < arch->pc; i++)
        if (same_string(arch->register_names[i], ZydisRegisterGetString(name)))
            return (int)i;
    return -1;
}

/* The same for the register that `part` is a part of. */
static inline int x86_enclosing_index(const struct architecture *arch,
                                      const struct decoded *decoded, ZydisRegister part)
{
    return x86_register_index(arch,
                              ZydisRegisterGetLargestEnclosing(decoded->head.machine_mode, part));
}
