"""Programs that check themselves notice nothing."""

import signal
import struct
import subprocess
import time

import harm
import support
from machine import BRIEF, EXACT, PATIENCE, MachineCase
from support import program, seen

OFTEN = "-n", "1", "--no-locals", "--interval=4ms"


class SystemCalls(MachineCase):
    def run_each(self, commands):
        """One shell starts them all, since each recording costs a start of GDB."""
        script = "".join(f"{command} || echo {command} failed\n" for command in commands)
        report = self.record(*OFTEN, "--children", "sh", "-c", script)
        self.assertNotIn("failed", self.last.stdout, self.last.stderr)
        self.assertGreater(report["pauses"]["count"], 10 * len(commands))

    def cases(self, *left_out):
        calls = program("calls.c")
        return [
            f"{calls} {case}" for case in self.tool(calls).stdout.split() if case not in left_out
        ]

    def test_in_a_quiet_thread(self):
        self.run_each([f"{case} 0.4" for case in self.cases()])

    def test_in_a_busy_thread(self):
        beyond_repair = "scm_rights", "linger", "linger_sigchld"
        self.run_each([f"{case} 0.6 busy" for case in self.cases(*beyond_repair)])

    def test_the_first_argument_and_the_other_registers(self):
        restarts = program("restarts_aarch64.c", "-O1")
        self.run_each([f"{restarts} 3", f"{restarts} 6 busy"])

    def test_under_a_seccomp_allow_list(self):
        self.run_each([f'{program("sandboxed.c")} 6', f'{program("sandboxed.c")} 6 busy'])


class Signals(MachineCase):
    can_share_cpus = False  # a driver that is kept waiting would miss calls

    def calls_of_work(self, *command):
        return self.record(*BRIEF, *EXACT, "--children", "-f", "work", *command)["scope"]["calls"]

    def test_every_signal_is_passed_on(self):
        calls = self.calls_of_work(program("notice.c", "-O0"), "every_signal")
        self.assertEqual(calls, len(signal.valid_signals()) - 2)

    def test_threads_that_spawn_exec_and_get_ignored_signals(self):
        notice = program("notice.c", "-O0")
        script = " && ".join(f"{notice} {case}" for case in ("spawns", "exec", "ignored"))
        self.assertGreater(self.calls_of_work("sh", "-c", script), 3)

    def test_sigtrap_stays_as_it_was_set(self):
        calls = {"handled_and_blocked": 601, "pending": 201, "in_its_handler": 201, "ignored": 600}
        script = " && ".join(f'{program("traps.c", "-O0")} {case}' for case in calls)
        counted = self.calls_of_work("sh", "-c", script)
        self.assertEqual(counted, sum(calls.values()), self.last.stderr)
        self.assertEqual(self.last.stdout, "ok\n" * len(calls))


class Attach(MachineCase):
    def test_it_counts_calls_and_leaves_the_program_in_peace(self):
        with harm.sensitive("churn") as pid:
            report = self.attach(*BRIEF, *EXACT, "--calls", 20, "-d", PATIENCE, "-f", "work", pid)
            self.assertEqual((report["scope"]["calls"], seen(report, "work")), (20, report["n"]))
            harm.assert_left_in_peace(pid)

    def test_a_kill_of_the_driver(self):
        with harm.sensitive("signals") as pid:
            for turn in range(4):
                options = *OFTEN, *EXACT, "-d", PATIENCE, "-f", "work"
                driver = self.begin(*options, pid)
                harm.eventually(lambda: harm.changed_code(pid), PATIENCE)
                time.sleep(0.5 + turn / 7)
                helpers = harm.helpers_of(driver.pid)
                driver.kill()
                harm.assert_left_in_peace(pid)
                harm.eventually(lambda: not any(map(harm.is_alive, helpers)), PATIENCE)

    def test_the_slow_calls_of_redis(self):
        client = "redis-cli", "-s", self.folder / "socket"
        server = self.own(
            *("redis-server", "--port", "0", "--unixsocket", client[2], "--save", ""),
            *("--enable-debug-command", "yes"),
            stdout=subprocess.DEVNULL,
        )
        harm.eventually(lambda: support.run([*client, "ping"]).stdout == "PONG\n", PATIENCE)
        options = (
            "-n",
            "5",
            "--slower-than",
            "200ms",
            "--interval=50ms",
            "-d",
            PATIENCE,
            "-f",
            "processCommand",
        )
        driver = self.begin(*options, server.pid)
        for command in ["-r", "200", "incr", "count"], ["-r", "3", "debug", "sleep", "0.4"]:
            self.tool(*client, *command)
        driver.terminate()
        driver.communicate(timeout=PATIENCE)
        report = self.report()
        self.assertGreater(seen(report, "debugCommand"), report["n"] / 2)
        self.assertEqual(self.tool(*client, "get", "count").stdout, "200\n")
        harm.assert_left_in_peace(server.pid)


class Injection(MachineCase):
    def check(self, case, meanwhile):
        command = program("injected_aarch64.c", "-O1"), case
        process = self.own(*command, stdout=subprocess.PIPE, text=True)
        self.assertEqual(harm.line_from(process), "ready\n")
        time.sleep(4)
        driver = self.begin(*BRIEF, *EXACT, "-d", PATIENCE, "-f", "work", process.pid)
        meanwhile(process)
        self.assertEqual(process.communicate(timeout=PATIENCE)[0], "ok\n")
        driver.communicate(timeout=PATIENCE)
        self.assertEqual(self.report()["scope"]["calls"], 3)

    def test_the_scalable_vectors_are_kept(self):
        def end_once_the_breakpoints_are_in(process):
            harm.eventually(lambda: harm.changed_code(process.pid), PATIENCE)
            time.sleep(1)
            process.send_signal(signal.SIGUSR1)

        self.check("vectors", end_once_the_breakpoints_are_in)

    def test_a_sleep_keeps_its_deadline(self):
        self.check("sleep", lambda process: None)


class Foreign(MachineCase):
    def test_a_32_bit_program_runs_on_unsampled(self):
        base, code = 0x10000, struct.pack("<3I", 0xE3A00007, 0xE3A07001, 0xEF000000)  # exit(7)
        size = 52 + 32 + len(code)
        header = struct.pack("<2H5I6H", 2, 40, 1, base + 84, 52, 0, 0x5000000, 52, 32, 1, 0, 0, 0)
        segment = struct.pack("<8I", 1, 0, base, base, size, size, 5, 0x1000)
        (self.folder / "bytes").write_bytes(
            b"\x7fELF\1\1\1".ljust(16, b"\0") + header + segment + code
        )
        self.tool("install", "-m", "755", "bytes", "narrow")
        self.record(*BRIEF, "--children", "sh", "-c", "./narrow; echo $?")
        self.assertEqual(self.last.stdout, "7\n")
        refusal = self.midstride("run", "./narrow", status=125).stderr
        self.assertSays(refusal, "a processor that the tracer does not know")
