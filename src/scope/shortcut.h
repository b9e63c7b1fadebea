/* Evaluates --if or --label at one place in the code without GDB, once it has been seen to give
 * what GDB gives there. Whatever it cannot do, GDB is asked. */
#pragma once

#include "base/map.h"
#include "capture/reader.h"
#include "gdb/bytecode.h"

/* A frame of a held thread. */
struct evaluation {
    const struct followed_thread *thread;
    const struct registers *registers;
    const uint64_t *arguments; /* or NULL, within a call */
};

/* Zeroed, it has learnt nothing. */
struct shortcut {
    enum { SHORTCUT_UNTRIED, SHORTCUT_UNPROVEN, SHORTCUT_PROVEN, SHORTCUT_NONE } state;
    unsigned lessons, failures;
    struct bytecode code;
    struct value_type type;
    struct map values; /* of an enum or the like, which number `names` */
    char **names;
    size_t name_count;
};

/* These two take GDB's answer for the frame that it is being shown. */
void shortcut_learn_truth(struct shortcut *shortcut, struct loan loan, const char *expression,
                          const struct evaluation *where, bool holds);
void shortcut_learn_text(struct shortcut *shortcut, struct loan loan, const char *expression,
                         const struct evaluation *where, const char *text);
/* GDB had nothing to teach. */
void shortcut_note_failure(struct shortcut *shortcut);
bool shortcut_is_learning(const struct shortcut *shortcut);

bool shortcut_test(const struct shortcut *shortcut, const struct evaluation *where, bool *holds);
/* As GDB would print it, less any address; or NULL. The caller frees it. */
char *shortcut_text(const struct shortcut *shortcut, const struct evaluation *where);

void shortcut_deinit(struct shortcut *shortcut);
