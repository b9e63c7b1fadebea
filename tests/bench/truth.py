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
    return statistics.median(row["phase_b"] / (row["phase_a"] + row["phase_b"]) for row in rows)


def is_in_phase_b(sample):
    """At -O2 a tail call can take phase_b off the stack, but not the line that called it."""
    return any(frame["function"] == "phase_b"
               or (frame["function"] == "scoped" and frame["line"] == 120)
               for frame in sample["frames"])


def one_share(case, level):
    command = [program("shares.c", level), case, str(SAMPLES / 100)]
    repeats = 200 if case == "once" else 1
    alone = "".join(support.run(command).stdout for _ in range(repeats))
    loop = ["--loop", str(SAMPLES * 3)] if case == "once" else ["--loop", "auto"]
    sampled = support.run([RELEASE, "run", "--gdb", support.GDB, "-q", "-n", str(SAMPLES), *loop,
                           "-f", "scoped", "--", *command], timeout=1800)
    report = support.json_report(RELEASE)
    in_b = sum(sample["weight"] for sample in report["samples"] if is_in_phase_b(sample))
    by_name = support.seen(report, "phase_b")
    truth = share_printed(sampled.stdout if case == "fsync" else alone)
    error = 100 * (in_b / report["n"] - truth)
    text = f"{100 * in_b / report['n']:.1f}% against {100 * truth:.1f}%"
    text += f" (n = {report['n']}, {report['scope']['method']}"
    text += ")" if by_name == in_b else f"; by name alone {100 * by_name / report['n']:.1f}%)"
    return text, abs(error)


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
        held = [json.loads(support.run([support.BUILD / "tests/tools/simulate", case, "200", n],
                                       timeout=600).stdout)["coverage"] for n in ("100", "1000")]
        yield (f"90% range holds the truth, {case}",
               f"{held[0]:.0%} of 200 profiles at n = 100, {held[1]:.0%} at n = 1,000",
               "85% or more", min(held) >= 0.85)
