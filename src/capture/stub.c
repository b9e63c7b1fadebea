#include "capture/stub.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "capture/extensions.h"
#include "capture/register_block.h"
#include "capture/thread_locals.h"

enum { LARGEST_READ = 8000, LONGEST_PACKET = 1 << 16 };

struct stub {
    int listener, name, connection;
    char *path;
    bool sends_acks;
    struct text input;
    struct stub_view view;
};

static int reach_by_descriptor(int listener, const char *parent)
{
    AUTO_FREE char *folder = xasprintf("%s/midstride-XXXXXX", parent);
    if (!mkdtemp(folder))
        return -1;
    /* By the folder's descriptor, since a socket's path must be short. */
    int opened = open(folder, O_PATH | O_CLOEXEC), name = -1;
    struct sockaddr_un address = {AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/stub", opened);
    if (bind(listener, (struct sockaddr *)&address, sizeof address) == 0)
        name = open(address.sun_path, O_PATH | O_CLOEXEC);
    unlink(address.sun_path);
    close(opened);
    rmdir(folder);
    return name;
}

struct stub *stub_create(struct error *error)
{
    struct stub *stub = xcalloc(1, sizeof *stub);
    stub->connection = -1;
    stub->listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    stub->name = reach_by_descriptor(stub->listener, temporary_folder());
    if (stub->name < 0) /* a container whose files are read-only still has this */
        stub->name = reach_by_descriptor(stub->listener, "/dev/shm");
    stub->path = xasprintf("/proc/%d/fd/%d", getpid(), stub->name);
    if (stub->name >= 0 && listen(stub->listener, 1) == 0)
        return stub;
    fail(error,
         "cannot make a socket for GDB in %s: %s. Set TMPDIR to a folder that you may write.",
         temporary_folder(), strerror(errno));
    stub_destroy(stub);
    return NULL;
}

void stub_destroy(struct stub *stub)
{
    if (!stub)
        return;
    close(stub->listener);
    close(stub->name);
    close(stub->connection);
    free(stub->path);
    text_deinit(&stub->input);
    layout_release(stub->view.layout);
    free(stub);
}

const char *stub_path(const struct stub *stub)
{
    return stub->path;
}

bool stub_is_connected(const struct stub *stub)
{
    return stub->connection >= 0;
}

void stub_show(struct stub *stub, const struct stub_view *view)
{
    layout_retain(view->layout);
    layout_release(stub->view.layout);
    stub->view = *view;
}

static void add_hex(struct text *text, const void *bytes, size_t size)
{
    static const char digits[] = "0123456789abcdef";
    for (const unsigned char *byte = bytes; size--; byte++)
        text_add(text, (char[]){digits[*byte >> 4], digits[*byte & 15]}, 2);
}

/* An "xx" is a byte that we do not have. */
static void answer_registers(const struct stub_view *view, struct text *answer)
{
    const struct architecture *arch = view->arch;
    AUTO_FREE char *block = xcalloc(arch->gdb_block_size, 2);
    register_block_fill(block, arch, &view->registers, 0);
    register_block_fill(block + arch->gdb_block_size, arch, &view->registers, 1);
    for (size_t i = 0; i < arch->gdb_block_size; i++)
        if (block[i] == block[arch->gdb_block_size + i])
            add_hex(answer, block + i, 1);
        else
            text_add_string(answer, "xx");
    for (size_t i = arch->flags + 1; i < arch->register_count; i++)
        add_hex(answer, &view->registers.general[i], arch->word_size);
}

/* From version 17, GDB finds a 64-bit thread's local blocks by itself, in the vector that
 * its control block leads to. It numbers them in the order of our list, and not of
 * the loader's, so it gets a vector in that order. Returns the size of what it has read of that. */
static size_t read_block_vector(const struct stub_view *view, uint64_t address, void *bytes,
                                size_t wanted)
{
    static const uint64_t vector = UINT64_C(0xffff800000000000), entry_size = 16, most = 1 << 16;
    const struct code_file *executable = view->layout->executable;
    uint64_t thread_pointer = view->registers.general[view->arch->thread_pointer];
    uint64_t word = vector, number = (address - vector) / entry_size;
    if (view->arch->word_size != sizeof word || wanted != sizeof word || !executable)
        return 0;
    if (number < most) {
        uint64_t first_library = 1 + executable->elf.has_thread_local_section;
        word = thread_local_block(
            view->tid, thread_pointer, view->layout,
            number < first_library
                ? executable
                : link_map_thread_local_file(view->links, number - first_library));
    } else if (address != thread_pointer + view->arch->block_vector_word * sizeof word) {
        return 0;
    }
    memcpy(bytes, &word, sizeof word);
    return sizeof word;
}

/* GDB can ask for a part of a word that is to be changed. */
static size_t read_process(const struct stub_view *view, uint64_t address, char *bytes,
                           size_t wanted)
{
    char words[LARGEST_READ + 2 * sizeof(uint64_t)];
    size_t before = address % sizeof(uint64_t);
    size_t size = proc_read_memory(view->tid, address - before, words,
                                   roundup(before + wanted, sizeof(uint64_t)));
    extensions_hide(view->arch, view->layout, address - before, words, size);
    size = size > before ? MIN(size - before, wanted) : 0;
    memcpy(bytes, words + before, size);
    return size;
}

/* Code comes from the files, which have no breakpoints in them. */
static void answer_memory(const struct stub_view *view, const char *arguments, struct text *answer)
{
    char bytes[LARGEST_READ], *rest;
    uint64_t address = strtoull(arguments, &rest, 16);
    size_t wanted = *rest == ',' ? MIN(strtoull(rest + 1, NULL, 16), sizeof bytes) : 0;
    const struct elf_segment *segment = layout_segment_at(view->layout, address);
    size_t size = link_map_read(view->links, address, bytes, wanted);
    if (!size)
        size = read_block_vector(view, address, bytes, wanted);
    if (!size && segment && segment->executable && !segment->writable)
        size = layout_read_file(view->layout, address, bytes, wanted);
    if (!size)
        size = read_process(view, address, bytes, wanted);
    add_hex(answer, bytes, size);
    text_add_string(answer, size ? "" : "E01");
}

/* "THREAD,OFFSET,LINK" */
static void answer_thread_local(const struct stub_view *view, const char *arguments,
                                struct text *answer)
{
    char *rest = strchr(arguments, ',');
    uint64_t offset = rest ? strtoull(rest + 1, &rest, 16) : 0;
    const struct code_file *library =
        rest && *rest ? link_map_file_of(view->links, strtoull(rest + 1, NULL, 16)) : NULL;
    uint64_t block =
        thread_local_block(view->tid, view->registers.general[view->arch->thread_pointer],
                           view->layout, library ? library : view->layout->executable);
    if (block)
        text_printf(answer, "%" PRIx64, block + offset);
    else
        text_add_string(answer, "E01");
}

/* It is short, and has no byte that would need an escape. */
static void answer_vector(const struct stub_view *view, const char *arguments, struct text *answer)
{
    text_add_char(answer, 'l');
    if (strtoull(arguments, NULL, 16) == 0)
        link_map_add_vector(view->links, answer);
}

void stub_answer(const struct stub *stub, const char *packet, struct text *answer)
{
    static const char *const fixed[][2] = {
        {"qSupported", "PacketSize=4000;QStartNoAckMode+;qXfer:auxv:read+"},
        {"QStartNoAckMode", "OK"},
        {"?", "T00thread:1;"},
        {"H", "OK"},
        {"T", "OK"},
        {"qC", "QC1"},
        {"qfThreadInfo", "m1"},
        {"qsThreadInfo", "l"},
        {"qAttached", "1"},
        {"qSymbol", "OK"},
        {"vKill", "E01"}};
    static const char vector[] = "qXfer:auxv:read::", thread_local[] = "qGetTLSAddr:";
    const struct stub_view *view = &stub->view;
    for (size_t i = 0; i < COUNT_OF(fixed); i++)
        if (starts_with(packet, fixed[i][0]))
            text_add_string(answer, fixed[i][1]);
    if (*packet == 'g')
        answer_registers(view, answer);
    else if (*packet == 'm')
        answer_memory(view, packet + 1, answer);
    else if (starts_with(packet, vector))
        answer_vector(view, packet + strlen(vector), answer);
    else if (starts_with(packet, thread_local))
        answer_thread_local(view, packet + strlen(thread_local), answer);
    else if (*packet && strchr("GMPXZzcCsSD", *packet)) /* writing, breaking, running, detaching */
        text_add_string(answer, "E01");
}

static void reply(struct stub *stub, const char *packet)
{
    AUTO_TEXT struct text answer = {0};
    text_add_string(&answer, stub->sends_acks ? "+$" : "$");
    size_t start = answer.length;
    stub_answer(stub, packet, &answer);
    unsigned char sum = 0;
    for (size_t i = start; i < answer.length; i++)
        sum += answer.data[i];
    text_printf(&answer, "#%02x", sum);
    stub->sends_acks &= !same_string(packet, "QStartNoAckMode");
    send(stub->connection, answer.data, answer.length, MSG_NOSIGNAL | MSG_DONTWAIT);
}

/* A packet is "$TEXT#" and two digits of a checksum. */
static void take_packets(struct stub *stub)
{
    char *start = stub->input.data, *end = start + stub->input.length;
    for (char *hash; (hash = memchr(start, '#', end - start)) && end - hash > 2; start = hash + 3) {
        const char *dollar = memchr(start, '$', hash - start);
        *hash = '\0';
        if (dollar)
            reply(stub, dollar + 1);
    }
    memmove(stub->input.data, start, end - start);
    text_truncate(&stub->input, end - start < LONGEST_PACKET ? end - start : 0);
}

static int descriptor(void *context)
{
    const struct stub *stub = context;
    return stub->connection >= 0 ? stub->connection : stub->listener;
}

static void serve(void *context)
{
    struct stub *stub = context;
    if (stub->connection < 0) {
        stub->connection = accept4(stub->listener, NULL, NULL, SOCK_CLOEXEC);
        stub->sends_acks = true;
        text_truncate(&stub->input, 0);
        return;
    }
    char bytes[4096];
    ssize_t size = recv(stub->connection, bytes, sizeof bytes, MSG_DONTWAIT);
    if (size > 0) {
        text_add(&stub->input, bytes, size);
        take_packets(stub);
    } else if (size == 0 || errno != EAGAIN) {
        close(stub->connection);
        stub->connection = -1;
    }
}

struct gdb_companion stub_companion(struct stub *stub)
{
    return (struct gdb_companion){descriptor, serve, stub};
}
