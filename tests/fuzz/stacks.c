/* Other tools' stacks. The highest bytes stand for the words of their formats, so that the fuzzer
 * soon gets past those. */
#include "base/escape.h"
#include "fuzz.h"
#include "import/import.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const pieces[] = {"\n#0  ",
                                         "\n#1  0x1 in ",
                                         "\n#2 0x1 ",
                                         " (a=",
                                         ") at a.c:1",
                                         "\n    ",
                                         " = ",
                                         " from ",
                                         "\nThread 1 (LWP ",
                                         "\nTID 1:",
                                         "\nPID ",
                                         "\n(gdb) ",
                                         " - ",
                                         "a;b",
                                         " 12\n",
                                         "::h0123456789abcdef",
                                         "\n\t55a0 f+0x1 (/m)",
                                         "\nt 1/2 [000] 1.5: ",
                                         "cpu-clock: ",
                                         " (inlined)",
                                         "\n  a.c:1",
                                         " [unknown]",
                                         " ([",
                                         "\n\n"};
    AUTO_TEXT struct text text = {0};
    AUTO_ERROR struct error error = {0};
    struct profile profile = {0};
    use_utf8();
    for (size_t i = 0; i < size; i++) {
        if (data[i] >= 256 - COUNT_OF(pieces))
            text_add_string(&text, pieces[255 - data[i]]);
        else
            text_add_char(&text, (char)data[i]);
    }
    text_add_char(&text, '\n');
    FILE *stream = fmemopen(text.data, text.length, "r");
    import_stream(&profile, stream, "input", &error);
    fclose(stream);
    profile_deinit(&profile);
    return 0;
}
