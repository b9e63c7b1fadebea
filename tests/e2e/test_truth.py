"""The shares are true: by simulation, and on real programs within 3.3 sigma and 3 points."""

import json

import support
from harness import Case
from support import program, seen


class Simulated(Case):
    can_share_cpus = True

    def test_every_case(self):
        for case in (
            "sleep blips socket fsync periodic hot once tail change-of-phase "
            "rare-slow-calls long-stalls driver-stalls hours costly-phase costly-change"
        ).split():
            with self.subTest(case):
                tool = support.SANITIZED.parent / "tests/tools/simulate"
                profiles = {"hot": "10", "costly-phase": "400"}.get(case, "100")
                result = json.loads(support.run([tool, case, profiles, "100"]).stdout)
                self.assertAlmostEqual(
                    result["estimate"], result["truth"], delta=0.03 if case == "hot" else 0.015
                )
                self.assertGreaterEqual(result["coverage"], 0.8)
                self.assertEqual(result["fewest"], 100)
                self.assertAlmostEqual(result["seconds_ratio"], 1, delta=0.05)


class Real(Case):
    binary = support.RELEASE

    def check(self, case, method, truth=None, scope="auto"):
        report = self.record(
            "-n",
            "800",
            "--loop=auto",
            "--scope",
            scope,
            "--no-locals",
            "-f",
            "scoped",
            program("shares.c", "-O0"),
            case,
            "1",
        )
        runs = [json.loads(line) for line in self.last.stdout.splitlines()]
        in_a, in_b = (sum(run[phase] for run in runs) for phase in ("phase_a", "phase_b"))
        truth = truth or in_b / (in_a + in_b)
        self.assertEqual(report["n"], 800)
        self.assertAlmostEqual(
            seen(report, "phase_b") / report["n"], truth, delta=0.03 + 1.65 / report["n"] ** 0.5
        )
        self.assertEqual((report["scope"]["method"], seen(report, "outside")), (method, 0))
        return report

    def test_a_sleep(self):
        self.assertGreater(
            self.check("sleep", "breakpoint", 0.5, "breakpoint")["pauses"]["count"], 100
        )

    def test_an_fsync_that_delays_the_stop(self):
        self.check("fsync", "breakpoint")

    def test_a_hot_function_moves_to_the_filter(self):
        report = self.check("hot", "filter", 0.74)
        self.assertWarns(report, "called too often")
        self.assertEqual((report["scope"]["followed"], report["scope"]["calls"]), ("sampled", None))

    def test_a_signal_handler_is_not_charged_for_our_delay(self):
        options = "--no-locals", "--interval", "4ms", "-f", "work"
        report = self.record(*options, program("hard.c", "-O0"), "alarms")
        self.assertGreater(seen(report, "burn_among_alarms"), 30)
        self.assertLess(seen(report, "handle"), 0.06 * report["n"] + 2)

    def test_long_pauses_are_warned_of(self):
        options = "--interval", "200us", "--capture", "live", "-f", "load_prices"
        report = self.record(*options, "--calls", "1", program("prices.c", "-O0"), "fixed")
        self.assertWarns(report, "pauses took", "Widen --interval")

    def test_long_pauses_do_not_lengthen_a_call_that_makes_brief_system_calls(self):
        options = "--interval", "200us", "--capture", "live", "--loop", "5", "-f", "work"
        report = self.record(*options, program("mirror.c", "-O0"), "work", "30")
        self.assertLess(report["scope"]["call_seconds"]["median"], 0.12)
