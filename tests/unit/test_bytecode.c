/* GDB's compiled expressions, against the same sums in C. */
#include <inttypes.h>

#include "gdb/bytecode.h"
#include "unit.h"

enum { MEMORY = 0x1000 };

static bool read_memory(const void *context, uint64_t address, void *bytes, size_t size)
{
    if (address == MEMORY)
        memcpy(bytes, context, size);
    return address == MEMORY;
}

/* Register 1 is unknown. The first register, $arg1 and the memory all hold `word`. */
static bool run(const char *listing, uint64_t word, uint64_t *result)
{
    struct bytecode code;
    bool worked = bytecode_parse(&code, listing) &&
                  bytecode_run(&code,
                               &(struct bytecode_machine){(uint64_t[]){word, 0}, 2, 1 << 1, &word,
                                                          1, read_memory, &word},
                               result);
    bytecode_deinit(&code);
    return worked;
}

TEST(each_operation_agrees_with_c)
{
    struct random random = {1};
    for (int i = 0; i < 300; i++) {
        uint64_t a = random_below(&random, UINT64_MAX), b = 1 + random_below(&random, 63),
                 result = 0;
        const struct {
            const char *name;
            uint64_t value;
        } cases[] = {{"add", a + b},
                     {"sub", a - b},
                     {"mul", a * b},
                     {"div_signed", (int64_t)a / (int64_t)b},
                     {"div_unsigned", a / b},
                     {"rem_signed", (int64_t)a % (int64_t)b},
                     {"rem_unsigned", a % b},
                     {"lsh", a << b},
                     {"rsh_signed", (int64_t)a >> b},
                     {"rsh_unsigned", a >> b},
                     {"bit_and", a & b},
                     {"bit_or", a | b},
                     {"bit_xor", a ^ b},
                     {"equal", a == b},
                     {"less_signed", (int64_t)a < (int64_t)b},
                     {"less_unsigned", a < b},
                     {"pop\n 6 ext 32", (int32_t)a},
                     {"pop\n 6 zero_ext 8", (uint8_t)a},
                     {"const16 4096\n 6 ref16", (uint16_t)a},
                     {"getv 1", a},
                     {"if_goto 7\n 6 bit_not\n 7 log_not", !a}};
        for (size_t j = 0; j < COUNT_OF(cases); j++) {
            AUTO_FREE char *listing = xasprintf(
                "Scope: 0x1\nReg mask: 01\n 0 reg 0\n 3 const8 %" PRIu64 "\n 5 %s\n 9 end\n", b,
                cases[j].name);
            assert_true(run(listing, a, &result));
            assert_int_equal(result, cases[j].value);
        }
    }
}

TEST(what_cannot_be_known_fails)
{
    static const char *const listings[] = {"0 reg 1\n1 end",
                                           "0 reg 2\n1 end",
                                           "0 getv 2\n1 end",
                                           "0 const8 0\n1 ref64\n2 end",
                                           "0 reg 0\n1 const8 0\n2 div_signed\n3 end",
                                           "0 add\n1 end",
                                           "0 goto 0",
                                           "0 goto 7\n1 end",
                                           "0 reg 0\n1 trace\n2 end",
                                           "0 reg 0",
                                           "0 reg 0\n1 dup\n2 goto 1",
                                           ""};
    for (size_t i = 0; i < COUNT_OF(listings); i++)
        assert_false(run(listings[i], 5, &(uint64_t){0}));
}

TEST(any_listing_ends_and_gives_the_same_twice)
{
    static const char *const names[] = {"const8", "reg",  "getv",     "goto",       "pick",
                                        "ref8",   "ext",  "zero_ext", "if_goto",    "pop",
                                        "dup",    "swap", "lsh",      "rem_signed", "end"};
    struct random random = {2};
    size_t answered = 0;
    for (int i = 0; i < 5000; i++) {
        AUTO_TEXT struct text listing = {0};
        text_add_string(&listing, "0 const8 -1\n1 reg 0\n");
        for (size_t step = 2; step < 8; step++)
            text_printf(&listing, "%zu %s %d\n", step,
                        names[random_below(&random, COUNT_OF(names))],
                        (int)random_below(&random, 12) - 2);
        uint64_t first = 0, second = 0;
        answered += run(text_string(&listing), MEMORY, &first);
        run(text_string(&listing), MEMORY, &second);
        assert_int_equal(first, second);
    }
    assert_in_range(answered, 100, 4900);
}

RUN_TESTS(cmocka_unit_test(each_operation_agrees_with_c),
          cmocka_unit_test(what_cannot_be_known_fails),
          cmocka_unit_test(any_listing_ends_and_gives_the_same_twice))
