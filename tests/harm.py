"""Does things to a program that checks itself, for the tests and for `make stress`."""

import contextlib
import itertools
import os
import pathlib
import random
import select
import signal
import subprocess
import tempfile
import time

import support

TRACER = "stride-tracer"
GONE = FileNotFoundError, ProcessLookupError


def status_of(pid, key):
    lines = pathlib.Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(line.split()[1] for line in lines if line.startswith(key + ":"))


def statuses_of_threads(pid, key):
    values = []
    for thread in os.listdir(f"/proc/{pid}/task"):
        with contextlib.suppress(*GONE):
            values.append(status_of(f"{pid}/task/{thread}", key))
    return values


def tracer_of(pid):
    """Never 0, which as the target of a signal is our whole process group."""
    tracer = int(status_of(pid, "TracerPid"))
    assert tracer, f"{pid} is not traced"
    return tracer


def is_alive(pid):
    with contextlib.suppress(*GONE):
        return status_of(pid, "State") not in "ZX"
    return False


def helpers_of(pid):
    return support.family(pid)[1:]


def named(ancestor, name):
    """Its living descendants of that name."""
    found = []
    for pid in helpers_of(ancestor):
        with contextlib.suppress(*GONE):
            if status_of(pid, "Name") == name and is_alive(pid):
                found.append(pid)
    return found


def signal_all(pids, number):
    for pid in pids:
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, number)


def eventually(condition, seconds=20):
    end = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < end, "it did not happen in time"
        time.sleep(0.01)


def line_from(process, seconds=30):
    """The next line of a program that prints one line at a time, when it is asked."""
    assert select.select([process.stdout], [], [], seconds)[0], "the program did not answer"
    return process.stdout.readline()


def changed_code(pid):
    """Each byte of code that differs from its file."""
    changes = []
    with open(f"/proc/{pid}/mem", "rb", buffering=0) as memory:
        for line in pathlib.Path(f"/proc/{pid}/maps").read_text().splitlines():
            span, modes, offset, _, _, *path = line.split()
            if "x" in modes and len(path) == 1 and path[0].startswith("/"):  # not "(deleted)"
                start, end = (int(edge, 16) for edge in span.split("-"))
                with open(path[0], "rb") as file:
                    was = os.pread(file.fileno(), end - start, int(offset, 16))
                now = os.pread(memory.fileno(), len(was), start)
                changes += [
                    f"{path[0]}+{int(offset, 16) + at:#x} is {now[at]:#x}"
                    for at in range(len(was) * (now != was))
                    if now[at] != was[at]
                ]
    return changes


def code_of(pid):
    """The bytes of each executable mapping, for code that no file holds any more."""
    code = {}
    with open(f"/proc/{pid}/mem", "rb", buffering=0) as memory:
        for line in pathlib.Path(f"/proc/{pid}/maps").read_text().splitlines():
            span, modes, *_ = line.split()
            if modes.startswith("r-x") and not line.endswith("[vsyscall]"):
                start, end = (int(edge, 16) for edge in span.split("-"))
                code[span] = os.pread(memory.fileno(), end - start, start)
    return code


def assert_left_in_peace(pid):
    eventually(lambda: set(statuses_of_threads(pid, "TracerPid")) == {"0"})
    time.sleep(0.02)
    assert status_of(pid, "State") in "RSD", "it is not running"
    assert not set(statuses_of_threads(pid, "State")) & set("tT"), "a thread is stopped"
    assert not changed_code(pid), changed_code(pid)


@contextlib.contextmanager
def sensitive(*arguments, path=None):
    """Yields the program's id, and afterwards asserts that it noticed nothing."""
    command = [path or support.program("sensitive.c", "-O1"), *arguments]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            assert process.stdout.readline() == "ready\n"
            yield process.pid
            output = process.communicate("", timeout=20)[0]
            assert (output, process.returncode) == ("harms 0\n", 0), (output, process.returncode)
        finally:
            support.end_family(process)


def attach_and_end_at_random(attach, pid, turns, folder):
    """In turn, the driver ends by itself, is interrupted, and is killed."""
    draw = random.Random(1)
    command = [*attach, "-q", "-n", "1", "--no-locals", "-d", "100ms", "-f", "work", str(pid)]
    for turn in range(turns):
        end = (0, signal.SIGINT, signal.SIGKILL)[turn % 3]
        with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as driver:
            try:
                eventually(lambda: status_of(pid, "TracerPid") != "0" or driver.poll() is not None)
                time.sleep(draw.random() * 0.12)
                driver.send_signal(end)
                assert driver.wait(20) in (0, -signal.SIGKILL)
            finally:
                support.end_family(driver)
        assert_left_in_peace(pid)


def kill_at_random(attach, pid, kills, folder, options=("-f", "work"), meanwhile=None, seed=1):
    """Attaches and sends SIGKILL, that many times: to the driver as it starts, records or leaves,
    or to a GDB, with and without --label. `meanwhile` gives a context for each attach."""
    draw = random.Random(seed)
    ways = kill_driver, kill_gdb, kill_starting_driver, kill_gdb, kill_leaving_driver
    for turn in itertools.count():
        if kills <= 0:
            return
        way, label = ways[turn % len(ways)], [
            "--label",
            "1" if "--scope=filter" in options else "$arg1 & 1",
        ] * (turn % 2)
        command = [*attach, "-q", "-n", "1", "--no-locals", "--scope", "breakpoint", "-d", "60"]
        command += [*options, *label, str(pid)]
        try:
            with meanwhile() if meanwhile else contextlib.nullcontext():
                kills -= attach_and_kill(command, pid, folder, way, draw)
            assert_left_in_peace(pid)
        except (AssertionError, OSError, subprocess.TimeoutExpired) as error:
            raise AssertionError(f"turn {turn}, {way.__name__} {label}: {error}") from error


def attach_and_kill(command, pid, folder, way, draw):
    """Returns whether there was anything to kill. None of our processes may outlive the driver."""
    with tempfile.TemporaryFile("w+") as errors:
        with subprocess.Popen(command, cwd=folder, stderr=errors) as driver:
            helpers = []
            try:
                if way is not kill_starting_driver:
                    eventually(
                        lambda: status_of(pid, "TracerPid") != "0" or driver.poll() is not None
                    )
                time.sleep(draw.random() * 0.25)
                statuses = way(driver, helpers, draw) if driver.poll() is None else ()
                status = driver.wait(30)
                errors.seek(0)
                assert status in statuses, f"status {status}: {errors.read()}"
                eventually(lambda: not any(map(is_alive, helpers)))
            finally:
                support.end_family(driver)
                signal_all(filter(is_alive, helpers), signal.SIGKILL)
    return status == -signal.SIGKILL or (way is kill_gdb and bool(helpers))


# Each way notes the helpers that must end, and returns the statuses that the driver may have.
def kill_driver(driver, helpers, draw):
    helpers += helpers_of(driver.pid)
    driver.kill()
    return [-signal.SIGKILL]


def kill_starting_driver(driver, helpers, draw):
    return kill_driver(driver, helpers, draw)


def kill_leaving_driver(driver, helpers, draw):
    helpers += helpers_of(driver.pid)
    driver.send_signal(signal.SIGINT)
    time.sleep(draw.random() * 0.003)
    driver.kill()
    return [0, -signal.SIGKILL]


def kill_gdb(driver, helpers, draw):
    if gdbs := named(driver.pid, "gdb"):
        helpers += helpers_of(driver.pid)
        signal_all([draw.choice(gdbs)], signal.SIGKILL)
        time.sleep(draw.random() * 0.1)
    driver.send_signal(signal.SIGINT)
    return [0]
