#include "capture/snapshot.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/map.h"
#include "base/text.h"
#include "capture/extensions.h"
#include "linux/proc.h"

enum {
    PAGE = 4096,
    LARGEST_STACK = 8 << 20,
    /* Past the first part of a stack, only the chunks around return addresses are kept. What lies
     * between is large buffers. */
    WHOLE_STACK = 48 << 10,
    STACK_CHUNK = 512,
    STACK_PER_FRAME = 1024,
    FOREIGN_STACK = 256 << 10,
    /* A string's worth at each pointer. GDB searches the blocks one by one, so near ones are
       joined. */
    POINTED_BYTES = 288,
    LARGEST_GAP = 768,
    POINTERS_FROM_STACK = 160,
    POINTERS_FROM_HEAP = 48,
    SCANNED_PER_POINTER = 96,
    LOWEST_ADDRESS = 1 << 16,
};

struct copying {
    pid_t tid;
    unsigned word_size;
    bool is_main_thread;
    const struct layout *layout;
    struct snapshot *snapshot;
    struct text bytes;
};

/* glibc puts a thread's control block just above its stack. 0 if `sp` is on some other stack. */
static uint64_t stack_top(const struct copying *copying, uint64_t sp)
{
    const struct architecture *arch = copying->snapshot->arch;
    /* In 32 bits, the other threads' stacks lie close below. */
    uint64_t farthest = UINT64_C(1) << (arch->word_size == sizeof(uint32_t) ? 26 : 30);
    uint64_t control_block = copying->snapshot->registers.general[arch->thread_pointer];
    uint64_t main_top = copying->layout->main_stack_top;
    if (copying->is_main_thread && main_top > sp && main_top - sp < farthest)
        return main_top;
    return control_block - sp < LARGEST_STACK ? control_block : 0;
}

static uint64_t word_at(const struct copying *copying, const char *bytes)
{
    uint64_t word = 0;
    memcpy(&word, bytes, copying->word_size);
    return word;
}

static bool may_be_address(const struct copying *copying, uint64_t word)
{
    return word >= LOWEST_ADDRESS && !(word >> copying->snapshot->arch->address_bits);
}

static size_t read_stack(const struct copying *copying, uint64_t address, char *bytes, size_t size)
{
    size = proc_read_memory(copying->tid, address, bytes, size);
    extensions_hide(copying->snapshot->arch, copying->layout, address, bytes, size);
    return size;
}

static bool is_readable(const struct copying *copying, uint64_t address)
{
    return proc_read_memory(copying->tid, address, &(char){0}, 1);
}

static void keep(struct copying *copying, uint64_t address, const char *bytes, size_t size)
{
    struct snapshot *snapshot = copying->snapshot;
    struct block *last =
        snapshot->block_count ? &snapshot->blocks[snapshot->block_count - 1] : NULL;
    if (last && last->address + last->size == address)
        last->size += size;
    else if (size)
        *APPEND(snapshot->blocks, snapshot->block_count) =
            (struct block){address, size, copying->bytes.length};
    text_add(&copying->bytes, bytes, size);
}

static bool holds_return_address(const struct copying *copying, const char *bytes, size_t size)
{
    for (size_t at = 0; at + copying->word_size <= size; at += copying->word_size) {
        uint64_t word = word_at(copying, bytes + at);
        const struct elf_segment *segment =
            may_be_address(copying, word) ? layout_segment_at(copying->layout, word) : NULL;
        if (segment && segment->executable)
            return true;
    }
    return false;
}

static void copy_stack(struct copying *copying, struct address_range span, size_t frames)
{
    static char window[WHOLE_STACK + 2 * STACK_CHUNK];
    size_t size = read_stack(copying, span.start, window, MIN(span.end - span.start, WHOLE_STACK));
    keep(copying, span.start, window, size);
    size_t budget = copying->bytes.length + frames * STACK_PER_FRAME;
    span.end = MIN(span.end, span.start + LARGEST_STACK);
    /* Windows overlap, since a chunk is kept for what its neighbours hold, too. */
    for (uint64_t at = span.start + size; size >= WHOLE_STACK && at < span.end; at += WHOLE_STACK) {
        size = read_stack(copying, at - STACK_CHUNK, window,
                          MIN(span.end - at + STACK_CHUNK, sizeof window));
        bool marked[sizeof window / STACK_CHUNK] = {0};
        for (size_t i = 0; i * STACK_CHUNK < size; i++)
            marked[i] = holds_return_address(copying, window + i * STACK_CHUNK,
                                             MIN(size - i * STACK_CHUNK, STACK_CHUNK));
        for (size_t i = 1; i + 1 < COUNT_OF(marked) && i * STACK_CHUNK < size; i++) {
            if (copying->bytes.length >= budget)
                return;
            if (marked[i - 1] || marked[i] || marked[i + 1])
                keep(copying, at + (i - 1) * STACK_CHUNK, window + i * STACK_CHUNK,
                     MIN(size - i * STACK_CHUNK, STACK_CHUNK));
        }
    }
}

static void copy_stacks(struct copying *copying, size_t frames)
{
    const struct architecture *arch = copying->snapshot->arch;
    const struct registers *registers = &copying->snapshot->registers;
    uint64_t sp = registers->general[arch->sp] / copying->word_size * copying->word_size, word;
    uint64_t top = stack_top(copying, sp);
    uint64_t start = is_readable(copying, sp - arch->red_zone) ? sp - arch->red_zone : sp;
    copy_stack(copying, (struct address_range){start, top ? top : sp + FOREIGN_STACK}, frames);
    copying->snapshot->stack = (struct address_range){start, top ? top : sp};
    if (top)
        return;
    /* A signal handler's own stack, or a coroutine's: go on at the lowest pointer to the usual one.
     */
    uint64_t lowest = UINT64_MAX, lowest_top = 0;
    uint64_t floors[2] = {0}; /* a stack has no holes, so nothing below one needs a look */
    for (size_t at = 0; at + copying->word_size <= MIN(copying->bytes.length, WHOLE_STACK);
         at += copying->word_size) {
        word = word_at(copying, copying->bytes.data + at);
        top = stack_top(copying, word);
        uint64_t *floor = &floors[top == copying->layout->main_stack_top];
        if (!top || word % copying->word_size || top - word >= LARGEST_STACK || word <= *floor ||
            top < lowest_top || (top == lowest_top && word >= lowest))
            continue;
        if (is_readable(copying, word - arch->red_zone)) {
            lowest = word;
            lowest_top = top;
        } else {
            *floor = word;
        }
    }
    if (lowest_top)
        copy_stack(copying, (struct address_range){lowest - arch->red_zone, lowest_top}, frames);
}

static const struct block *block_at(const struct snapshot *snapshot, uint64_t address)
{
    for (size_t i = 0; i < snapshot->block_count; i++)
        if (address - snapshot->blocks[i].address < snapshot->blocks[i].size)
            return &snapshot->blocks[i];
    return NULL;
}

/* The decoder reads what is constant from the files. */
static bool is_worth_following(const struct copying *copying, uint64_t word)
{
    if (!may_be_address(copying, word) ||
        (word < copying->snapshot->stack.start &&
         copying->snapshot->stack.start - word < FOREIGN_STACK &&
         copying->snapshot->stack.end == copying->layout->main_stack_top))
        return false;
    if (!copying->layout->count || word < copying->layout->lowest_address)
        return false;
    const struct elf_segment *segment = layout_segment_at(copying->layout, word);
    return (!segment || segment->writable) &&
           !(block_at(copying->snapshot, word) &&
             block_at(copying->snapshot, word + POINTED_BYTES - 1));
}

static void find_pointers(const struct copying *copying, const char *bytes, size_t size,
                          struct map *pointers, size_t most)
{
    for (size_t at = 0; at + copying->word_size <= size && pointers->count < most;
         at += copying->word_size) {
        uint64_t word = word_at(copying, bytes + at);
        if (is_worth_following(copying, word))
            map_add(pointers, &word, sizeof word);
    }
}

static void copy_pointed(struct copying *copying, const struct map *pointers)
{
    AUTO_FREE uint64_t *sorted = xcalloc(pointers->count, sizeof *sorted);
    for (size_t i = 0; i < pointers->count; i++)
        sorted[i] = word_at(copying, pointers->keys[i].bytes);
    array_sort(sorted, pointers->count, sizeof *sorted, compare_uint64);
    AUTO_FREE struct memory_piece *pieces = xcalloc(pointers->count, sizeof *pieces);
    size_t count = 0, total = 0;
    /* Each piece begins all its pointers in one page, so that a missing page spoils no other. */
    for (size_t i = 0; i < pointers->count; total += pieces[count++].size) {
        uint64_t start = sorted[i] / copying->word_size * copying->word_size, end = start;
        for (; i < pointers->count && sorted[i] <= end + LARGEST_GAP &&
               sorted[i] / PAGE == start / PAGE;
             i++)
            end = sorted[i] + POINTED_BYTES;
        pieces[count] = (struct memory_piece){start, roundup(end - start, copying->word_size)};
    }
    AUTO_FREE char *bytes = xrealloc(NULL, total);
    for (size_t i = 0, used = 0; i < count; used += pieces[i++].size)
        pieces[i].bytes = bytes + used;
    proc_read_pieces(copying->tid, pieces, count);
    for (size_t i = 0; i < count; i++)
        keep(copying, pieces[i].address, pieces[i].bytes, pieces[i].size);
}

/* Two steps from the stack reach a string in a struct, or in a container. */
static void follow_pointers(struct copying *copying)
{
    const struct snapshot *snapshot = copying->snapshot;
    struct map first = {0}, second = {0};
    find_pointers(copying, (const char *)snapshot->registers.general,
                  (snapshot->arch->pc + 1) * sizeof *snapshot->registers.general, &first,
                  POINTERS_FROM_STACK);
    find_pointers(copying, copying->bytes.data, copying->bytes.length, &first, POINTERS_FROM_STACK);
    copy_pointed(copying, &first);
    for (size_t i = 0; i < first.count; i++) {
        uint64_t address = word_at(copying, first.keys[i].bytes);
        const struct block *block =
            address % copying->word_size ? NULL : block_at(snapshot, address);
        if (block)
            find_pointers(copying, copying->bytes.data + block->offset + (address - block->address),
                          MIN(block->address + block->size - address, SCANNED_PER_POINTER), &second,
                          POINTERS_FROM_HEAP);
    }
    copy_pointed(copying, &second);
    map_deinit(&first);
    map_deinit(&second);
}

/* Shrinking the buffer in place would leave the heap full of holes. */
static void end_copying(struct copying *copying)
{
    struct snapshot *snapshot = copying->snapshot;
    free(snapshot->bytes);
    snapshot->size = copying->bytes.length;
    snapshot->bytes =
        memcpy(xrealloc(NULL, snapshot->size), text_string(&copying->bytes), snapshot->size);
    text_deinit(&copying->bytes);
}

/* On its system stack, a thread of Go's has frame pointers that lead on to a goroutine's. */
static void copy_goroutine_stack(struct copying *copying, size_t frames)
{
    const struct snapshot *snapshot = copying->snapshot;
    uint64_t record = snapshot->registers.general[snapshot->arch->frame_pointer], above;
    for (size_t i = 0; i < frames && snapshot_read_word(snapshot, record, &above); i++)
        record = above;
    if (!may_be_address(copying, record) || block_at(snapshot, record))
        return;
    text_add(&copying->bytes, snapshot->bytes, snapshot->size);
    copy_stack(copying, (struct address_range){record, record + FOREIGN_STACK}, frames);
    end_copying(copying);
}

struct snapshot *snapshot_create(const struct snapshot_request *request)
{
    struct snapshot *snapshot = xcalloc(1, sizeof *snapshot);
    snapshot->arch = request->arch;
    snapshot->registers = *request->registers;
    struct copying copying = {request->tid, request->arch->word_size, request->is_main_thread,
                              request->layout, snapshot};
    copy_stacks(&copying, request->frames);
    end_copying(&copying);
    if (request->layout->executable && request->layout->executable->elf.is_from_go)
        copy_goroutine_stack(&copying, request->frames);
    return snapshot;
}

void snapshot_follow_pointers(struct snapshot *snapshot, pid_t tid, const struct layout *layout)
{
    struct copying copying = {tid, snapshot->arch->word_size, .layout = layout,
                              .snapshot = snapshot};
    text_add(&copying.bytes, snapshot->bytes, snapshot->size);
    follow_pointers(&copying);
    end_copying(&copying);
}

void snapshot_destroy(struct snapshot *snapshot)
{
    if (!snapshot)
        return;
    free(snapshot->blocks);
    free(snapshot->bytes);
    free(snapshot);
}

bool snapshot_may_lack_stack(const struct snapshot *snapshot, uint64_t sp)
{
    const struct block *block = block_at(snapshot, sp);
    return !block || block->size >= WHOLE_STACK;
}

bool snapshot_read_word(const struct snapshot *snapshot, uint64_t address, uint64_t *word)
{
    const struct block *block = block_at(snapshot, address);
    unsigned size = snapshot->arch->word_size;
    *word = 0;
    if (!block || address - block->address + size > block->size)
        return false;
    memcpy(word, snapshot->bytes + block->offset + (address - block->address), size);
    return true;
}
