"""Following waits to their causes. Rows are as in costs.py."""

import json
import statistics
import xml.etree.ElementTree

import support
from costs import RUN, succeed
from support import RELEASE, blamed, program

THREADS = "mutex", "rwlock", "chain", "join", "queue", "semaphore"
PROCESSES = "child", "socket", "pipe", "tcp", "flock", "fcntl"
SECONDS = "10"


def record(command, *options):
    """What the program says of itself, and the report."""
    words = [*RUN, "--samples", "1000", "-f", "handle", *options, "--", *command]
    return json.loads(succeed(words)), support.json_report(RELEASE)


def stopped_seconds():
    bins = xml.etree.ElementTree.parse("midstride.xml").find("pauses")
    return sum(float(one.get("total")) for one in bins)


def blockers():
    plain, in_cc = program("blocked.c", "-O2"), program("blocked.cc", "-O2", "-DCPLUSPLUS")
    succeed(["rustc", "-g", "-O", support.TESTS / "programs/blocked.rs"])
    cases = [("blocked.c", plain, case) for case in THREADS + PROCESSES]
    cases += [("blocked.cc", in_cc, case) for case in ("future", "shared_mutex", "condition")]
    cases += [("blocked.rs", "./blocked", case) for case in ("mutex", "channel")]
    for source, binary, case in cases:
        options = ["--children"] if case in PROCESSES else []
        truth, report = record([binary, case, SECONDS], *options)
        share, wrong = blamed(report, "rebuild"), blamed(report, "noise")
        result = f"{share:.1%} for a true {truth['rebuild']:.1%}; {wrong:.1%}"
        is_met = abs(share - truth["rebuild"]) <= 0.05 and not wrong
        title = f"{source} {case}: rebuild blamed; noise blamed"
        yield title, result, "within 5 points; 0", is_met


def blocked_calls():
    """With the default number of samples."""
    for case in THREADS + PROCESSES:
        command = [program("blocked.c", "-O2"), case]
        sampling = [*RUN, *["--children"] * (case in PROCESSES), "-f", "handle", "--"]

        def call_ms(*words):
            return json.loads(succeed(words))["call_ms"]

        pairs = [(call_ms(*sampling, *command, "3"), call_ms(*command, "1")) for _ in range(3)]
        ratio = statistics.median(sampled / alone for sampled, alone in pairs)
        yield f"blocked.c {case}: time of a call", f"{ratio:.3f}x", "at most 1.05x", ratio <= 1.05


def starved():
    truth, report = record([program("blocked.c", "-O2"), "starved", SECONDS])
    ready = report["scope"]["time"]["ready"]
    result = f"{ready:.1%} for a true {truth['starved']:.1%}"
    is_met = abs(ready - truth["starved"]) <= 0.05
    yield "blocked.c starved: ready without a CPU", result, "within 5 points", is_met


def idle_threads():
    def stopped(case, idle):
        record([program("blocked.c", "-O2"), case, SECONDS, idle])
        return stopped_seconds()

    for case in "mutex", "queue":
        ratio = statistics.median(stopped(case, "200") / stopped(case, "0") for _ in range(3))
        title = f"blocked.c {case}: time stopped with 200 idle threads, over that without"
        yield title, f"{ratio:.2f}x", "at most 1.5x", ratio <= 1.5
