"""Counts the harm done by many pauses, many attaches, and our own end at any moment.

Arguments choose parts by name, and SCALE in the environment scales each. The first harm or hang
ends it. Each part runs in two lanes or more at once, which are also each other's load.
"""

import concurrent.futures
import contextlib
import io
import itertools
import math
import os
import pathlib
import subprocess
import sys
import tempfile
import threading
import time
import unittest

sys.path[:0] = [str(pathlib.Path(__file__).resolve().parent.parent / part) for part in ("", "e2e")]

import harm  # noqa: E402
import harness  # noqa: E402
import support  # noqa: E402
import test_breakpoints  # noqa: E402
import test_mapped  # noqa: E402
import test_system_calls  # noqa: E402
import test_tracer  # noqa: E402
from support import RELEASE, program  # noqa: E402

ATTACH = [RELEASE, "attach", "--gdb", support.GDB]
RUN = [RELEASE, "run", "--gdb", support.GDB]
BRIEF = ["-q", "-n", "1", "--no-locals"]
SCALE = float(os.environ.get("SCALE", 1))
NARROW = "-m32", "-fno-pie", "-no-pie"

has_failed = threading.Event()


def scaled(count):
    return math.ceil(count * SCALE)


def in_lanes(jobs, lanes=2):
    """Each job gets a folder, and returns a count. Returns their sum."""

    def run(job):
        if has_failed.is_set():
            return 0
        try:
            with tempfile.TemporaryDirectory(dir=support.BUILD) as folder:
                return job(folder)
        except BaseException:
            has_failed.set()
            raise

    with concurrent.futures.ThreadPoolExecutor(lanes) as pool:
        try:
            return sum(pool.map(run, jobs))
        except BaseException:
            has_failed.set()
            raise


def until(goal, step):
    """Repeats a step, which returns how much it did."""
    count = 0
    while count < scaled(goal) and not has_failed.is_set():
        done = step(scaled(goal) - count)
        assert done > 0, "no progress"
        count += done
    return count


def succeed(command, folder):
    result = support.run(command, cwd=folder)
    assert result.returncode == 0, f"status {result.returncode}: {result.stderr}"
    return result.stdout


def pauses():
    def record(verb, folder, *words):
        output = succeed([*verb, *BRIEF, "--interval", "200us", *words], folder)
        return output, support.json_report(RELEASE, cwd=folder)["pauses"]["count"]

    def attached(goal, mode, *flags):
        def job(folder):
            with harm.sensitive(mode, path=program("sensitive.c", "-O1", *flags)) as pid:
                count = until(goal, lambda _: record(ATTACH, folder, "-d", "5", str(pid))[1])
                harm.assert_left_in_peace(pid)
            return count

        return job

    def started(goal, expected, *command):
        def step(folder):
            output, count = record(RUN, folder, *command)
            assert output == expected, output
            return count

        return lambda folder: until(goal, lambda _: step(folder))

    wide, narrow = (program("instructions.c", "-O1", *flags) for flags in ((), NARROW))
    jobs = [
        attached(400000, "churn"),
        attached(200000, "signals"),
        attached(100000, "churn", "-m32"),
        started(100000, "", program("pool.c", "-O0"), "3", "2"),
        started(100000, "", "--scope=breakpoint", "-f", "work", program("pool.c", "-O0"), "3", "2"),
        started(70000, "1000 calls of each\n", wide, "2", "500"),
        started(30000, "1000 calls of each\n", narrow, "2", "500"),
        started(20, "ok\n", program("timeouts.c", "-O1"), "10"),
    ]
    return f"{in_lanes(jobs)} pauses"


def attach_again_and_again(goal, mode, *options):
    def once(pid, folder):
        succeed([*ATTACH, *BRIEF, *options, str(pid)], folder)
        harm.assert_left_in_peace(pid)
        return 1

    def job(folder):
        with harm.sensitive(mode) as pid:
            return until(goal, lambda _: once(pid, folder))

    return job


def attaches():
    options = "--calls", "1", "-f", "work"
    jobs = [attach_again_and_again(500, mode, *options) for mode in ("churn", "signals")]
    return f"{in_lanes(jobs)} attaches"


def detaches():
    """The program is often amid a long write, which signals that it ignores keep cutting."""

    def job(folder):
        pipes = dict(stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        with subprocess.Popen([program("sandboxed.c"), "0"], **pipes) as process:

            def once(left):
                succeed([*ATTACH, *BRIEF, "-d", f"{20 + left % 40}ms", str(process.pid)], folder)
                return 1

            try:
                count = until(500, once)
                assert process.communicate("", timeout=30)[0] == "ok\n"
            finally:
                support.end_family(process)
        return count

    return f"{in_lanes([job, job])} detaches among ignored signals"


def crowded():
    """With too few CPUs, a thread is often runnable within a call, or in the middle of a clone."""
    options = itertools.cycle([[], ["-f", "work"], ["--interval=1ms"]])

    def job(case, *flags):
        def run(folder):
            pipes = dict(stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
            with subprocess.Popen([program("calls.c", *flags), case, "0"], **pipes) as process:

                def once(left):
                    brief = *BRIEF, *next(options), "-d", f"{10 + left % 80}ms"
                    succeed([*ATTACH, *brief, str(process.pid)], folder)
                    harm.assert_left_in_peace(process.pid)
                    return 1

                try:
                    harm.line_from(process)
                    count = until(200, once)
                    process.communicate("", timeout=30)
                    assert process.returncode == 0, case
                finally:
                    support.end_family(process)
            return count

        return run

    jobs = [job("scm_rights", *flags) for flags in [(), ("-m32",)] * 2] + [job("short_stream")]
    return f"{in_lanes(jobs, len(jobs))} attaches on crowded CPUs"


def kill_in_batches(goal, pid, folder, **options):
    seeds = itertools.count()

    def batch(left):
        count = min(left, 20)
        harm.kill_at_random(ATTACH, pid, count, folder, seed=next(seeds), **options)
        return count

    return until(goal, batch)


def kills():
    def among(mode, goal):
        def job(folder):
            with harm.sensitive(mode) as pid:
                return kill_in_batches(goal, pid, folder)

        return job

    jobs = [
        among("signals", 400),
        among("churn", 300),
        among_forks(200, "--children"),
        among_forks(100),
    ]
    return f"{in_lanes(jobs)} kills of the driver or a GDB, among signals, new threads and forks"


def hot():
    """Breakpoints at the returns of sampled calls, and at entries that come and go."""
    sampled = "--scope=filter", "--slower-than=1ms", "--interval=200us", "-f", "work"

    def killed(mode):
        def job(folder):
            with harm.sensitive(mode) as pid:
                return kill_in_batches(100, pid, folder, options=sampled)

        return job

    def attached(mode):
        return attach_again_and_again(50, mode, *sampled, "-d", "0.3")

    def started(*options):
        command = [*RUN, *BRIEF, "-f", "serve", *options, program("hot.c", "-O2"), "1", "4"]
        return lambda folder: until(20, lambda _: "slow_calls" in succeed(command, folder))

    jobs = [job(mode) for job in (killed, attached) for mode in ("churn", "signals")]
    jobs += [started("--slower-than=10ms"), started("--if", "request->id % 2")]
    return f"{in_lanes(jobs)} runs and kills while only some calls are followed"


def waits():
    """Blockers are paused, and wakers followed, in threads that are out of scope."""
    cases = "mutex rwlock chain join queue semaphore child socket pipe tcp flock fcntl".split()

    def started(case):
        def once(folder):
            command = [program("blocked.c", "-O2"), case, "0.5", "20"]
            options = [*BRIEF, "--children", "--interval=500us", "-f", "handle"]
            assert "call_ms" in succeed([*RUN, *options, *command], folder)
            assert not support.blamed(support.json_report(RELEASE, cwd=folder), "noise"), case
            return 1

        return lambda folder: until(10, lambda _: once(folder))

    def killed(case):
        def job(folder):
            command = [program("blocked.c", "-O2"), case, "600", "20"]
            with subprocess.Popen(command, cwd=folder) as process:
                try:
                    options = "--interval=500us", "-f", "handle"
                    count = kill_in_batches(20, process.pid, folder, options=options)
                    # Only a lost wake keeps it in one wait.
                    key = "voluntary_ctxt_switches"
                    waits = int(harm.status_of(process.pid, key))
                    harm.eventually(lambda: int(harm.status_of(process.pid, key)) > waits + 3)
                finally:
                    support.end_family(process)
            return count

        return job

    jobs = [job(case) for job in (started, killed) for case in cases]
    return f"{in_lanes(jobs)} runs and kills while waits are followed"


def among_forks(goal, *options):
    def job(folder):
        pipes = dict(stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)
        with subprocess.Popen([support.program("family.c", "-O2"), "serve"], **pipes) as server:
            try:
                assert harm.line_from(server) == "ready\n"
                count = kill_in_batches(
                    goal,
                    server.pid,
                    folder,
                    options=(*options, "-f", "job"),
                    meanwhile=lambda: serving(server),
                )
                assert server.communicate("", timeout=30)[0] == "done\n"
            finally:
                support.end_family(server)
        return count

    return job


@contextlib.contextmanager
def serving(server):
    """Has the server start one child after another, for as long as the context lasts."""
    is_over = threading.Event()

    def ask():
        for how in itertools.cycle(("fork", "spawn")):
            server.stdin.write(how + "\n")
            assert harm.line_from(server) == "served\n", "the server has died"
            if is_over.is_set():
                return

    with concurrent.futures.ThreadPoolExecutor(1) as pool:
        asking = pool.submit(ask)
        try:
            yield
        finally:
            is_over.set()
        asking.result()
    members = support.family(server.pid)
    assert len(members) == 2, "its worker has died, or a child is left"
    for pid in members:
        harm.assert_left_in_peace(pid)


def ends():
    """The driver also ends by itself, and at SIGINT."""

    def job(folder):
        with harm.sensitive("signals") as pid:
            harm.attach_and_end_at_random(ATTACH, pid, scaled(45), folder)
        return scaled(45)

    return f"{in_lanes([job, job])} ends of each kind in turn, among signals"


def repeat_tests(times, *cases):
    def job_of(test):
        def job(_):
            details = io.StringIO()
            result = unittest.TextTestRunner(stream=details, warnings=False).run(test)
            assert result.wasSuccessful(), details.getvalue()
            return not result.skipped

        return job

    harness.Case.binary = RELEASE
    load = unittest.TestLoader().loadTestsFromTestCase
    return in_lanes([job_of(test) for _ in range(times) for case in cases for test in load(case)])


def instructions():
    case = test_breakpoints.Instructions
    case.rounds, case.seconds = scaled(700), 120 + scaled(600)
    runs = repeat_tests(1, case, test_breakpoints.InstructionsWithoutDebugRegisters)
    return f"{runs} runs with {case.threads * case.rounds} calls at each kind of instruction"


def cases():
    """pool.c, notice.c, altstack.c, mapped.c and by_loader.c, by their tests."""
    chosen = test_tracer.Pool, test_tracer.Notice, test_tracer.AlternateStack, test_tracer.Exec
    chosen += test_mapped.Mapped, test_mapped.MappedAsRoot
    return f"{repeat_tests(scaled(4), *chosen)} runs of the hard cases"


def calls():
    """calls.c, sandboxed.c, repeated.c and traps.c, by their tests."""
    runs = repeat_tests(scaled(5), test_system_calls.Calls, test_system_calls.Sigtrap)
    return f"{runs} runs of the tests of system calls and SIGTRAP"


def main():
    support.reset_signals()
    every = instructions, cases, calls, hot, waits, pauses, attaches, detaches, crowded, kills, ends
    parts = {part.__name__: part for part in every}
    if not set(sys.argv[1:]) <= set(parts):
        sys.exit(f"the parts are: {' '.join(parts)}")
    for name in sys.argv[1:] or parts:
        began = time.monotonic()
        print(f"{parts[name]()}: no harm ({time.monotonic() - began:.0f} s)", flush=True)


if __name__ == "__main__":
    main()
