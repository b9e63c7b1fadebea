#include "linux/arch.h"

#include "base/alloc.h"
#include "linux/aarch64.h"
#include "linux/x86.h"

static const struct architecture *const architectures[] = {&x86_64_architecture, &i386_architecture,
                                                           &aarch64_architecture};

const struct architecture *architecture_for(unsigned machine, unsigned word_size)
{
    for (size_t i = 0; i < COUNT_OF(architectures); i++)
        if (architectures[i]->machine == machine && architectures[i]->word_size == word_size)
            return architectures[i];
    return NULL;
}

const struct architecture *architecture_by_kernel_size(size_t size)
{
    for (size_t i = 0; i < COUNT_OF(architectures); i++)
        if (architectures[i]->control && architectures[i]->kernel_size == size)
            return architectures[i];
    return NULL;
}

bool architecture_of_host_is_known(void)
{
    for (size_t i = 0; i < COUNT_OF(architectures); i++)
        if (architectures[i]->control)
            return true;
    return false;
}

void arch_ask_for_syscall(const struct architecture *arch, struct registers *registers, uint64_t pc,
                          uint64_t number)
{
    uint64_t *general = registers->general;
    general[arch->pc] = pc;
    general[arch->asked_first_argument] = general[arch->syscall_arguments[0]];
    general[arch->asked_number] = number;
    general[arch->syscall_number] = UINT64_MAX;
}

void arch_repeat_syscall(const struct architecture *arch, struct registers *registers)
{
    arch_ask_for_syscall(arch, registers,
                         registers->general[arch->pc] - arch->syscall_instruction.size,
                         registers->general[arch->syscall_number]);
}
