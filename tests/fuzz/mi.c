/* GDB's output. */
#include "gdb/mi.h"

#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    AUTO_FREE char *line = xstrndup((const char *)data, size);
    struct mi_record record;
    mi_record_init(&record, line);
    mi_number(mi_items(&record.results, "stack"), "addr");
    mi_record_deinit(&record);
    return 0;
}
