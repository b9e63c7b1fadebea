"""Counts the harm done by many pauses, many attaches, and our own end at any moment."""

import itertools
import os
import pathlib
import random
import signal
import subprocess
import sys
import tempfile
import threading
import time

sys.path.insert(0, str(pathlib.Path(__file__).resolve().parent.parent))

import harm  # noqa: E402
import support  # noqa: E402
from support import RELEASE  # noqa: E402

ATTACH = [RELEASE, "attach", "--gdb", support.GDB, "-q", "-n", "1", "--no-locals"]
SCALE = float(os.environ.get("SCALE", 1))


def pauses():
    count = 0
    with harm.sensitive("churn") as pid:
        while count < 100000 * SCALE:
            result = support.run([*ATTACH, "--interval", "2ms", "-d", "10", str(pid)])
            assert result.returncode == 0, result.stderr
            count += support.json_report(RELEASE)["pauses"]["count"]
    return f"{count} pauses"


def cycles():
    with harm.sensitive("churn") as pid:
        for _ in range(int(1000 * SCALE)):
            result = support.run([*ATTACH, "--calls", "1", "-f", "work", str(pid)])
            assert result.returncode == 0, result.stderr
            harm.assert_left_in_peace(pid)
    return f"{int(1000 * SCALE)} attaches"


def sweep():
    for name in "SIGINT", "SIGKILL":
        with harm.sensitive("churn") as pid:
            for request in itertools.count(1, round(1 / SCALE)):
                if not harm.attach_and_signal_at(RELEASE, pid, name, request, ".", os.environ):
                    break
    return f"SIGINT and SIGKILL at requests 1 to {request}"


def signals():
    with harm.sensitive("signals") as pid:
        harm.attach_and_end_at_random(ATTACH[:4], pid, int(600 * SCALE), ".")
    return f"{int(600 * SCALE)} ends among signals"


def children():
    """The driver is interrupted or killed at a random moment while children are handed over."""
    draw, turns = random.Random(1), int(200 * SCALE)
    pipes = dict(stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)
    with subprocess.Popen([support.program("family.c", "-O2"), "serve"], **pipes) as server:
        try:
            assert server.stdout.readline() == "ready\n"
            for _ in range(turns):
                serve_while_we_end(server, draw)
            assert server.communicate("", timeout=30)[0] == "done\n"
        finally:
            support.end_family(server)
    return f"{turns} ends among forks"


def serve_while_we_end(server, draw):
    command = [*ATTACH, "--children", "-f", "job", str(server.pid)]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as driver:
        try:
            harm.eventually(lambda: harm.status_of(server.pid, "TracerPid") != "0")
            server.stdin.write("spawn fork spawn\n" if draw.random() < 0.5 else "fork spawn fork\n")
            time.sleep(draw.random() * 0.8)
            driver.send_signal(draw.choice([signal.SIGINT, signal.SIGKILL]))
            assert driver.wait(60) in (0, -signal.SIGKILL)
        finally:
            support.end_family(driver)
    deadline = threading.Timer(60, support.end_family, [server])
    deadline.start()
    answers = [server.stdout.readline() for _ in range(3)]
    deadline.cancel()
    assert answers == ["served\n"] * 3, answers
    for pid in support.family(server.pid):
        harm.assert_left_in_peace(pid)


def main():
    support.reset_signals()
    parts = [
        part
        for part in (pauses, cycles, sweep, signals, children)
        if part.__name__ in sys.argv or not sys.argv[1:]
    ]
    load = subprocess.Popen([sys.executable, "-c", "while True: pass"])
    try:
        with tempfile.TemporaryDirectory(dir=support.BUILD) as folder:
            os.chdir(folder)
            for part in parts:
                print(f"{part()}: no harm", flush=True)
    finally:
        support.end_family(load)


if __name__ == "__main__":
    main()
