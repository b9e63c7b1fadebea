"""The program runs as it would without us, and the options of `run` do what they say."""

import os
import signal
import socket
import stat
import subprocess

import support
from harness import Case, as_under_nohup_in_a_script, samples_in, shares_cpus
from support import names, program


def mirror():
    return program("mirror.c", "-O0")


class AsWithoutUs(Case):
    can_share_cpus = True

    def test_arguments_environment_descriptors_and_signals(self):
        def inherit_oddly():
            signal.signal(signal.SIGHUP, signal.SIG_IGN)
            signal.signal(signal.SIGCHLD, signal.SIG_IGN)
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR2, signal.SIGTERM])
            os.dup2(1, 7)

        self.environment.update(PYTHONHOME="/nowhere", ODD="a\nb $HOME", LINES="3")
        command = [mirror(), "describe", "", "a b", "*", "$HOME", "'\"\\\n", "-q", "\udcff"]
        options = dict(input="one\ntwo\n", preexec_fn=inherit_oddly, close_fds=False)
        alone = support.run(command, env=self.environment, **options)
        report = self.record("-f", "work", *command, **options)
        self.assertEqual(self.last.stdout, alone.stdout)
        self.assertIn("descriptor 7", alone.stdout)
        self.assertEqual(report["command"][:-1], command[:-1])

    def test_a_closed_stream_stays_closed(self):
        result = self.midstride("run", mirror(), "describe", preexec_fn=lambda: os.close(0))
        self.assertNotIn("descriptor 0", result.stdout)
        self.assertIn("descriptor 1", result.stdout)

    def test_exit_status_and_usage(self):
        (run,) = self.record(mirror(), "exit", "42", status=42)["runs"]
        self.assertEqual((run["exit_code"], run["signal"]), (42, None))
        self.assertBetween(run["user_seconds"] + run["system_seconds"], 0.085, 1)
        self.assertGreater(run["wall_seconds"], 0.085)
        self.assertGreater(min(run["max_rss_kb"], run["minor_faults"], run["context_switches"]), 0)

    def test_a_crash_keeps_its_samples(self):
        report = self.record("-f", "work", mirror(), "crash", status=128 + signal.SIGSEGV)
        self.assertEqual(report["runs"][0]["signal"], signal.SIGSEGV)
        self.assertGreater(report["n"], 0)
        self.assertSays(self.last.stderr, "killed by SIGSEGV")

    def test_a_script_that_execs_the_program(self):
        self.script("start", f"#!/bin/sh\nexec {mirror()} work 60\n")
        report = self.record("--interval=5ms", "-f", "work", "./start")
        self.assertEqual(report["scope"]["calls"], 1)
        self.assertEqual(names(report["samples"][0])[-1], "main")

    def test_its_own_sigtrap_reaches_it(self):
        self.assertEqual(
            self.midstride("run", "-f", "main", mirror(), "trap").stdout, "signals 1\n"
        )

    def test_epoll_wait_times_out_undisturbed(self):
        report = self.record("--interval=5ms", "-f", "main", mirror(), "epoll")
        self.assertEqual((self.last.stdout, report["scope"]["calls"]), ("epoll_wait 0\n", 1))
        share = support.seen(report, "epoll_wait") / report["n"]
        self.assertBetween(share * report["scope"]["seconds"], 0.2, 0.6)

    def await_signals(self, runs, **options):
        words = "run", "-q", "-n", "5", "--loop", runs, "-f", "work", mirror(), "signals"
        process = self.start(
            *words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, **options
        )
        self.assertEqual(process.stdout.readline(), "ready\n")
        return process

    def test_a_signal_reaches_it_once_and_ends_the_loop(self):
        for send, number in (
            (os.kill, signal.SIGTERM),
            (os.killpg, signal.SIGINT),
            (os.kill, signal.SIGHUP),
        ):
            with self.subTest(number.name):
                process = self.await_signals(3)
                send(process.pid, number)
                self.assertEqual(process.communicate(timeout=30)[0], "signals 1\n")
                self.assertEqual((process.returncode, len(self.report()["runs"])), (0, 1))

    def test_under_nohup_in_a_script_its_handlers_get_their_signals_and_only_sigint_ends_us(self):
        process = self.await_signals(3, preexec_fn=as_under_nohup_in_a_script)
        process.send_signal(signal.SIGHUP)
        self.assertEqual(process.stdout.readline(), "signals 1\n")
        self.assertEqual(process.stdout.readline(), "ready\n")
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.communicate(timeout=30)[0], "signals 1\n")
        self.assertEqual(len(self.report()["runs"]), 2)

    def test_on_a_terminal(self):
        terminal = self.terminal("run", "-n", "10", "-f", "work", mirror(), "signals")
        terminal.expect("ready")
        terminal.expect(r"\d+ calls, \d+ of 10 samples, run 1 of 1")
        terminal.type("\x03")
        terminal.expect("signals 1\r\n")
        terminal.expect("WHERE")
        self.assertEqual(terminal.status(), 0)
        self.assertGreater(terminal.all.rindex(b"\x1b[r"), terminal.all.rindex(b"\x1b[1;49r"))

    def test_it_reads_from_the_terminal(self):
        terminal = self.terminal("run", "-q", mirror(), "describe")
        terminal.type("typed\n\x04")
        terminal.expect("descriptor 0 terminal 1")
        terminal.expect("input typed")
        self.assertEqual(terminal.status(), 0)
        self.assertNotIn(b"\x1b", terminal.all)


class Loops(Case):
    @shares_cpus
    def test_a_file_is_rewound_and_prepare_runs_before_each(self):
        (self.folder / "input").write_text("skipped\nline\n")
        with open(self.folder / "input", "rb", buffering=0) as stdin:
            stdin.seek(8)
            report = self.record(
                "--loop",
                "3",
                "--prepare",
                "echo prepared",
                "--interval=10ms",
                "-f",
                "work",
                mirror(),
                "describe",
                stdin=stdin,
            )
        lines = [
            line for line in self.last.stdout.splitlines() if line.startswith(("prep", "input"))
        ]
        self.assertEqual(lines, ["prepared", "input line"] * 3)
        self.assertEqual((len(report["runs"]), report["scope"]["calls"]), (3, 3))
        self.assertEqual({sample["run"] for sample in report["samples"]}, {1, 2, 3})

    def test_auto_gets_enough_of_a_two_millisecond_call(self):
        options = "--loop", "auto", "-n", "20", "--interval=5ms", "-f", "scoped"
        report = self.record(*options, program("shares.c", "-O0"), "once", "1")
        self.assertEqual(report["n"], 20)
        self.assertGreater(len(report["runs"]), 5)
        for sample in report["samples"]:
            self.assertEqual(names(sample)[-2:], ["scoped", "main"])

    @shares_cpus
    def test_a_failing_run_ends_the_loop_unless_told(self):
        report = self.record("--loop", "3", mirror(), "exit", "3", status=3)
        self.assertEqual(len(report["runs"]), 1)
        self.assertWarns(report, "--keep-going")
        report = self.record("--loop", "3", "--keep-going", mirror(), "exit", "3", status=3)
        self.assertWarns(report, "3 of 3 runs failed")

    def test_a_slow_first_run_suggests_prepare(self):
        self.assertWarns(self.record("--loop", "3", "-f", "work", mirror(), "cache"), "--prepare")


class Options(Case):
    def test_samples_depth_and_no_locals(self):
        report = self.record(
            "--loop",
            "auto",
            "-q",
            "-n",
            "7",
            "--max-depth",
            "5",
            "--no-locals",
            "--seed",
            "1",
            "-f",
            "spin",
            program("stall.c", "-O0"),
            "0.3",
            "20",
        )
        self.assertEqual(report["n"], 7)
        self.assertNotIn("WHERE", self.last.stderr)
        self.assertSays(self.last.stderr, "Raise --max-depth")
        for sample in report["samples"]:
            self.assertEqual((len(sample["frames"]), sample["truncated"]), (5, True))
            self.assertEqual([frame["variables"] for frame in sample["frames"]], [[]] * 5)

    def test_a_fixed_interval_keeps_every_sample(self):
        report = self.record("--interval", "3ms", "-f", "main", mirror(), "epoll")
        self.assertBetween(report["interval_seconds"], 0.0027, 0.005)
        asleep = sum(sample["weight"] for sample in samples_in(report, "epoll_wait"))
        self.assertBetween(asleep, 85, 130)  # 300 ms

    def test_duration_ends_the_program(self):
        report = self.record("-d", "300ms", "--loop", "5", "-f", "work", mirror(), "work", "30000")
        self.assertEqual([run["signal"] for run in report["runs"]], [signal.SIGTERM])
        self.assertBetween(report["scope"]["seconds"], 0.02, 0.5)
        self.assertIsNone(report["scope"]["call_seconds"])

    @shares_cpus
    def test_the_output_file(self):
        self.midstride("run", "-o", "%h-%p-100%%.xml", mirror())
        (saved,) = self.folder.iterdir()
        pid = self.report(saved)["samples"][0]["pid"]
        self.assertEqual(saved.name, f"{socket.gethostname()}-{pid}-100%.xml")
        self.assertEqual(stat.S_IMODE(saved.stat().st_mode), 0o600)
        saved.rename(self.folder / "midstride.xml")
        self.midstride("run", mirror())
        self.assertEqual(self.report("midstride.xml.old")["samples"][0]["pid"], pid)
        self.assertIn("</midstride>", self.midstride("run", "-o", "/dev/stdout", mirror()).stdout)

    @shares_cpus
    def test_a_gdb_command_reaches_the_gdb_that_reads_values(self):
        report = self.record(
            "--gdb-command", "set output-radix 16", "-f", "work", mirror(), "exit", "0"
        )
        self.assertIn(
            {"name": "count", "value": "0x3", "argument": True},
            report["samples"][0]["frames"][-1]["variables"],
        )

    @shares_cpus
    def test_interactive_goes_on_into_the_review(self):
        result = self.midstride("run", "-i", mirror(), "exit", "5", input="next\nquit\n", status=5)
        self.assertIn("SAMPLE", result.stdout)
