"""Whether the numbers are true. Each group yields rows of (measure, result, target, met)."""

import json
import os
import statistics
import time

import support
from costs import RUN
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
    # This leaves out scoped()'s readings of the clock; the printed truth has one in each phase.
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


def diff():
    shop = program("shop.c", "-O2", "-lsqlite3")

    def printed(*command):
        return float(support.run(command).stdout.split()[0])

    def compare(before, after):
        return json.loads(support.run([RELEASE, "diff", "--format=json", before, after]).stdout)

    turns, held, held_alone, alarms = 10, 0, 0, 0
    for _ in range(turns):
        alone = printed(shop, "query") / printed(shop, "query", "fixed")
        times = [
            printed(*RUN, "-o", name, "-f", "show_customer", shop, "query", *arguments)
            for name, arguments in (("a", []), ("b", ["fixed"]), ("c", []))
        ]
        fix, same = compare("a", "b"), compare("a", "c")
        held += fix["low"] <= times[0] / times[1] <= fix["high"]
        held_alone += fix["low"] <= alone <= fix["high"]
        alarms += any(row["significant"] for row in [same, *same["lines"], *same["functions"]])
    yield (
        "diff's range holds the speedup that `shop query` prints",
        f"{held} of {turns}; that of a run without us, {held_alone}",
        "9 of 10",
        held >= 9,
    )
    yield "two real runs of it show a change", f"{alarms} of {turns}", "", None


def reach():
    shares = program("shares.c", "-O0")
    truth = share_printed(support.run([shares, "sleep", "3"]).stdout)
    stub = "--sysroot", "/", "--remote", f"| gdbserver --once - {shares} sleep 40"
    options = "--gdb", support.GDB, "-d", "60", "-n", "1000", "-f", "scoped"
    support.run([RELEASE, "attach", *options, *stub, shares], 120)
    report = support.json_report(RELEASE)
    share = support.seen(report, "phase_b") / report["n"]
    result = f"{share:.1%} (n = {report['n']}), true {truth:.1%}"
    yield "the share of a sleep through gdbserver", result, "", None

    def seconds(*options):
        began = time.monotonic()
        support.run([*RUN, *options, "-n", "1", "sh", "-c", "/bin/true; " * 50])
        return time.monotonic() - began

    each = (seconds("--children") - seconds()) / 50
    yield "--children, for each child", f"{each * 1000:.0f} ms", "", None
