/* Whatever GDB sends, the stub changes nothing. It is shown this very process. */
#include <elf.h>
#include <inttypes.h>
#include <unistd.h>

#include "capture/stub.h"
#include "unit.h"

static volatile uint32_t shown = 0x04030201;

struct bench {
    struct code_files *files;
    struct link_map *links;
    struct stub *stub;
};

static struct bench begin(void)
{
    struct bench bench = {code_files_create(""), link_map_create(sizeof(void *)),
                          stub_create(&(struct error){0})};
    struct layout *layout = layout_read(bench.files, getpid());
    link_map_update(bench.links, layout);
    stub_show(bench.stub, &(struct stub_view){getpid(), architecture_for(EM_X86_64, 8),
                                              .layout = layout, .links = bench.links});
    layout_release(layout);
    return bench;
}

static void end(struct bench bench)
{
    assert_int_equal(shown, 0x04030201);
    stub_destroy(bench.stub);
    link_map_destroy(bench.links);
    code_files_destroy(bench.files);
}

static char *answer_at(struct bench bench, const char *start, const char *rest)
{
    AUTO_FREE char *packet = xasprintf("%s%" PRIxPTR "%s", start, (uintptr_t)&shown, rest);
    struct text answer = {0};
    stub_answer(bench.stub, packet, &answer);
    text_add_string(&answer, "");
    return text_release(&answer);
}

TEST(it_reads_and_refuses_to_write_or_run)
{
    struct bench bench = begin();
    assert_made(answer_at(bench, "m", ",4"), "01020304");
    assert_made(answer_at(bench, "mffff", ",4"), "E01");
    assert_made(answer_at(bench, "M", ",4:00000000"), "E01");
    assert_made(answer_at(bench, "X", ",4:abcd"), "E01");
    static const char *const others[] = {"Z0,", "Z2,", "P0=", "G", "c", "s", "C09;", "vKill;"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_made(answer_at(bench, others[i], ""), "E01");
    assert_made(answer_at(bench, "vCont;c:", ""), "");
    end(bench);
}

TEST(any_packet_gets_an_answer_that_needs_no_escape)
{
    static const char *const starts[] = {"", "m", "m0,", "M", "qGetTLSAddr:", "qGetTLSAddr:1,",
                                         "g"};
    struct bench bench = begin();
    struct random random = {1};
    for (int i = 0; i < 5000; i++) {
        AUTO_FREE char *rest = random_bytes(&random, 12);
        AUTO_FREE char *answer =
            answer_at(bench, starts[random_below(&random, COUNT_OF(starts))], rest);
        assert_null(strpbrk(answer, "$#}*"));
    }
    end(bench);
}

RUN_TESTS(cmocka_unit_test(it_reads_and_refuses_to_write_or_run),
          cmocka_unit_test(any_packet_gets_an_answer_that_needs_no_escape))
