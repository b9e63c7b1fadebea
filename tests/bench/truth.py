"""Whether the numbers are true. Each group yields rows of (measure, result, target, met)."""

import json
import os
import statistics

import support
from costs import ROUNDS, RUN, succeed
from support import RELEASE, program

ALL_CASES = "sleep blips socket fsync periodic hot once tail threads"
CASES = os.environ.get("CASES", ALL_CASES).split()
SAMPLES = int(os.environ.get("SAMPLES", 2000))


def share_printed(output):
    rows = [json.loads(line) for line in output.splitlines()]
    a, b = (sum(row[phase] for row in rows) for phase in ("phase_a", "phase_b"))
    return b / (a + b)


def weight_in(report, phase):
    """At -O2 a tail call can take a phase off the stack, but not the line that called it."""
    source = (support.TESTS / "programs/shares.c").read_text().splitlines()
    line = 1 + [text.strip() for text in source].index(f"{phase}();")
    return sum(
        sample["weight"]
        for sample in report["samples"]
        if any(
            frame["function"] == phase or (frame["function"], frame["line"]) == ("scoped", line)
            for frame in sample["frames"]
        )
    )


def one_share(case, level):
    # At the schedule's first interval of 2.5 ms, SAMPLES / 400 seconds in scope are enough.
    command = [program("shares.c", level), case]
    repeats = 500 if case == "once" else 1
    alone = "".join(support.run([*command, "4"]).stdout for _ in range(repeats))
    loop = str(SAMPLES * 3 // 2) if case == "once" else "auto"
    options = "-n", str(SAMPLES), "--loop", loop, "-f", "scoped"
    sampled = succeed([*RUN, *options, "--", *command, str(SAMPLES / 250)], timeout=1800)
    report = support.json_report(RELEASE)
    # This leaves out scoped()'s readings of the clock; the printed truth has one in each phase.
    in_a, in_b = weight_in(report, "phase_a"), weight_in(report, "phase_b")
    share = in_b / (in_a + in_b)
    truth = share_printed(sampled if case == "fsync" else alone)
    text = (
        f"{share:.1%} against {truth:.1%} (n = {report['n']}, {report['scope']['method']}; "
        f"the sampled run printed {share_printed(sampled):.1%})"
    )
    return text, 100 * abs(share - truth)


def shares():
    errors = []
    for case in CASES:
        for level in "-O0", "-O2":
            text, error = one_share(case, level)
            errors.append(error)
            yield f"share of phase_b, {case} {level}", text, "within 4 points", error < 4
    mean = statistics.mean(errors)
    yield "mean error of those", f"{mean:.2f} points", "under 1.5", mean < 1.5
    yield "worst error of those", f"{max(errors):.2f} points", "under 4", max(errors) < 4


def call_times():
    def excess(ms, calls):
        # No pauses: they count in the program's figure, and not in ours.
        options = "--scope", "breakpoint", "--interval", "1000s", "-f", "work"
        inside = float(succeed([*RUN, *options, program("timed.c", "-O2"), str(ms), str(calls)]))
        return 1e6 * (support.json_report(RELEASE)["scope"]["call_seconds"]["mean"] - inside)

    for ms, calls in (0.1, 1000), (1, 300), (10, 50):
        errors = sorted(excess(ms, calls) for _ in range(ROUNDS))
        error = statistics.median(errors)
        yield (
            f"measured time of a {ms} ms call, against the program's own",
            f"{error:+.1f} µs in the mean (from run to run, {errors[0]:+.1f} to {errors[-1]:+.1f})",
            "within 20 µs",
            abs(error) <= 20,
        )


def ranges():
    for case in (case for case in CASES if case != "threads"):  # the simulation has one thread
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
