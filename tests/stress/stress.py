"""Counts the harm done by many pauses, many attaches, and a signal at every request."""

import itertools
import os
import pathlib
import subprocess
import sys
import tempfile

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
    for signal in "SIGINT", "SIGKILL":
        with harm.sensitive("churn") as pid:
            for request in itertools.count(1, round(1 / SCALE)):
                if not harm.attach_and_signal_at(RELEASE, pid, signal, request, ".", os.environ):
                    break
    return f"SIGINT and SIGKILL at requests 1 to {request}"


def main():
    parts = [
        part for part in (pauses, cycles, sweep) if part.__name__ in sys.argv or not sys.argv[1:]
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
