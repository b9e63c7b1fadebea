#include "capture/wait_kind.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "profile/names.h"

enum { FRAMES_TO_CALLER = 4, FRAMES_OF_A_WAIT = 16, LARGEST_PLAIN_LOCK = 64 };

enum futex_caller futex_caller_of(const struct capture *capture)
{
    for (size_t level = 0; level < capture->walk.count && level < FRAMES_TO_CALLER; level++) {
        uint64_t place = frame_place(&capture->walk.frames[level]);
        const struct loaded_file *loaded = layout_find(capture->layout, place);
        uint64_t start =
            loaded ? code_file_function_around(loaded->file, place - loaded->bias).start : 0;
        for (enum runtime_symbol known = ANY_SYSCALL; start && known <= CLOCKED_WRITE_LOCK; known++)
            if (code_file_runtime_symbol(loaded->file, known) == start)
                return known == ANY_SYSCALL ? BY_SYSCALL_FUNCTION : BY_RWLOCK_FUNCTION;
    }
    return BY_C_LIBRARY;
}

/* Of glibc, musl, libstdc++, libc++ and Rust. */
static const char *kind_by_name(const char *function)
{
    static const char *const kinds[][2] = {
        {"pthread_mutex_", "mutex"},     {"lll_lock_wait", "mutex"},
        {"::lock_contended", "mutex"},   {"pthread_rwlock_", "rwlock"},
        {"::read_contended", "rwlock"},  {"::write_contended", "rwlock"},
        {"pthread_cond_", "condition"},  {"Condvar::wait", "condition"},
        {"sem_wait", "semaphore"},       {"sem_timedwait", "semaphore"},
        {"sem_clockwait", "semaphore"},  {"__atomic_semaphore", "semaphore"},
        {"pthread_join", "join"},        {"pthread_clockjoin", "join"},
        {"pthread_timedjoin", "join"},   {"__atomic_futex_unsigned", "future"},
        {"__assoc_sub_state", "future"}, {"__assoc_state", "future"}};
    for (size_t i = 0; function && i < COUNT_OF(kinds); i++)
        if (strstr(function, kinds[i][0]))
            return kinds[i][1];
    return NULL;
}

static bool is_users_own(const struct capture *capture, const struct gdb_frame *frame)
{
    const struct loaded_file *loaded = layout_find(capture->layout, frame->address);
    return frame->file && !is_system_source(frame->file) && loaded &&
           !is_system_library(loaded->file->path);
}

/* The innermost name counts, but that a future may be made of any of the others. */
const char *wait_kind_of(const struct capture *capture, const struct awaited *awaited)
{
    static const char *const by_use[] = {[FUTEX_OF_MUTEX] = "mutex",
                                         [FUTEX_OF_RWLOCK] = "rwlock",
                                         [FUTEX_OF_SEMAPHORE] = "semaphore",
                                         [FUTEX_OF_JOIN] = "join"};
    const struct gdb_stack *stack = &capture->stack;
    const char *kind = awaited->what == AWAITS_OWNER ? by_use[awaited->futex.use] : NULL;
    for (size_t i = 0;
         i < stack->count && i < FRAMES_OF_A_WAIT && !is_users_own(capture, &stack->frames[i]);
         i++) {
        const char *named = kind_by_name(stack->frames[i].function);
        if (!kind || same_string(named, "future"))
            kind = named;
    }
    return kind ? kind : by_use[awaited->futex.use];
}

static bool is_in_glibc_condition(const struct capture *capture)
{
    for (size_t i = 0; i < capture->stack.count && i < FRAMES_OF_A_WAIT; i++) {
        const char *kind = kind_by_name(capture->stack.frames[i].function);
        if (kind)
            return strstr(capture->stack.frames[i].function, "pthread_cond_") != NULL;
    }
    return false;
}

char *wait_variable_of(const struct capture *capture, const struct awaited *awaited,
                       struct variables *variables, struct decoder *decoder)
{
    /* It has two futexes side by side, which it uses by turns. */
    enum { CONDITION_FUTEXES = 40 };
    uint64_t address = awaited->futex.variable;
    if (awaited->what == AWAITS_WAKE && is_in_glibc_condition(capture))
        address = address / 8 * 8 - CONDITION_FUTEXES;
    struct static_variable found = variables_find(variables, capture->layout, awaited->futex.word);
    if (!found.symbol)
        return xasprintf("0x%" PRIx64, address);
    /* A static in a function is "name.1". */
    AUTO_FREE char *symbol =
        xstrndup(found.symbol, strcspn(found.symbol, starts_with(found.symbol, "_Z") ? "@" : ".@"));
    AUTO_FREE char *demangled = decoder_demangle(decoder, symbol);
    char *hash = strrchr(demangled, ':'); /* of Rust's */
    if (hash && hash > demangled && starts_with(hash, ":h") &&
        strlen(hash) == strlen(":h0123456789abcdef"))
        hash[-1] = '\0';
    const char *name = *demangled ? demangled : symbol;
    return found.size <= LARGEST_PLAIN_LOCK || address < found.address
               ? xstrdup(name)
               : xasprintf("%s+0x%" PRIx64, name, address - found.address);
}
