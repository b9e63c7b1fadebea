"""Whatever instruction lies under a breakpoint, it takes effect once, and a call counts once."""

import support
from harness import Case
from support import calls_by_label, program


class Instructions(Case):
    can_share_cpus = True
    threads, rounds, seconds = 4, 25, 60

    def check(self, *flags):
        path = program("instructions.c", "-O1", *flags)
        functions = support.run([path, "list"]).stdout.split()
        self.assertGreater(len(functions), 80)
        report = self.record(
            *("--scope", "breakpoint", "-n", "5", "--interval=2ms", "--no-locals"),
            *(word for function in functions for word in ("-f", function)),
            *(path, self.threads, self.rounds),
            timeout=self.seconds,
        )
        calls = self.threads * self.rounds
        self.assertEqual(self.last.stdout, f"{calls} calls of each\n")
        counts = calls_by_label(report)
        wrong = {name: counts.get(name) for name in functions if counts.get(name) != calls}
        self.assertEqual(wrong, {}, f"each was called {calls} times")
        self.assertEqual(report["scope"]["calls"], calls * len(functions))
        self.assertNotIn("unseen", " ".join(report["warnings"]))

    def test_64_bits(self):
        self.check()

    def test_32_bits(self):
        self.check("-m32", "-fno-pie", "-no-pie")


class InstructionsWithoutDebugRegisters(Instructions):
    def setUp(self):
        super().setUp()
        self.environment["MIDSTRIDE_NO_DEBUG_REGISTERS"] = "1"
