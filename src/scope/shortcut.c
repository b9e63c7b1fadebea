#include "scope/shortcut.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/text.h"
#include "profile/names.h"

enum { LONGEST_STRING = 256, MOST_LESSONS = 16, MOST_NAMES = 1024 };

static bool read_memory(const void *context, uint64_t address, void *bytes, size_t size)
{
    const struct followed_thread *thread = context;
    if (thread->process->arch->word_size == sizeof(uint32_t))
        address = (uint32_t)address;
    return proc_read_memory(thread->proc_id, address, bytes, size) == size;
}

static bool run(const struct shortcut *shortcut, const struct evaluation *where, uint64_t *value)
{
    const struct architecture *arch = where->thread->process->arch;
    uint64_t arguments[CALL_ARGUMENTS];
    for (size_t i = 0; where->arguments && i < CALL_ARGUMENTS; i++)
        arguments[i] = arch->word_size == sizeof(int32_t) ? (uint64_t)(int32_t)where->arguments[i]
                                                          : where->arguments[i];
    return bytecode_run(&shortcut->code,
                        &(struct bytecode_machine){where->registers->general, arch->pc + 1,
                                                   where->registers->unknown, arguments,
                                                   where->arguments ? CALL_ARGUMENTS : 0,
                                                   read_memory, where->thread},
                        value);
}

/* How GDB escapes the other bytes depends on its locale. */
static char *string_at(const struct evaluation *where, uint64_t address, size_t array_length)
{
    static const char special[] = "\n\t\r\"\\", escapes[] = "ntr\"\\";
    char bytes[LONGEST_STRING];
    size_t most = array_length ? MIN(array_length, sizeof bytes) : sizeof bytes;
    size_t size = proc_read_memory(where->thread->proc_id, address, bytes, most);
    size_t length = strnlen(bytes, size);
    AUTO_TEXT struct text text = {0};
    text_add_char(&text, '"');
    for (size_t i = 0; i < length; i++) {
        const char *escaped = strchr(special, bytes[i]);
        if (!escaped && (bytes[i] < ' ' || bytes[i] > '~'))
            return NULL;
        text_add(&text, escaped ? (char[]){'\\', escapes[escaped - special]} : &bytes[i],
                 escaped ? 2 : 1);
    }
    text_add_string(&text, length == sizeof bytes ? "\"..." : "\"");
    return length < size || size == most ? text_release(&text) : NULL;
}

static char *text_of(const struct shortcut *shortcut, const struct evaluation *where)
{
    uint64_t value;
    size_t number;
    if (!run(shortcut, where, &value))
        return NULL;
    switch (shortcut->type.kind) {
    case TYPE_SIGNED:
        return xasprintf("%" PRId64, (int64_t)value);
    case TYPE_UNSIGNED:
        return xasprintf("%" PRIu64, value);
    case TYPE_STRING:
        return string_at(where, value, shortcut->type.length);
    default:
        return map_find(&shortcut->values, &value, sizeof value, &number)
                   ? xstrdup(shortcut->names[number])
                   : NULL;
    }
}

/* Compiling takes longer than an evaluation, so a place that is met only once is not worth it. */
static bool is_ready_to_learn(struct shortcut *shortcut, struct loan loan, const char *expression,
                              const struct evaluation *where)
{
    if (shortcut->state == SHORTCUT_UNTRIED && shortcut->lessons++)
        shortcut->state =
            where->thread->proc_id && bytecode_compile(&shortcut->code, &shortcut->type, loan.gdb,
                                                       loan.thread, expression)
                ? SHORTCUT_UNPROVEN
                : SHORTCUT_NONE;
    if (shortcut->state == SHORTCUT_UNPROVEN && shortcut->lessons++ > MOST_LESSONS)
        shortcut->state = SHORTCUT_NONE;
    return shortcut->state == SHORTCUT_UNPROVEN || shortcut->state == SHORTCUT_PROVEN;
}

void shortcut_learn_truth(struct shortcut *shortcut, struct loan loan, const char *expression,
                          const struct evaluation *where, bool holds)
{
    uint64_t value;
    if (is_ready_to_learn(shortcut, loan, expression, where) && run(shortcut, where, &value) &&
        (value != 0) == holds)
        shortcut->state = SHORTCUT_PROVEN;
}

/* Another thread may have changed the value since GDB read it, so a difference is no disproof. */
void shortcut_learn_text(struct shortcut *shortcut, struct loan loan, const char *expression,
                         const struct evaluation *where, const char *text)
{
    uint64_t value;
    if (!is_ready_to_learn(shortcut, loan, expression, where))
        return;
    if (shortcut->type.kind == TYPE_NAMED && shortcut->name_count < MOST_NAMES &&
        run(shortcut, where, &value) &&
        map_add(&shortcut->values, &value, sizeof value) == shortcut->name_count)
        *APPEND(shortcut->names, shortcut->name_count) = xstrdup(text);
    AUTO_FREE char *ours = text_of(shortcut, where);
    if (ours && strncmp(ours, value_without_address(text), LONGEST_STRING) == 0)
        shortcut->state = SHORTCUT_PROVEN;
}

bool shortcut_is_learning(const struct shortcut *shortcut)
{
    return shortcut->state == SHORTCUT_UNTRIED || shortcut->state == SHORTCUT_UNPROVEN;
}

void shortcut_note_failure(struct shortcut *shortcut)
{
    if (shortcut_is_learning(shortcut) && ++shortcut->failures > MOST_LESSONS)
        shortcut->state = SHORTCUT_NONE;
}

bool shortcut_test(const struct shortcut *shortcut, const struct evaluation *where, bool *holds)
{
    uint64_t value = 0;
    bool is_known = shortcut->state == SHORTCUT_PROVEN && run(shortcut, where, &value);
    *holds = value != 0;
    return is_known;
}

char *shortcut_text(const struct shortcut *shortcut, const struct evaluation *where)
{
    return shortcut->state == SHORTCUT_PROVEN ? text_of(shortcut, where) : NULL;
}

void shortcut_deinit(struct shortcut *shortcut)
{
    bytecode_deinit(&shortcut->code);
    map_deinit(&shortcut->values);
    while (shortcut->name_count)
        free(shortcut->names[--shortcut->name_count]);
    free(shortcut->names);
}
