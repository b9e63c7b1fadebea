"""Whether the numbers are true. Each group yields rows of (measure, result, target, met)."""

import json
import os
import statistics

import support
from support import RELEASE, program

CASES = os.environ.get("CASES", "sleep blips socket fsync periodic hot once tail").split()
SAMPLES = int(os.environ.get("SAMPLES", 1000))


def share_printed(output):
    rows = [json.loads(line) for line in output.splitlines()]
    a, b = (sum(row[phase] for row in rows) for phase in ("phase_a", "phase_b"))
    return b / (a + b)


def weight_in(report, phase, line):
    """At -O2 a tail call can take a phase off the stack, but not the line that called it."""
    return sum(
        sample["weight"]
        for sample in report["samples"]
        if any(
            frame["function"] == phase or (frame["function"], frame["line"]) == ("scoped", line)
            for frame in sample["frames"]
        )
    )


def one_share(case, level):
    command = [program("shares.c", level), case, str(SAMPLES / 100)]
    repeats = 1000 if case == "once" else 1
    alone = "".join(support.run(command).stdout for _ in range(repeats))
    loop = ["--loop", str(SAMPLES * 4)] if case == "once" else ["--loop", "auto"]
    sampled = support.run(
        [
            RELEASE,
            "run",
            "--gdb",
            support.GDB,
            "-q",
            "-n",
            str(SAMPLES),
            *loop,
            "-f",
            "scoped",
            "--",
            *command,
        ],
        timeout=1800,
    )
    report = support.json_report(RELEASE)
    # Like the printed truth, this leaves out the time that scoped() spends reading the clock.
    in_a, in_b = weight_in(report, "phase_a", 117), weight_in(report, "phase_b", 120)
    share = in_b / (in_a + in_b)
    truth = share_printed(sampled.stdout if case == "fsync" else alone)
    text = f"{share:.1%} against {truth:.1%} (n = {report['n']}, {report['scope']['method']})"
    return text, 100 * abs(share - truth)


def shares():
    errors = []
    for case in CASES:
        for level in "-O0", "-O2":
            text, error = one_share(case, level)
            errors.append(error)
            yield f"share of phase_b, {case} {level}", text, "within 5 points", error <= 5
    mean = statistics.mean(errors)
    yield "mean error of those", f"{mean:.2f} points", "under 2", mean < 2


def ranges():
    for case in CASES:
        held = [
            json.loads(
                support.run(
                    [support.BUILD / "tests/tools/simulate", case, "200", n], timeout=600
                ).stdout
            )["coverage"]
            for n in ("100", "1000")
        ]
        yield (
            f"90% range holds the truth, {case}",
            f"{held[0]:.0%} of 200 profiles at n = 100, {held[1]:.0%} at n = 1,000",
            "85% or more",
            min(held) >= 0.85,
        )
