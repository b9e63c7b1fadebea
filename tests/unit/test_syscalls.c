/* System calls have the names of the kernel's headers. */
#include <elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "linux/syscalls.h"
#include "unit.h"

#define HEADERS "/usr/include/x86_64-linux-gnu/asm/"

enum { NEWEST_KNOWN = 466 };

static void check_name(const struct architecture *arch, int number, const char *name)
{
    struct system_call call;
    struct registers registers = {0};
    registers.general[arch->syscall_number] = number;
    struct syscall_state state = syscall_state_of(0, arch, &registers);
    system_call_init(&call, 0, arch, &state);
    assert_string_equal(call.name, name);
    system_call_deinit(&call);
}

/* aarch64 shares its header with other processors. */
static bool is_for_others(const struct architecture *arch, const char *name)
{
    return arch->machine == EM_AARCH64 &&
           (ends_with(name, "64") || same_string(name, "sync_file_range2") ||
            same_string(name, "arch_specific_syscall") || same_string(name, "syscalls"));
}

static void check_against(const struct architecture *arch, const char *header)
{
    static const char prefix[] = "#define __NR_";
    FILE *file = fopen(header, "re");
    assert_non_null(file);
    size_t compared = 0;
    for (char line[200]; fgets(line, sizeof line, file);) {
        if (!starts_with(line, prefix))
            continue;
        char *name = line + strlen(prefix), *end = name + strcspn(name, " ");
        char *after;
        int number = (int)strtol(end, &after, 10);
        *end = '\0';
        if (after != end && number <= NEWEST_KNOWN && !is_for_others(arch, name)) {
            check_name(arch, number, name);
            compared++;
        }
    }
    fclose(file);
    assert_true(compared > (arch->machine == EM_AARCH64 ? 280 : 300));
}

TEST(names_are_the_kernels)
{
    check_against(architecture_for(EM_X86_64, 8), HEADERS "unistd_64.h");
    check_against(architecture_for(EM_386, 4), HEADERS "unistd_32.h");
    check_against(architecture_for(EM_AARCH64, 8), "/usr/include/asm-generic/unistd.h");
}

TEST(an_unknown_call_shows_its_number)
{
    check_name(architecture_for(EM_X86_64, 8), 400, "syscall_400");
    check_name(architecture_for(EM_386, 4), 9999, "syscall_9999");
}

RUN_TESTS(cmocka_unit_test(names_are_the_kernels),
          cmocka_unit_test(an_unknown_call_shows_its_number))
