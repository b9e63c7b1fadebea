#include "linux/transfer.h"

#include <limits.h>
#include <string.h>
#include <sys/param.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include "linux/descriptors.h"
#include "linux/proc.h"

enum { DESCRIPTOR, BUFFER, SIZE, FLAGS, ADDRESS, ADDRESS_SIZE };
/* The words of a struct msghdr, and of a struct iovec. */
enum { MESSAGE_PARTS = 2, MESSAGE_PART_COUNT, MESSAGE_CONTROL, MESSAGE_WORDS = 7 };
enum { PART_START, PART_SIZE, PART_WORDS };
enum { RING_SUBMITTED = 1, RING_AWAITED, RING_FLAGS, RING_WAITS = 1 };
enum { LARGEST_COUNT = 0x7ffff000 };

/* The argument that counts what is left to do. */
static size_t count_argument(const struct syscall_state *call)
{
    static const size_t arguments[] = {
        [TRANSFER_BUFFER] = SIZE, [TRANSFER_MESSAGES] = SIZE, [TRANSFER_RANDOM] = 1,
        [TRANSFER_FILE] = 3,      [TRANSFER_RANGE] = 4,       [TRANSFER_RING] = RING_SUBMITTED};
    return arguments[call->row->transfer];
}

static bool has_parts(const struct syscall_state *call)
{
    return call->row->transfer == TRANSFER_VECTOR || call->row->transfer == TRANSFER_MESSAGE;
}

/* Finds what is left of the part that lies `done` bytes in. Returns the size of all parts. */
static uint64_t walk_parts(pid_t tid, unsigned word_size, const struct syscall_state *call,
                           uint64_t done, uint64_t rest[PART_WORDS])
{
    static unsigned char parts[IOV_MAX * sizeof(uint64_t[PART_WORDS])];
    uint64_t list[] = {call->arguments[BUFFER], call->arguments[SIZE]}, total = 0;
    if (call->row->transfer == TRANSFER_MESSAGE &&
        !proc_read_words(tid, list[0] + MESSAGE_PARTS * word_size, word_size, list, 2))
        return 0;
    size_t step = (size_t)PART_WORDS * word_size;
    size_t size = proc_read_memory(tid, list[0], parts, MIN(list[1], IOV_MAX) * step);
    for (size_t at = 0; at + step <= size; at += step) {
        uint64_t start = 0, length = 0;
        memcpy(&start, parts + at, word_size);
        memcpy(&length, parts + at + word_size, word_size);
        if (done >= total && done - total < length) {
            rest[PART_START] = start + (done - total);
            rest[PART_SIZE] = length - (done - total);
        }
        total += length;
    }
    return total;
}

/* The kernel has overwritten the size of the room for control messages, so a piece has none. */
static bool awaits_control(pid_t tid, unsigned word_size, const struct syscall_state *call)
{
    uint64_t room = 0;
    if (call->row->transfer == TRANSFER_MESSAGE)
        proc_read_words(tid, call->arguments[BUFFER] + MESSAGE_CONTROL * word_size, word_size,
                        &room, 1);
    return room != 0;
}

static uint64_t least_received(pid_t tid, unsigned word_size, const struct syscall_state *call,
                               const struct open_file *file)
{
    int descriptor = (int)call->arguments[DESCRIPTOR];
    if (file->type == S_IFCHR)
        return terminal_low_water(tid, descriptor);
    if (file->type != S_IFSOCK || awaits_control(tid, word_size, call))
        return 0;
    unsigned least = socket_low_water(tid, descriptor);
    return least && (syscall_socket_flags(call) & MSG_WAITALL) ? UINT64_MAX : least;
}

/* A stop does not cut a read or write of a file, and a pipe takes only so much of a sendfile. */
static uint64_t least_on_descriptor(pid_t tid, unsigned word_size, const struct syscall_state *call)
{
    enum syscall_transfer transfer = call->row->transfer;
    struct open_file file;
    if ((syscall_socket_flags(call) & (MSG_DONTWAIT | MSG_PEEK | MSG_OOB | MSG_ERRQUEUE)) ||
        !open_file_read(&file, tid, (int)call->arguments[DESCRIPTOR]))
        return 0;
    if (file.is_memory)
        return UINT64_MAX;
    if (file.never_blocks)
        return 0;
    if (transfer == TRANSFER_FILE)
        return file.type == S_IFIFO ? 0 : UINT64_MAX;
    if (transfer == TRANSFER_MESSAGES) /* whose next argument is a timeout */
        return (syscall_socket_flags(call) & MSG_WAITFORONE) || call->arguments[FLAGS + 1]
                   ? 0
                   : IOV_MAX;
    if (call->traits & SYSCALL_RECEIVES)
        return least_received(tid, word_size, call, &file);
    return file.type == S_IFSOCK || file.type == S_IFIFO || file.type == S_IFCHR ? UINT64_MAX : 0;
}

uint64_t transfer_least_result(pid_t tid, const struct architecture *arch,
                               const struct syscall_state *call)
{
    const uint64_t *arguments = call->arguments;
    uint64_t size = has_parts(call)
                        ? walk_parts(tid, arch->word_size, call, 0, (uint64_t[PART_WORDS]){0})
                        : arguments[count_argument(call)];
    size = MIN(size, LARGEST_COUNT);
    switch (call->row->transfer) {
    case TRANSFER_NONE:
        return 0;
    case TRANSFER_RING: /* its result tells only of the submissions, and the wait is what is left */
        return (arguments[RING_FLAGS] & RING_WAITS) && (uint32_t)arguments[RING_AWAITED] &&
                       call->result == (uint32_t)arguments[RING_SUBMITTED]
                   ? UINT64_MAX
                   : 0;
    case TRANSFER_RANDOM:
        return arguments[2] & GRND_RANDOM ? 0 : size;
    case TRANSFER_RANGE:
        return size;
    default:
        break;
    }
    uint64_t least =
        call->result == (int64_t)size ? size : least_on_descriptor(tid, arch->word_size, call);
    return MIN(least, size);
}

bool transfer_may_be_beyond_repair(const struct syscall_state *call)
{
    return (call->traits & SYSCALL_RECEIVES) &&
           (call->row->transfer == TRANSFER_MESSAGES
                ? !(syscall_socket_flags(call) & MSG_WAITFORONE)
                : (syscall_socket_flags(call) & MSG_WAITALL) != 0);
}

/* What a device or a file system does when it is interrupted is its own affair. */
bool transfer_can_be_finished(pid_t tid, const struct architecture *arch,
                              const struct syscall_state *call)
{
    struct open_file file;
    if (!(call->traits & (SYSCALL_RECEIVES | SYSCALL_SENDS)))
        return true;
    return open_file_read(&file, tid, (int)call->arguments[DESCRIPTOR]) &&
           (!file.type || file.type == S_IFSOCK || file.type == S_IFIFO) &&
           (!transfer_may_be_beyond_repair(call) || transfer_least_result(tid, arch, call));
}

/* The words of the thread's scratch memory. */
enum { AT_PART = 0, AT_MESSAGE = PART_WORDS, AT_ARGUMENTS = AT_MESSAGE + MESSAGE_WORDS };

static bool describe_part(pid_t tid, unsigned word_size, uint64_t scratch,
                          struct syscall_state *call, uint64_t *size)
{
    uint64_t words[AT_ARGUMENTS] = {[AT_MESSAGE + MESSAGE_PARTS] = scratch,
                                    [AT_MESSAGE + MESSAGE_PART_COUNT] = 1};
    walk_parts(tid, word_size, call, call->result, words + AT_PART);
    *size = words[AT_PART + PART_SIZE] = MIN(words[AT_PART + PART_SIZE], *size);
    if (call->row->transfer == TRANSFER_MESSAGE) {
        call->arguments[BUFFER] = scratch + AT_MESSAGE * word_size;
    } else {
        call->arguments[BUFFER] = scratch;
        call->arguments[SIZE] = 1;
    }
    return *size && proc_write_words(tid, scratch, word_size, words, AT_ARGUMENTS);
}

/* sendfile and copy_file_range move their offsets themselves. */
static void describe_rest(unsigned word_size, struct syscall_state *call, uint64_t size)
{
    enum syscall_transfer transfer = call->row->transfer;
    uint64_t *arguments = call->arguments;
    arguments[count_argument(call)] = transfer == TRANSFER_RING ? 0 : size;
    if (transfer == TRANSFER_RANDOM)
        arguments[0] += call->result;
    else if (transfer == TRANSFER_MESSAGES) /* each is followed by its length */
        arguments[BUFFER] += call->result * (MESSAGE_WORDS + 1) * word_size;
    else if (transfer == TRANSFER_BUFFER)
        arguments[BUFFER] += call->result;
    if (transfer == TRANSFER_BUFFER && (call->traits & SYSCALL_ON_SOCKET))
        arguments[ADDRESS] = arguments[ADDRESS_SIZE] = 0;
}

bool transfer_next_piece(pid_t tid, const struct architecture *arch,
                         const struct registers *original, uint64_t least, struct piece *piece)
{
    struct syscall_state call = syscall_state_of(tid, arch, original);
    uint64_t scratch = arch_scratch(arch, original), *general = piece->registers.general;
    *piece = (struct piece){*original, least - call.result};
    if ((uint64_t)call.result >= least)
        return false;
    if (!has_parts(&call))
        describe_rest(arch->word_size, &call, piece->size);
    else if (!describe_part(tid, arch->word_size, scratch, &call, &piece->size))
        return false;
    bool is_in_socketcall = (int)general[arch->syscall_number] != call.number;
    for (size_t i = 0; i < SYSCALL_ARGUMENTS && !is_in_socketcall; i++)
        general[arch->syscall_arguments[i]] = call.arguments[i];
    arch_repeat_syscall(arch, &piece->registers);
    if (!is_in_socketcall)
        return true;
    general[arch->syscall_arguments[1]] = scratch + AT_ARGUMENTS * arch->word_size;
    return proc_write_words(tid, general[arch->syscall_arguments[1]], arch->word_size,
                            call.arguments, SYSCALL_ARGUMENTS);
}
