#include "capture/extensions.h"

#include <string.h>

enum { TAG_SHIFT = 56 };

void extensions_hide(const struct architecture *arch, const struct layout *layout, uint64_t address,
                     char *bytes, size_t size)
{
    uint64_t word;
    for (size_t at = -address % sizeof word; arch->without_signature && at + sizeof word <= size;
         at += sizeof word) {
        memcpy(&word, bytes + at, sizeof word);
        uint64_t plain = arch->without_signature(word);
        const struct elf_segment *segment =
            plain != word && !(word >> TAG_SHIFT) ? layout_segment_at(layout, plain) : NULL;
        word = segment && segment->executable ? plain : arch->disguise_record(word);
        memcpy(bytes + at, &word, sizeof word);
    }
}
