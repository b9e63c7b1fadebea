/* Has an instruction of each kind under a breakpoint: first_KIND() begins with it, and
 * after_KIND() returns to it. Each has a twin that gets no breakpoint. Several threads run both
 * from the same registers, flags and memory, among timer signals, and compare all that comes out.
 *
 * Usage: instructions THREADS ROUNDS   prints how often it called each function
 *        instructions list             prints the names of the functions
 */
#include <err.h>
#include <link.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <ucontext.h>
#include <unistd.h>

#ifdef __x86_64__
#define R(name) "%r" #name
#define AT(label) #label "(%rip)"
#define WORD "8"
#define SYSCALL "syscall"
#define FORGET_CLOBBERED "mov $0, %ecx; mov $0, %r11d"
#define ENDBR "endbr64"
#define ONLY_64(...) __VA_ARGS__
#define SAVED "rbx, rbp, r12, r13, r14, r15"
#define ALL_BUT_AX "rbx, rcx, rdx, rsi, rdi, rbp, r8, r9, r10, r11, r12, r13, r14, r15"
#define LOAD_ARGUMENTS "mov %rdi, %rax; mov %rsi, %rdx"
#define RESTORED "r15, r14, r13, r12, rbp, rbx"
enum { REGISTERS = 15, PC = REG_RIP, SAVED_SI = REG_RSI };
#else /* where an absolute address stands for a relative one, so build with -no-pie */
#define R(name) "%e" #name
#define AT(label) #label
#define WORD "4"
#define SYSCALL "int $0x80"
#define FORGET_CLOBBERED ""
#define ENDBR "endbr32"
#define ONLY_64(...)
#define SAVED "ebx, ebp, esi, edi"
#define ALL_BUT_AX "ebx, ecx, edx, esi, edi, ebp"
#define LOAD_ARGUMENTS "mov 4(%esp), %eax; mov 8(%esp), %edx"
#define RESTORED "edi, esi, ebp, ebx"
enum { REGISTERS = 7, PC = REG_EIP, SAVED_SI = REG_ESI };
#endif

#define PUSHED "; .cfi_adjust_cfa_offset " WORD ";"
#define POPPED "; .cfi_adjust_cfa_offset -" WORD ";"
#define POP_RESULT PUSHED "pop " R(ax) POPPED
#define SUBTRACTED(size)                                                                           \
    ".cfi_adjust_cfa_offset " #size "; lea " #size                                                 \
    "(" R(sp) "), " R(sp) "; .cfi_adjust_cfa_offset -" #size
#define SKIPPED "ud2; 1: not %eax"
#define MAYBE_SKIPPED "not %edx; 1: not %eax"
/* Label 9 follows the instruction, and the twins differ in its address. */
#define FROM_HERE "lea " AT(9b) ", " R(dx) "; sub " R(dx) ", " R(ax) "; mov $0, %edx"
#define TAKE_VECTOR "movd %xmm0, %eax; pxor %xmm0, %xmm0"

/* Each kind's name, what it needs, its instruction, and what follows that. */
/* clang-format off */
#define KINDS(X) \
    X(push, NOTHING, "push " R(bp), POP_RESULT) \
    X(push_memory, NOTHING, "push " AT(constant), POP_RESULT) \
    X(endbr, NOTHING, ENDBR, "") \
    X(sub, NOTHING, "sub $24, " R(sp), SUBTRACTED(24)) \
    X(sub_long, NOTHING, "sub $4104, " R(sp), SUBTRACTED(4104)) \
    X(nop, NOTHING, "nop", "") \
    X(nop_long, NOTHING, "nopw 0x100(" R(ax) "," R(ax) ")", "") \
    X(mov, NOTHING, "mov " R(di) ", " R(ax), "") \
    X(mov_stack, NOTHING, "mov " R(sp) ", " R(ax), "") \
    X(load, NOTHING, "mov " AT(constant) ", " R(ax), "") \
    X(load_si, NOTHING, "mov " AT(constant) ", " R(si), "") \
    X(add_di, NOTHING, "add " AT(constant) ", " R(di), "") \
    X(xor_bx, NOTHING, "xor " AT(constant) ", " R(bx), "") \
    X(multiply, NOTHING, "mull " AT(constant), "cmp %eax, %edx") \
    X(store_si, LOCK, "mov " R(si) ", " AT(stored), "mov " AT(stored) ", " R(ax)) \
    X(store_di, LOCK, "mov " R(di) ", " AT(stored), "mov " AT(stored) ", " R(ax)) \
    X(lea, NOTHING, "lea " AT(constant) ", " R(di), "") \
    X(cmp_byte, NOTHING, "cmpb $0x11, " AT(constant), "") \
    X(cmp_long, NOTHING, "cmpl $0x44332211, " AT(constant), "") \
    X(sse, NOTHING, "movdqu " AT(constant) ", %xmm0", TAKE_VECTOR) \
    X(sse_immediate, NOTHING, "pshufd $0x1b, " AT(constant) ", %xmm0", TAKE_VECTOR) \
    X(avx, AVX, "vmovdqu " AT(constant) ", %ymm0", "vzeroupper;" TAKE_VECTOR) \
    X(avx_long, AVX, "vbroadcastss " AT(constant) ", %ymm0", "vzeroupper;" TAKE_VECTOR) \
    X(lock_add, COUNTER, "lock addl $1, " AT(counter), "cmp %eax, %edx") \
    X(lock_add_bx, COUNTER, "lock add %ebx, " AT(counter), "cmp %eax, %edx") \
    X(jmp_short, NOTHING, "jmp 1f", SKIPPED) \
    X(jmp_near, NOTHING, "{disp32} jmp 1f", SKIPPED) \
    X(jz_taken, ZERO, "jz 1f", SKIPPED) \
    X(jnz_not_taken, ZERO, "jnz 1f", MAYBE_SKIPPED) \
    X(jle_near, NOTHING, "{disp32} jle 1f", MAYBE_SKIPPED) \
    X(loop, NOTHING, "loop 1f", MAYBE_SKIPPED) \
    X(call, NOTHING, "call return_address", FROM_HERE) \
    X(call_register, TARGET, "call *" R(si), FROM_HERE) \
    X(call_memory, NOTHING, "call *" AT(to_return_address), FROM_HERE) \
    X(jmp_register, TARGET, "jmp *" R(di), "ud2") \
    X(jmp_memory, NOTHING, "jmp *" AT(to_invert), "ud2") \
    X(ret, NOTHING, "ret", "ud2") \
    X(pushf, NOTHING, "pushf", POP_RESULT) \
    X(rep_movsb, STRING, "rep movsb", "") \
    X(syscall, GETPID, SYSCALL, FORGET_CLOBBERED) \
    X(syscall_blocks, TIMER, SYSCALL, FORGET_CLOBBERED) \
    X(fault_repaired, BAD_POINTER, "mov (" R(si) "), " R(ax), "") \
    X(fault_skipped, BAD_PAGE, "mov " AT(forbidden) ", " R(ax), "") \
    ONLY_64( \
    X(push_r12, NOTHING, "push %r12", POP_RESULT) \
    X(load_r8, NOTHING, "mov constant(%rip), %r8", "") \
    X(store_r8, LOCK, "mov %r8, stored(%rip)", "mov stored(%rip), %rax"))

#define FUNCTION(name, body) \
    ".type " name ", @function;" name ": .cfi_startproc;" body "; .cfi_endproc;" \
    ".size " name ", . - " name "\n"
#define BODY(instruction, rest) "8:" instruction "; 9:" rest "; ret"
#define NOTE_CODE(caller) ".pushsection .data; .dc.a " caller ", 8b, 9b; .popsection\n"
#define AS_FIRST(name, instruction, rest) \
    FUNCTION(name, BODY(instruction, rest)) \
    FUNCTION("calls_" name, "call " name "; ret") NOTE_CODE("calls_" name)
#define AS_NEXT(name, instruction, rest) \
    FUNCTION(name, "nop; ret") \
    FUNCTION("calls_" name, "call " name ";" BODY(instruction, rest)) NOTE_CODE("calls_" name)
#define ASSEMBLE(name, need, instruction, rest) \
    AS_FIRST("first_" #name, instruction, rest) AS_FIRST("twin_first_" #name, instruction, rest) \
    AS_NEXT("after_" #name, instruction, rest) AS_NEXT("twin_after_" #name, instruction, rest)

__asm__(".pushsection .data; .balign 32\n"
        "constant: .long 0x44332211, 0x88776655, 3, 4, 5, 6, 7, 8\n"
        "stored: .quad 0\n"
        "counter: .quad 0\n"
        "to_return_address: .dc.a return_address\n"
        "to_invert: .dc.a invert\n"
        "codes: .popsection\n"
        ".pushsection .bss; .balign 4096; forbidden: .skip 4096; .popsection\n"
        ".pushsection .text.kinds, \"ax\"\n"
        FUNCTION("return_address", "mov (" R(sp) "), " R(ax) "; ret")
        FUNCTION("invert", "not %eax; ret")
        KINDS(ASSEMBLE)
        FUNCTION("run_from",
                 LOAD_ARGUMENTS "\n"
                 ".irp name, " SAVED "; push %\\name" PUSHED ".cfi_rel_offset %\\name, 0; .endr\n"
                 "push " R(ax) PUSHED "push " R(dx) PUSHED
                 "push (" R(ax) ")" PUSHED "popf" POPPED
                 ".set .Lat, 2\n"
                 ".irp name, " ALL_BUT_AX "\n"
                 "mov .Lat * " WORD "(" R(ax) "), %\\name; .set .Lat, .Lat + 1; .endr\n"
                 "mov " WORD "(" R(ax) "), " R(ax) "\n"
                 "call *(" R(sp) ")\n"
                 "xchg " WORD "(" R(sp) "), " R(ax) "\n"
                 "pushf" PUSHED "pop (" R(ax) ")" POPPED
                 ".set .Lat, 2\n"
                 ".irp name, " ALL_BUT_AX "\n"
                 "mov %\\name, .Lat * " WORD "(" R(ax) "); .set .Lat, .Lat + 1; .endr\n"
                 "pop " R(dx) POPPED "pop " WORD "(" R(ax) ")" POPPED
                 ".irp name, " RESTORED "; pop %\\name" POPPED ".cfi_restore %\\name; .endr\n"
                 "ret")
        ".popsection");
/* clang-format on */

enum need {
    NOTHING,
    LOCK,
    AVX,
    COUNTER,
    ZERO,
    TARGET,
    STRING,
    GETPID,
    TIMER,
    BAD_POINTER,
    BAD_PAGE
};
enum { AX, BX, CX, DX, SI, DI };
enum { ARITHMETIC_FLAGS = 0x8d5, ZERO_FLAG = 0x40, TRAP_FLAG = 0x100, MAX_THREADS = 64 };

struct state {
    uintptr_t flags, registers[REGISTERS];
    unsigned char source[64], target[64];
};

struct code {
    void (*caller)(void);
    uintptr_t instruction, next;
};

#define DESCRIBE(name, need, instruction, rest) {#name, need},
static const struct kind {
    const char *name;
    enum need need;
} kinds[] = {KINDS(DESCRIBE)};
enum { KIND_COUNT = sizeof kinds / sizeof *kinds };
static const char *const places[] = {"first", "after"};

/* By kind, by place, and then the function and its twin. */
extern const struct code codes[KIND_COUNT][2][2];
extern char constant[], forbidden[], return_address[], invert[];
extern volatile unsigned counter;
void run_from(struct state *state, void (*caller)(void));

static _Thread_local const struct code *running;
static _Thread_local volatile int faults;
static _Atomic unsigned counted, alarms;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_barrier_t barrier;
static long rounds;
static struct {
    uintptr_t start, size;
} texts[16];

static int can_run(const struct kind *kind)
{
    return kind->need != AVX || __builtin_cpu_supports("avx");
}

static int note_text(struct dl_phdr_info *object, size_t size, void *count)
{
    for (int i = 0; i < object->dlpi_phnum && *(int *)count < 16; i++) {
        const ElfW(Phdr) *part = &object->dlpi_phdr[i];
        if (part->p_type == PT_LOAD && part->p_flags & PF_X) {
            texts[*(int *)count].start = object->dlpi_addr + part->p_vaddr;
            texts[(*(int *)count)++].size = part->p_memsz;
        }
    }
    return 0;
}

/* A handler that unwinds, or a runtime that looks the address up, must find the program's code. */
static void on_alarm(int number, siginfo_t *info, void *context)
{
    const greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    int is_known = 0;
    for (int i = 0; i < 16; i++)
        is_known |= (uintptr_t)registers[PC] - texts[i].start < texts[i].size;
    if (!is_known || registers[REG_EFL] & TRAP_FLAG)
        errx(1, "a signal came at %p, with flags %#lx", (void *)registers[PC],
             (long)registers[REG_EFL]);
    alarms++;
}

static void on_fault(int number, siginfo_t *info, void *context)
{
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    if (!running || (uintptr_t)registers[PC] != running->instruction || faults++ ||
        registers[REG_EFL] & TRAP_FLAG || (info->si_addr && info->si_addr != forbidden))
        errx(1, "a fault at %p for %p, not at %p", (void *)registers[PC], info->si_addr,
             running ? (void *)running->instruction : NULL);
    if (info->si_addr)
        registers[PC] = running->next;
    else
        registers[SAVED_SI] = (greg_t)constant;
}

static void set_system_call(uintptr_t *registers, int number, int file, void *buffer, int size)
{
    int is_wide = sizeof(void *) == 8;
    registers[AX] = number;
    registers[is_wide ? DI : BX] = file;
    registers[is_wide ? SI : CX] = (uintptr_t)buffer;
    registers[DX] = size;
}

static void prepare(struct state *state, enum need need, unsigned seed, int timer)
{
    uintptr_t *registers = state->registers;
    for (size_t i = 0; i < sizeof *state; i++)
        ((unsigned char *)state)[i] = rand_r(&seed) >> 8;
    state->flags = (state->flags & ARITHMETIC_FLAGS) | (need == ZERO ? ZERO_FLAG : 0);
    registers[CX] = seed % 2 ? registers[CX] : 1; /* so that `loop` goes either way */
    switch (need) {
    case COUNTER:
        registers[BX] = 1;
        counted++;
        break;
    case TARGET:
        registers[SI] = (uintptr_t)return_address;
        registers[DI] = (uintptr_t)invert;
        break;
    case STRING:
        registers[SI] = (uintptr_t)state->source;
        registers[DI] = (uintptr_t)state->target;
        registers[CX] = seed % sizeof state->source;
        break;
    case GETPID:
        registers[AX] = SYS_getpid;
        break;
    case TIMER: /* an alarm restarts the read, and so the thread meets the breakpoint again */
        set_system_call(registers, SYS_read, timer, state->target, 8);
        timerfd_settime(timer, 0, &(struct itimerspec){.it_value = {0, 700000}}, NULL);
        break;
    case BAD_POINTER:
        registers[SI] = 0;
        break;
    default:
        break;
    }
}

static void compare(int kind, int place, unsigned seed, int timer)
{
    const char *name = kinds[kind].name;
    enum need need = kinds[kind].need;
    struct state state, results[2];
    if (need == LOCK)
        pthread_mutex_lock(&lock);
    for (int twin = 0; twin < 2; twin++) {
        prepare(&state, need, seed, timer);
        running = &codes[kind][place][twin], faults = 0;
        run_from(&state, running->caller);
        results[twin] = state;
        if (faults != (need == BAD_POINTER || need == BAD_PAGE))
            errx(1, "%s_%s faulted %d times", places[place], name, faults);
    }
    if (need == LOCK)
        pthread_mutex_unlock(&lock);
    const uintptr_t *got = (uintptr_t *)&results[0], *wanted = (uintptr_t *)&results[1];
    for (size_t i = 0; i < sizeof state / sizeof *got; i++)
        if (got[i] != wanted[i])
            errx(1, "%s_%s left %#lx in word %zu of the state, not %#lx", places[place], name,
                 (long)got[i], i, (long)wanted[i]);
}

static void mask_alarms(int how)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGALRM);
    pthread_sigmask(how, &set, NULL);
}

static void *worker(void *number)
{
    unsigned seed = (uintptr_t)number;
    int timer = timerfd_create(CLOCK_MONOTONIC, 0);
    mask_alarms(SIG_UNBLOCK);
    for (int kind = 0; kind < KIND_COUNT; kind++)
        for (int place = 0; place < 2 && can_run(&kinds[kind]); place++) {
            pthread_barrier_wait(&barrier); /* so that all are at one breakpoint together */
            for (long round = 0; round < rounds; round++)
                compare(kind, place, rand_r(&seed), timer);
        }
    return NULL;
}

static void list(void)
{
    for (int kind = 0; kind < KIND_COUNT; kind++)
        for (int place = 0; place < 2 && can_run(&kinds[kind]); place++)
            printf("%s_%s\n", places[place], kinds[kind].name);
}

int main(int count, char **arguments)
{
    if (count == 2 && !strcmp(arguments[1], "list"))
        return list(), 0;
    long threads = count == 3 ? atol(arguments[1]) : 0;
    if (threads < 1 || threads > MAX_THREADS)
        errx(2, "usage: instructions THREADS ROUNDS | list");
    rounds = atol(arguments[2]);

    dl_iterate_phdr(note_text, &(int){0});
    mprotect(forbidden, 4096, PROT_NONE);
    int flags = SA_SIGINFO | SA_RESTART;
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = flags}, NULL);
    sigaction(SIGALRM, &(struct sigaction){.sa_sigaction = on_alarm, .sa_flags = flags}, NULL);
    mask_alarms(SIG_BLOCK);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 500}, {0, 500}}, NULL);

    pthread_t workers[MAX_THREADS];
    pthread_barrier_init(&barrier, NULL, threads);
    for (long i = 0; i < threads; i++)
        if (pthread_create(&workers[i], NULL, worker, (void *)(i + 1)))
            errx(2, "no thread");
    for (long i = 0; i < threads; i++)
        pthread_join(workers[i], NULL);
    if (counter != counted || alarms == 0)
        errx(1, "%u additions of %u, among %u alarms", counter, counted, alarms);
    printf("%ld calls of each\n", threads * rounds);
}
