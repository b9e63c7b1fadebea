"""`--engine gdb` puts a local program under GDB, through gdbserver."""

import subprocess

import harm
from harness import Case, samples_in, variables
from support import calls_by_label, program, seen

ENGINE = "--engine", "gdb"


class EngineGdb(Case):
    can_share_cpus = True

    def test_calls_are_timed_and_locals_are_read(self):
        options = "-n", "5", "--interval=15ms", "-f", "load_texture"
        report = self.record(*ENGINE, *options, program("game.c", "-O0"), "1")
        scope = report["scope"]
        self.assertEqual(self.last.stdout, "score 5\n")
        self.assertEqual((scope["method"], scope["calls"]), ("breakpoint", 6))
        self.assertBetween(scope["call_seconds"]["median"], 0.02, 0.2)
        self.assertEqual(seen(report, "load_texture"), report["n"])
        for sample in samples_in(report, "frame"):
            self.assertRegex(variables(sample, "frame")["number"], "9$")

    def test_loop(self):
        options = "--loop", "3", "-n", "5", "--no-locals", "-f", "work"
        report = self.record(*ENGINE, *options, program("mirror.c", "-O0"), "work", "50")
        self.assertEqual([run["exit_code"] for run in report["runs"]], [0] * 3)
        self.assertEqual((report["scope"]["calls"], seen(report, "work")), (3, max(report["n"], 1)))

    def test_the_program_has_its_own_input_and_output(self):
        command = program("mirror.c", "-O0"), "describe", "two words", "$HOME"
        options = "-n", "1", "--no-locals", "-f", "work"
        self.record(*ENGINE, *options, *command, input="first\nsecond\n")
        self.assertIn("input first\ninput second\n", self.last.stdout)
        self.assertEqual(self.last.stdout, self.tool(*command, input="first\nsecond\n").stdout)

    def test_the_exit_status_is_the_programs(self):
        command = *ENGINE, "-n", "1", "--no-locals", "-f", "work", program("mirror.c", "-O0")
        self.assertEqual(self.record(*command, "exit", "3", status=3)["runs"][0]["exit_code"], 3)
        self.assertEqual(self.record(*command, "crash", status=139)["runs"][0]["signal"], 11)

    def attach_by(self, engine, tracer):
        pipes = dict(stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)
        process = self.own(program("steady.c", "-O0"), **pipes)
        self.assertEqual(harm.line_from(process), "ready\n")
        options = "--scope", "breakpoint", "-n", "5", "--no-locals", "-d", "60", "-f", "work"
        driver = self.begin("--engine", engine, *options, process.pid)
        self.assertEqual(harm.status_of(harm.tracer_of(process.pid), "Name"), tracer)
        for _ in range(20):  # a call lies between any two answers
            process.stdin.write("\n")
            harm.line_from(process)
        ours = harm.helpers_of(driver.pid)
        driver.terminate()
        errors = driver.communicate(timeout=30)[1]
        self.assertEqual(driver.returncode, 0, errors)
        self.assertGreaterEqual(self.report()["scope"]["calls"], 18)
        harm.assert_left_in_peace(process.pid)
        harm.eventually(lambda: not any(map(harm.is_alive, ours)))
        process.communicate("", timeout=30)
        self.assertEqual(process.returncode, 0)

    def test_attach_leaves_the_program_in_peace(self):
        self.attach_by("gdb", "gdbserver")

    def test_the_other_choices_take_our_own_tracer(self):
        for engine in "native", "auto":
            self.attach_by(engine, harm.TRACER)

    def test_labels_among_threads(self):
        options = "-n", "2", "--loop=auto", "--interval=10ms", "--no-locals", "--label", "x"
        options += "-f", "work"
        report = self.record(*ENGINE, *options, program("pool.c", "-O0"), "1", "3")
        self.assertEqual(set(calls_by_label(report)), set("012"))
        for sample in samples_in(report, "work"):
            self.assertEqual(sample["thread"], f'pool-{sample["label"]}')

    def test_what_it_cannot_do_is_refused(self):
        for options in ["--children"], ["--loop-call", "2"]:
            command = *ENGINE, *options, "-f", "work", program("mirror.c", "-O0"), "trap"
            result = self.midstride("run", *command, status=125)
            self.assertSays(result.stderr, options[0], "--engine")
            self.assertEqual(result.stdout, "")
        result = self.midstride("run", "--engine", "steam", "true", status=125)
        self.assertSays(result.stderr, "--engine", "native")
