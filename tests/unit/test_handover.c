#include <elf.h>
#include <sched.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

#include "linux/handover.h"
#include "unit.h"

enum { RELEASES = 3000 };

static void pin(pid_t pid, int nth, const cpu_set_t *allowed)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    for (int cpu = 0; cpu < CPU_SETSIZE; cpu++)
        if (CPU_ISSET(cpu, allowed) && nth-- == 0)
            CPU_SET(cpu, &one);
    sched_setaffinity(pid, sizeof one, &one);
}

/* It runs a long jump to itself among traps, so that any mixture with the patch crashes it. */
static pid_t start_spinner(void)
{
    unsigned char *page =
        mmap(NULL, 128, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_ptr_not_equal(page, MAP_FAILED);
    memset(page, 0xcc, 128);
    memcpy(page + 64, (unsigned char[]){0xe9, 0xfb, 0xff, 0xff, 0xff}, 5);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        signal(SIGILL, SIG_DFL);
        __asm__ volatile("jmp *%0" : : "r"(page + 64));
    }
    munmap(page, 128);
    return child;
}

static void hold_and_release(bool stays_traced)
{
    cpu_set_t allowed;
    sched_getaffinity(0, sizeof allowed, &allowed);
    pid_t child = start_spinner();
    pin(0, 0, &allowed);
    pin(child, 1, &allowed);
    for (int i = 0; i < RELEASES; i++) {
        struct held_process held = {0};
        int status;
        usleep(i ? 0 : 50000);
        if (!i || !stays_traced)
            assert_int_equal(ptrace(PTRACE_SEIZE, child, NULL, NULL), 0);
        ptrace(PTRACE_INTERRUPT, child, NULL, NULL);
        assert_int_equal(waitpid(child, &status, 0), child);
        assert_int_equal(status >> 16, PTRACE_EVENT_STOP);
        assert_true(handover_hold(&held, child, architecture_for(EM_X86_64, 8)));
        ptrace(stays_traced ? PTRACE_CONT : PTRACE_DETACH, child, NULL, NULL);
        usleep(100);
        handover_release(&held);
    }
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
    sched_setaffinity(0, sizeof allowed, &allowed);
}

TEST(a_running_process_survives_its_release)
{
    hold_and_release(false);
}

TEST(so_does_one_that_cannot_be_stopped)
{
    hold_and_release(true);
}

RUN_TESTS(cmocka_unit_test(a_running_process_survives_its_release),
          cmocka_unit_test(so_does_one_that_cannot_be_stopped))
