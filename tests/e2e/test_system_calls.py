"""System calls give the results that they give without us, and SIGTRAP stays as it was set."""

import signal
import subprocess
import time

import harm
import support
from harness import Case
from support import program, seen

# Nothing repairs these, so a thread that is too busy to follow can lose a race in them.
BEYOND_REPAIR = {"scm_rights", "linger", "linger_sigchld"}
SLOW = {"linger", "linger_sigchld", "timeout", "sigchld"}
MISSING_FROM_THE_KERNEL = 77


class Calls(Case):
    binary = support.RELEASE
    can_share_cpus = True

    def cases(self, *flags):
        calls = program("calls.c", *flags)
        return [
            (calls, case)
            for case in self.tool(calls).stdout.split()
            if case not in ("io_uring", "vmin")
            or support.run([calls, case, "0.001"]).returncode != MISSING_FROM_THE_KERNEL
        ]

    def check(self, cases, options, *arguments):
        for calls, case in cases:
            with self.subTest(case):
                enough = "--no-locals", "--interval", "1ms", "-n", "40", "--loop", "auto"
                report = self.record(*enough, *options, "--", calls, case, *arguments)
                self.assertGreater(seen(report, "work"), 5)

    def test_in_a_quiet_thread(self):
        self.check(self.cases(), [], "0.15")

    def test_within_a_function_in_32_bits(self):
        cases = [case for case in self.cases("-m32") if case[1] not in SLOW]
        self.check(cases, ["-f", "work"], "0.1")

    def test_in_a_busy_thread(self):
        for flags in (), ("-m32",):
            cases = [case for case in self.cases(*flags) if case[1] not in BEYOND_REPAIR | SLOW]
            self.check(cases, [], "0.2", "busy")

    def serve(self, *command):
        process = self.own(*command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.assertEqual(harm.line_from(process), "ready\n")
        return process

    def check_end(self, process):
        harm.assert_left_in_peace(process.pid)
        process.stdin.close()
        self.assertEqual(process.wait(20), 0)

    def test_at_an_attach_and_a_detach(self):
        # Nothing can shield a close that began before the attach from a SIGCHLD.
        for calls, case in (case for case in self.cases() if case[1] != "linger_sigchld"):
            with self.subTest(case):
                process = self.serve(calls, case, "0")
                time.sleep(0.3 * (case in SLOW))
                options = "--no-locals", "-n", "5", "-d"
                # On a loaded machine, the briefest attach can pass without a sample.
                reports = (self.attach(*options, d, process.pid) for d in ("60ms", "0.3", "1"))
                self.assertTrue(any(seen(report, "work") for report in reports))
                self.check_end(process)

    def test_a_detach_during_a_call_that_is_shielded_from_signals(self):
        script = 'echo ready; read go; exec "$0" linger_sigchld 0'
        process = self.serve("sh", "-c", script, program("calls.c"))
        driver = self.begin("--no-locals", "--interval=1ms", "-n", "5", "-d", "60", process.pid)
        print(file=process.stdin, flush=True)
        harm.eventually(lambda: int(harm.status_of(process.pid, "SigBlk"), 16))
        driver.terminate()
        driver.communicate(timeout=30)
        self.assertEqual(driver.returncode, 0)
        self.check_end(process)

    def test_a_thread_that_is_read_without_a_stop_has_its_whole_stack(self):
        for flags in ("-O0",), ("-O2", "-fno-omit-frame-pointer", "-fno-inline"), ("-m32",):
            with self.subTest(flags):
                process = self.serve(program("calls.c", *flags), "timeout", "0")
                report = self.attach(
                    "-d",
                    "200ms",
                    "--interval=4ms",
                    "-f",
                    "repeat",
                    "--scope",
                    "filter",
                    process.pid,
                )
                self.assertGreater(report["n"], 10)
                for sample in report["samples"]:
                    self.assertEqual(support.names(sample)[-1], "main")
                    self.assertIn("long_timeout", support.names(sample))
                    self.assertFalse(sample["truncated"])

    def test_under_a_seccomp_allow_list(self):
        for options, busy in ([], []), (["-f", "work"], []), (["-f", "work"], ["busy"]):
            with self.subTest(options + busy):
                command = "--interval", "1ms", *options, program("sandboxed.c"), 4, *busy
                self.assertGreater(seen(self.record(*command), "work"), 50)
                self.assertEqual(self.last.stdout, "ok\n")

    def test_attaching_under_a_seccomp_allow_list(self):
        process = self.own(
            program("sandboxed.c"), "0", stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        harm.eventually(lambda: harm.status_of(process.pid, "Seccomp") == "2")
        for turn, options in enumerate([[], ["-f", "work"]] * 6):
            brief = "-n", "1", "--no-locals", "-d", f"{20 + 9 * turn}ms"
            self.midstride("attach", *brief, *options, process.pid)
        self.assertEqual(process.communicate(timeout=30)[0], "ok\n")

    def test_no_clone_is_made_under_a_filter_of_the_programs_own(self):
        report = self.record("--loop-call", 3, "-f", "work", program("sandboxed.c"), 1)
        self.assertEqual((self.last.stdout, report["scope"]["calls"]), ("ok\n", 1))
        self.assertWarns(report, "could not be cloned", "seccomp")

    def test_a_repeated_call_finds_files_and_folders_rewound_in_a_container(self):
        for flags in (), ("-m32", "-D_FILE_OFFSET_BITS=64"):
            options = "--loop-call", 4, "-f", "work", program("repeated.c", *flags)
            result = self.tool(program("container.c"), *self.command("run", *options))
            self.assertEqual((result.stdout, self.report()["scope"]["calls"]), ("ok\n", 4))


class Sigtrap(Case):
    can_share_cpus = True
    OPTIONS = "-n", "1", "--no-locals", "--scope", "breakpoint", "-f", "work"
    CALLS = {
        "blocked_alone": 800,
        "all_others_blocked": 600,
        "handled_and_blocked": 601,
        "pending": 201,
        "in_its_handler": 201,
        "ignored": 600,
    }

    def test_under_run(self):
        for flags in ("-O0",), ("-O2", "-m32"), ("-O2", "-static"):
            for case, calls in self.CALLS.items():
                with self.subTest(case, flags=flags):
                    report = self.record(*self.OPTIONS, program("traps.c", *flags), case)
                    self.assertEqual((self.last.stdout, report["scope"]["calls"]), ("ok\n", calls))

    def test_pauses_right_after_a_hit(self):
        for case in ["pending", "handled_and_blocked"] * 4:
            self.record("--interval=100us", *self.OPTIONS, program("traps.c", "-O2", "-m32"), case)
            self.assertEqual(self.last.stdout, "ok\n")

    def test_pauses_in_the_middle_of_a_change(self):
        self.record("--interval=100us", "-n1", "-f", "main", program("traps.c", "-O0"), "changes")
        self.assertEqual(self.last.stdout, "ok\n")

    def test_after_an_attach_and_a_killed_driver(self):
        for case in self.CALLS:
            with self.subTest(case):
                command = program("traps.c", "-O0"), case, "attached"
                process = self.own(
                    *command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
                )
                self.assertEqual(harm.line_from(process), "ready\n")
                driver = self.begin(*self.OPTIONS, process.pid)
                harm.eventually(lambda: harm.changed_code(process.pid))
                print(file=process.stdin, flush=True)
                self.assertEqual(harm.line_from(process), "done\n")
                driver.send_signal(signal.SIGKILL)
                harm.assert_left_in_peace(process.pid)
                self.assertEqual(process.communicate("\n", timeout=20)[0], "ok\n")
