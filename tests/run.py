"""Runs the unit test programs and the end-to-end tests. Arguments choose tests by name."""

import concurrent.futures
import io
import os
import pathlib
import signal
import sys
import threading
import time
import unittest

import harm
import support

HERE = pathlib.Path(__file__).resolve().parent
LANES = min(len(os.sched_getaffinity(0)) + 1, 8)  # much of a test's time is spent asleep
LONGEST_TEST = 300


class Units(unittest.TestCase):
    can_share_cpus = True


def add_unit_program(source):
    def test(self):
        result = support.run([support.SANITIZED.parent / "tests/unit" / source.stem], 120)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        self.assertRegex(result.stdout + result.stderr, r"PASSED +\] [1-9]")

    setattr(Units, source.stem, test)


def flattened(suite):
    for test in suite:
        yield from flattened(test) if isinstance(test, unittest.TestSuite) else [test]


def can_share_cpus(test):
    method = getattr(test, test.id().rpartition(".")[2], None)
    return any(getattr(owner, "can_share_cpus", False) for owner in (test, method))


def is_apart(test):
    return getattr(test, "is_apart", False)


def give_up(test):
    """For a hang outside the steps that have timeouts of their own."""
    print(f"{test.id()} hangs", flush=True)
    harm.signal_all(harm.helpers_of(os.getpid()), signal.SIGKILL)
    os._exit(1)


def run(test):
    details, began = io.StringIO(), time.monotonic()
    watchdog = threading.Timer(LONGEST_TEST * (3 if is_apart(test) else 1), give_up, [test])
    watchdog.daemon = True
    watchdog.start()
    result = unittest.TextTestRunner(stream=details, warnings=False).run(test)
    watchdog.cancel()
    outcome = "failed" if not result.wasSuccessful() else "skipped" if result.skipped else "passed"
    reasons = "".join(f" ({reason})" for _, reason in result.skipped)
    print(f"{outcome:7} {time.monotonic() - began:5.1f} s  {test.id()}{reasons}", flush=True)
    if outcome == "failed":  # the rest follows at the end, if the run gets there
        for _, trace in result.failures + result.errors:
            print(" " * 16, trace.rstrip().rpartition("\n")[2][:200], flush=True)
    return outcome, details.getvalue() if outcome == "failed" else ""


def run_all(tests, lanes):
    with concurrent.futures.ThreadPoolExecutor(lanes) as pool:
        results = list(pool.map(run, (test for test in tests if can_share_cpus(test))))
    results += [run(test) for test in tests if not can_share_cpus(test)]
    print(*(details for _, details in results), sep="", end="")
    return [outcome for outcome, _ in results]


def main():
    support.reset_signals()
    for source in sorted(HERE.glob("unit/test_*.c")):
        add_unit_program(source)
    loader = unittest.TestLoader()
    loader.testNamePatterns = [f"*{word}*" for word in sys.argv[1:]] or None
    suite = loader.loadTestsFromTestCase(Units)
    suite.addTests(loader.discover(str(HERE / "e2e")))
    tests = [test for test in flattened(suite) if sys.argv[1:] or not is_apart(test)]
    outcomes = run_all(tests, LANES)
    counts = {word: outcomes.count(word) for word in ("passed", "failed", "skipped")}
    print(", ".join(f"{count} {word}" for word, count in counts.items()))
    sys.exit(counts["failed"] > 0 or not counts["passed"])


if __name__ == "__main__":
    main()
