#include "gdb/registers.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "gdb/request.h"

bool gdb_register_numbers(struct gdb *gdb, int thread, const char *const names[], size_t count,
                          int numbers[])
{
    const struct mi_value *all = gdb_request(gdb, "-data-list-register-names --thread %d", thread);
    for (size_t i = 0; i < count; i++) {
        const struct mi_value *name = mi_items(all, "register-names");
        for (numbers[i] = 0; name && !same_string(name->string, names[i]); name = name->next)
            numbers[i]++;
        if (!name)
            return false;
    }
    return true;
}

bool gdb_read_registers(struct gdb *gdb, int thread, const int numbers[], size_t count,
                        uint64_t values[])
{
    AUTO_TEXT struct text arguments = {0};
    text_add_char(&arguments, 'x');
    for (size_t i = 0; i < count; i++)
        text_printf(&arguments, " %d", numbers[i]);
    const struct mi_value *item =
        mi_items(gdb_request(gdb, "-data-list-register-values --thread %d %s", thread,
                             text_string(&arguments)),
                 "register-values");
    for (size_t i = 0; i < count; i++, item = item->next) {
        if (!item)
            return false;
        values[i] = mi_number(item, "value");
    }
    return true;
}

/* Without --frame, GDB selects the frame late, and takes its language after all.
 * One array expression is ten times quicker than listing the registers, in all their shapes. */
bool gdb_read_vector_registers(struct gdb *gdb, int thread, const char *prefix, const char *suffix,
                               size_t count, uint64_t halves[][2])
{
    AUTO_TEXT struct text list = {0};
    for (size_t i = 0; i < count; i++)
        text_printf(&list, "%s$%s%zu%s", i ? "," : "", prefix, i, suffix);
    const char *at = mi_string(
        gdb_request(gdb, "-data-evaluate-expression --thread %d --frame 0 --language c {%s}",
                    thread, text_string(&list)),
        "value");
    for (size_t i = 0; i < count; i++) {
        if (!at || !(at = strpbrk(at, "0123456789")))
            return false;
        uint32_t quarters[4] = {0};
        unsigned base = *at != '0' ? 10 : at[1] == 'x' ? 16 : 8; /* the user may have set it */
        for (at += base == 16 ? 2 : 0; isxdigit((unsigned char)*at); at++) {
            uint64_t carry = isdigit((unsigned char)*at) ? *at - '0' : *at - 'a' + 10;
            for (size_t j = 0; j < COUNT_OF(quarters); j++, carry >>= 32)
                quarters[j] = (uint32_t)(carry += quarters[j] * (uint64_t)base);
        }
        memcpy(halves[i], quarters, sizeof quarters);
    }
    return true;
}

bool gdb_read_word(struct gdb *gdb, int thread, uint64_t address, unsigned size, uint64_t *word)
{
    const char *bytes = mi_string(
        mi_items(gdb_request(gdb,
                             "-data-read-memory-bytes --thread %d --frame 0 --language c %#" PRIx64
                             " %u",
                             thread, address, size),
                 "memory"),
        "contents");
    if (!bytes || strlen(bytes) != 2 * size)
        return false;
    *word = __builtin_bswap64(strtoull(bytes, NULL, 16)) >> (64 - 8 * size);
    return true;
}

void gdb_add_to_counter(struct gdb *gdb, uint64_t address, int change)
{
    gdb_request(gdb,
                "-data-evaluate-expression --language c \"*(unsigned short *)%#" PRIx64 " += %d\"",
                address, change);
}

void gdb_change_registers(struct gdb *gdb, int thread, const char *const names[],
                          const uint64_t from[], const uint64_t to[], size_t count)
{
    AUTO_TEXT struct text changes = {0};
    for (size_t i = 0; i < count; i++)
        if (from[i] != to[i])
            text_printf(&changes, "$%s=%" PRId64 ",", names[i], (int64_t)to[i]);
    if (changes.length)
        gdb_request(gdb, "-data-evaluate-expression --thread %d --frame 0 --language c %s0", thread,
                    text_string(&changes));
}
