"""Does things to a program that checks itself, for the tests and for `make stress`."""

import contextlib
import os
import pathlib
import random
import select
import signal
import subprocess
import time

import support


def status_of(pid, key):
    lines = pathlib.Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(line.split()[1] for line in lines if line.startswith(key + ":"))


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


def assert_left_in_peace(pid):
    eventually(lambda: status_of(pid, "TracerPid") == "0")
    time.sleep(0.02)
    assert status_of(pid, "State") in "RSD", "it is not running"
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


def attach_and_signal_at(binary, pid, signal_name, request, folder, environment):
    """Has the driver get a signal at its Nth request to GDB. Returns False if it made fewer."""
    faults = pathlib.Path(folder, "faults")
    faults.unlink(missing_ok=True)
    result = support.run(
        [
            binary,
            "attach",
            "-q",
            "--gdb",
            support.TESTS / "programs/faulty_gdb.py",
            "--calls",
            "2",
            "--no-locals",
            "-n",
            "1",
            "-f",
            "work",
            str(pid),
        ],
        cwd=folder,
        env={**environment, "REAL_GDB": support.GDB, "FAULT": f"{signal_name} ^{request}- 1"},
    )
    was_sent = faults.exists()
    assert result.returncode == (-9 if was_sent and signal_name == "SIGKILL" else 0), result.stderr
    time.sleep(0.05)
    assert_left_in_peace(pid)
    return was_sent
