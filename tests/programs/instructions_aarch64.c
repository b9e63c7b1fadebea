/* Has an aarch64 instruction of each kind under a breakpoint: first_KIND() begins with it, and
 * after_KIND() returns to it. A twin gets no breakpoint. Several threads run all three, among timer
 * signals, and compare the results. nested() calls itself, and so passes its own return.
 *
 * Usage: instructions_aarch64 THREADS ROUNDS   prints how often it called each function
 *        instructions_aarch64 list             prints the names of the functions
 */
#include <err.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>

#include "work.h"

/* The arguments are in x0 and x1. x8 names getppid, x9 is the way back, and x10 leads to `invert`.
 */
// clang-format off
#define KINDS(KIND) \
    KIND(nop, "nop") \
    KIND(add, "add x0, x0, x1") \
    KIND(flags, "subs x0, x0, x1; cinc x0, x0, lo") \
    KIND(push, "stp x0, x1, [sp, #-32]!; ldp x1, x0, [sp], #32; sub x0, x0, x1") \
    KIND(push_zero, "stp xzr, x1, [sp, #-16]!; ldp x1, x0, [sp], #16; add x0, x0, x1") \
    KIND(subtract, "sub sp, sp, #48; str x1, [sp]; ldr x0, [sp], #48") \
    KIND(subtract_far, "sub sp, sp, #1, lsl #12; add sp, sp, #1, lsl #12") \
    KIND(sign, "paciasp; autiasp; mov x9, x30; .if after; adr x9, 8f; .endif") \
    KIND(adr, "adr x1, constants; ldr x0, [x1, #8]") \
    KIND(adrp, "adrp x1, constants; ldr x0, [x1, #:lo12:constants]") \
    KIND(load, "ldr x1, constants; add x0, x0, x1") \
    KIND(load_word, "ldr w0, constants; add x0, x0, x1") \
    KIND(load_signed, "ldrsw x0, constants; add x0, x0, x1") \
    KIND(load_double, "ldr d0, constants; fmov x0, d0; add x0, x0, x1") \
    KIND(load_vector, "ldr q1, constants; mov x0, v1.d[1]; add x0, x0, x1") \
    KIND(prefetch, "prfm pldl1keep, constants; add x0, x0, x1") \
    KIND(jump, "b 1f; udf #0; 1: mvn x0, x0") \
    KIND(condition, "b.lo 1f; add x0, x0, #1; 1: mvn x0, x0") \
    KIND(zero, "cbz x1, 1f; add x0, x0, #1; 1: mvn x0, x0") \
    KIND(bit, "tbnz x0, #3, 1f; add x0, x0, #1; 1: mvn x0, x0") \
    KIND(call, "bl invert; add x0, x0, #1") \
    KIND(call_register, "blr x10; add x0, x0, #1") \
    KIND(jump_register, "br x9") \
    KIND(return, "ret x9") \
    KIND(system_call, "svc #0; add x0, x0, x1")

#define BEGIN(name) ".balign 16; .globl " name "; .type " name ", %function; " name ":\n"
#define END(name) "\n.size " name ", . - " name "\n"
#define CALLER(name, call) \
    BEGIN("run_" name) "stp x29, x30, [sp, #-16]!; mov x8, #173; adr x9, 8f; adr x10, invert\n" \
    "cmp x0, x1; " call "\n8: ldp x29, x30, [sp], #16; ret" END("run_" name)
#define FIRST(name, code) \
    ".set after, 0\n" BEGIN(name) code "; ret x9" END(name) CALLER(name, "bl " name)
#define DEFINE(kind, code) \
    FIRST("first_" #kind, code) FIRST("twin_" #kind, code) \
    BEGIN("after_" #kind) "ret" END("after_" #kind) \
    ".set after, 1\n" CALLER("after_" #kind, "bl after_" #kind "; " code)

__asm__(".text; .balign 16; constants: .quad 0x11223344f5667788, 0x0102030405060708\n"
        BEGIN("invert") "mvn x0, x0; ret" END("invert")
        KINDS(DEFINE)
        /* main makes this page a guarded one, where an indirect call must land on one of these. */
        ".balign 4096\n"
        BEGIN("first_guarded") "bti c; add x0, x0, x1; ret" END("first_guarded")
        BEGIN("first_guarded_sign") "paciasp; add x0, x0, x1; autiasp; ret" END("first_guarded_sign")
        ".balign 4096");
// clang-format on

typedef long function(long, long);
function first_guarded, first_guarded_sign;
#define DECLARE(kind, code) function run_twin_##kind, run_first_##kind, run_after_##kind;
KINDS(DECLARE)

#define ROW(kind, code) {#kind, run_twin_##kind, run_first_##kind, run_after_##kind},
static const struct {
    const char *name;
    function *twin, *first, *after;
} kinds[] = {KINDS(ROW)};
enum { KIND_COUNT = sizeof kinds / sizeof *kinds, PAGE = 4096, DEPTH = 3 };

static int rounds;

KEEP long nested(long depth);

/* Each call of nested returns here, the outermost too. */
KEEP static long descend(long depth)
{
    long below = nested(depth);
    STAY_ON_STACK();
    return below + 1;
}

long nested(long depth)
{
    usleep(2000);
    return depth ? descend(depth - 1) + 1 : 0;
}

static void *work(void *number)
{
    unsigned seed = (unsigned long)number;
    function *volatile guarded[] = {first_guarded, first_guarded_sign};
    for (int round = 0; round < rounds; round++) {
        for (int i = 0; i < KIND_COUNT; i++) {
            long a = rand_r(&seed), b = round % 2 ? rand_r(&seed) : 0, wanted = kinds[i].twin(a, b);
            if (kinds[i].first(a, b) != wanted || kinds[i].after(a, b) != wanted)
                errx(1, "%s gave a wrong result", kinds[i].name);
        }
        if (guarded[0](round, 1) + guarded[1](round, 1) != 2 * round + 2 ||
            descend(DEPTH) != 2 * DEPTH + 1)
            errx(1, "a guarded or nested function gave a wrong result");
    }
    return NULL;
}

static void on_alarm(int number, siginfo_t *info, void *context)
{
    extern char __executable_start, etext;
    ucontext_t *interrupted = context;
    char *pc = (char *)interrupted->uc_mcontext.pc,
         *way_back = (char *)interrupted->uc_mcontext.regs[9];
    bool is_in_kind = interrupted->uc_mcontext.regs[8] == 173 && way_back > &__executable_start &&
                      way_back < &etext && *(unsigned *)(pc + 4) == 0xd4200000;
    if (is_in_kind && (pc < &__executable_start || pc > &etext))
        errx(1, "a signal came in a slot, at %p", (void *)pc);
}

int main(int count, char **arguments)
{
    if (count == 2) {
        puts("nested first_guarded first_guarded_sign");
        for (int i = 0; i < KIND_COUNT; i++)
            printf("first_%s after_%s\n", kinds[i].name, kinds[i].name);
        return 0;
    }
    pthread_t threads[16];
    int thread_count = atoi(arguments[1]);
    rounds = atoi(arguments[2]);
    if (mprotect((void *)first_guarded, PAGE, PROT_READ | PROT_EXEC | PROT_BTI) != 0)
        err(1, "this processor cannot guard code");
    sigaction(SIGALRM, &(struct sigaction){.sa_sigaction = on_alarm, .sa_flags = SA_SIGINFO}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 20000}, {0, 20000}}, NULL);
    for (long i = 0; i < thread_count; i++)
        pthread_create(&threads[i], NULL, work, (void *)i);
    for (int i = 0; i < thread_count; i++)
        pthread_join(threads[i], NULL);
    printf("%d calls of each\n", thread_count * rounds);
}
