/* The names that an older GDB lacks are those of the kernel's headers. */
#include <elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "linux/syscalls.h"
#include "unit.h"

#define HEADERS "/usr/include/x86_64-linux-gnu/asm/"

enum { LAST_THAT_GDB_13_HAS = 450 };

static void check(const struct architecture *arch, const char *header, size_t last_that_gdb_12_has)
{
    static const char prefix[] = "#define __NR_";
    struct syscall_names names = {0};
    syscall_names_load(&names, "/no/gdb/here", arch);
    assert_int_equal(names.count, LAST_THAT_GDB_13_HAS + 1);
    FILE *file = fopen(header, "re");
    assert_non_null(file);
    size_t compared = 0, known = 0;
    for (char line[200]; fgets(line, sizeof line, file);) {
        if (!starts_with(line, prefix))
            continue;
        char *name = line + strlen(prefix), *end = name + strcspn(name, " ");
        size_t number = strtoul(end, NULL, 10);
        *end = '\0';
        if (number < names.count && (number > last_that_gdb_12_has || names.names[number])) {
            assert_non_null(names.names[number]);
            assert_string_equal(names.names[number], name);
            compared++;
        }
    }
    for (size_t i = 0; i < names.count; i++)
        known += names.names[i] != NULL;
    assert_int_equal(compared, known);
    fclose(file);
    syscall_names_deinit(&names);
}

TEST(newer_calls_are_named_without_gdb)
{
    check(architecture_for(EM_X86_64, 8), HEADERS "unistd_64.h", 296);
    check(architecture_for(EM_386, 4), HEADERS "unistd_32.h", 325);
}

RUN_TESTS(cmocka_unit_test(newer_calls_are_named_without_gdb))
