"""What a debugger does unasked: probes' semaphores, thread-local storage, and socket timeouts."""

import subprocess

import harm
from harness import Case
from support import program, seen


class Semaphores(Case):
    can_share_cpus = True
    region = "--from", "probe:begin", "--to", "probe:end", "-n", "5", "--no-locals"
    label = "--interval=8ms", "--label", "$_probe_arg0"

    def check_four_turns(self, report):
        self.assertEqual(
            {row["name"]: row["calls"] for row in report["labels"]}, dict.fromkeys("0123", 1)
        )
        self.assertGreater(seen(report, "inside"), 0)

    def test_a_guarded_probe_fires(self):
        report = self.record(
            *self.region, *self.label, program("guarded.c", "-O2"), input="turns show"
        )
        self.assertRegex(self.last.stdout, r"^ready\nparent [1-9] [1-9]\n$")
        self.check_four_turns(report)

    def test_they_are_lowered_after_an_attach(self):
        pipes = dict(stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)
        process = self.own(program("guarded.c", "-O2"), **pipes)
        self.assertEqual(harm.line_from(process), "ready\n")
        driver = self.begin(*self.region, *self.label, "-d", "60", process.pid)
        process.stdin.write("turns show\n")
        self.assertRegex(harm.line_from(process), r"^parent [1-9] [1-9]\n$")
        driver.terminate()
        errors = driver.communicate(timeout=30)[1]
        self.assertEqual(driver.returncode, 0, errors)
        self.check_four_turns(self.report())
        harm.assert_left_in_peace(process.pid)
        self.assertEqual(process.communicate("turns show", timeout=30)[0], "parent 0 0\n")

    def test_they_are_lowered_in_a_child_that_is_not_followed(self):
        report = self.record(*self.region, program("guarded.c", "-O2"), input="fork turns show")
        self.assertRegex(self.last.stdout, r"^ready\nchild 0 0\nparent [1-9] [1-9]\n$")
        self.assertEqual(report["scope"]["calls"], 4)


class ThreadLocal(Case):
    can_share_cpus = True

    def check(self, *flags):
        library = program("thread_local.c", *flags, "-DLIBRARY", "-shared", "-fPIC")
        bases = {"of_program": 100, "of_library": 200, "(int) errno": 300}
        report = self.record(
            *(f"--watch={expression}" for expression in bases),
            *("--no-locals", "--interval=15ms", "-f", "work"),
            program("thread_local.c", *flags, library),
        )
        self.assertEqual({sample["thread"] for sample in report["samples"]}, {"local-1", "local-2"})
        for sample in report["samples"]:
            number = int(sample["thread"][-1])
            self.assertEqual(
                sample["watches"], {name: str(base + number) for name, base in bases.items()}
            )

    def test_each_thread_has_its_own_values(self):
        self.check("-O1")

    def test_in_a_32_bit_program(self):
        self.check("-O1", "-m32")


class SocketTimeouts(Case):
    can_share_cpus = True

    def check(self, *flags):
        report = self.record("--interval=2ms", "--no-locals", program("timeouts.c", *flags), "3")
        self.assertEqual(self.last.stdout, "ok\n")
        self.assertGreater(seen(report, "in_recv"), 0)
        self.assertGreater(seen(report, "in_accept"), 0)

    def test_they_end_neither_early_nor_never(self):
        self.check("-O1")

    def test_in_a_32_bit_program(self):
        self.check("-O1", "-m32")
