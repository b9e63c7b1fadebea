"""`attach`, and that the program comes to no harm, whatever happens to us."""

import os
import resource
import select
import shlex
import signal
import subprocess
import time
import unittest

import harm
import support
from harness import Case, as_under_nohup_in_a_script, samples_in
from support import names, program, seen


class Attach(Case):
    can_share_cpus = True

    def test_a_brief_function_in_a_threaded_program(self):
        with harm.sensitive("churn") as pid:
            report = self.attach("--calls", "20", "-n", "5", "--interval=5ms", "-f", "work", pid)
            harm.assert_left_in_peace(pid)
        self.assertEqual((report["scope"]["calls"], seen(report, "main")), (20, report["n"]))
        self.assertGreater(report["n"], 2)
        self.assertEqual(report["command"][1:], ["churn"])
        self.assertGreater(report["runs"][0]["user_seconds"], 0)

    def test_a_wait_that_began_before_keeps_its_name(self):
        process = self.own("sleep", "60")
        harm.eventually(lambda: harm.status_of(process.pid, "State") == "S")
        report = self.attach("-d", "300ms", process.pid)
        self.assertEqual([row["syscall"] for row in report["waits"]], ["clock_nanosleep"])

    def test_a_process_whose_main_thread_has_exited_is_refused(self):
        process = self.own(program("hard.c", "-O0"), "main-leaves")
        harm.eventually(lambda: harm.status_of(process.pid, "State") == "Z")
        result = self.midstride("attach", process.pid, status=125)
        self.assertSays(result.stderr, "its main thread has exited", "midstride run")
        self.assertIsNone(process.poll())

    def test_several_processes_and_a_function_of_a_library(self):
        with harm.sensitive() as first, harm.sensitive() as second:
            options = "--scope", "breakpoint", "-d", "1s", "-n", "20", "--interval=20ms"
            report = self.attach(*options, "-f", "sigtimedwait", first, second)
        self.assertEqual({sample["pid"] for sample in report["samples"]}, {first, second})
        self.assertEqual(len(report["runs"]), 2)

    def test_it_says_how_many_more_calls_to_trigger(self):
        with harm.sensitive() as pid:
            options = "--scope", "breakpoint", "-n", "15", "--interval=20ms"
            terminal = self.terminal("attach", *options, "-f", "work", pid)
            terminal.expect(r"trigger about \d+ more calls")
            terminal.expect("enough; Ctrl-C ends it|that is enough")
            terminal.type("\x03")
            self.assertEqual((terminal.status(), self.report()["n"]), (0, 15))

    def test_it_gives_no_number_of_calls_once_they_are_not_counted(self):
        process = self.own(program("shares.c", "-O0"), "hot", "60")
        terminal = self.terminal("attach", "-n", "1000", "-f", "scoped", process.pid)
        terminal.expect("the scope is now filter")
        line = terminal.expect(r"midstride: [1-9]\d* of 1000 samples, [^\x1b]*\x1b")
        self.assertSays(line, "trigger more calls")
        terminal.type("\x03")
        self.assertEqual(terminal.status(), 0)

    def test_a_deleted_executable(self):
        self.bring(program("sensitive.c", "-O1"), "old")
        with harm.sensitive(path=self.folder / "old") as pid:
            (self.folder / "old").unlink()
            self.bring("/bin/true", "old")
            report = self.attach("--calls", "10", "--interval=5ms", "-f", "work", pid)
        self.assertGreater(report["n"], 0)
        for sample in report["samples"]:
            self.assertEqual(names(sample)[-2:], ["work", "main"])

    def test_files_that_only_a_container_has(self):
        self.need_mounts()
        inside = self.folder / "inside"
        inside.mkdir()
        library = program("plugin.c", "-O0", "-shared", "-fPIC", "-DNAME=first")
        host = program("values.cc", "-O0")
        script = (
            f"mount -t tmpfs none {inside} && cp {host} {library} {inside} && "
            f"exec {inside}/values" + f" {inside}/plugin" * 200
        )
        process = self.own("unshare", "--mount", "sh", "-c", script)
        harm.eventually(lambda: harm.status_of(process.pid, "Name") == "values")
        report = self.attach("--calls", "2", "--interval=20ms", "-f", "plugin_work", process.pid)
        self.assertEqual(
            names(report["samples"][len(report["samples"]) // 2])[-3:],
            ["first", "plugin_work", "main"],
        )

    def test_a_program_starts_it_on_itself(self):
        self.environment["PATH"] = f"{self.binary.parent}:{self.environment['PATH']}"
        result = support.run(
            [program("self_attach.c", "-O1"), f"--gdb {support.GDB} --calls 3 -f work"],
            cwd=self.folder,
            env=self.environment,
        )
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertSays(result.stdout, "over 3 calls")

    def test_save_every(self):
        with harm.sensitive() as pid:
            driver = self.begin("--save-every", "300ms", "-n", "5", "-f", "work", pid)
            harm.eventually((self.folder / "midstride.xml").exists)
            self.assertWarns(self.report(), "while the recording went on")
            driver.terminate()
            driver.communicate(timeout=30)
        self.assertNotIn("went on", " ".join(self.report()["warnings"]))
        self.assertEqual([path.name for path in self.folder.iterdir()], ["midstride.xml"])

    def test_calls_lets_a_run_finish(self):
        report = self.record("--calls", "5", "-f", "frame", program("game.c", "-O0"), "2")
        self.assertEqual((report["scope"]["calls"], self.last.stdout), (5, "score 5\n"))

    def test_refusals(self):
        def refused(pid, *phrases, **options):
            self.assertSays(self.midstride("attach", pid, status=125, **options).stderr, *phrases)

        zombie = self.own("true")
        harm.eventually(lambda: harm.status_of(zombie.pid, "State") == "Z")
        refused(zombie.pid, "zombie")
        zombie.wait()
        refused(zombie.pid, "no such process", "pgrep")
        refused("redis", "not a process id")
        with harm.sensitive() as pid:
            refused(max(map(int, os.listdir(f"/proc/{pid}/task"))), "it is a thread")
            driver = self.begin("-f", "work", pid)
            refused(pid, "already traced by process", f"({harm.TRACER})")
            driver.terminate()
            driver.communicate(timeout=30)

    @unittest.skipUnless(os.geteuid() == 0, "changing users takes root")
    def test_refusals_for_want_of_privilege(self):
        pid = str(self.own("sleep", "30", user=65534).pid)
        for options, phrase in ("--reuid=1", "another user (65534)"), (
            "--bounding-set=-sys_ptrace",
            "--cap-add",
        ):
            result = support.run(["setpriv", options, support.RELEASE, "attach", pid])
            self.assertEqual(result.returncode, 125)
            self.assertSays(result.stderr, phrase)

    def test_a_refusal_is_explained_by_the_setting_of_yama(self):
        self.need_mounts()
        # Not every kernel has Yama, so a differing group refuses, and a mount shows the setting.
        pid = self.own("sleep", "30", user=65534).pid
        for scope, phrase in (0, "changed its privileges"), (1, "sysctl"), (3, "next boot"):
            script = (
                "mount -t tmpfs none /proc/sys/kernel && mkdir /proc/sys/kernel/yama && "
                f"echo {scope} >/proc/sys/kernel/yama/ptrace_scope && "
                'setpriv --reuid=65534 --regid=1 --clear-groups "$@"'
            )
            command = "sh", "-c", script, "sh", support.RELEASE, "attach", str(pid)
            result = support.run(["unshare", "--mount", *command])
            self.assertEqual(result.returncode, 125)
            self.assertSays(result.stderr, phrase)
            self.assertEqual("Yama" in result.stderr, scope > 0)


class Patient(Case):
    can_share_cpus = True

    def test_by_default_it_takes_ten_seconds_and_more_attaches_again(self):
        process = self.own(
            program("family.c", "-O0"), "serve", stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        process.stdout.readline()
        (worker,) = support.family(process.pid)[1:]
        self.assertBetween(
            self.attach("-n", "5", "-f", "job", worker)["runs"][0]["wall_seconds"], 10, 15
        )
        first = self.attach("-i", "--calls", "3", "-n", "5", "-f", "job", worker, input="more 5\n")
        self.assertEqual(len(first["runs"]), 2)
        self.assertBetween(first["n"], 6, 40)

    def test_a_full_disk_keeps_the_older_profile(self):
        self.need_mounts()
        self.environment["TMPDIR"] = str(self.folder)
        run = shlex.join(self.command("run", "-q", "-o", "small/p.xml", "sleep", "0.1"))
        script = (
            "mkdir small && mount -t tmpfs -o size=8k none small && echo older >small/p.xml; "
            f"cat /dev/zero >small/filler; {run}; echo $?; ls -A small; cat small/p.xml"
        )
        result = self.tool("unshare", "--mount", "sh", "-c", script)
        self.assertEqual(result.stdout.split(), ["125", "filler", "p.xml", "older"])
        self.assertSays(result.stderr, "No space left", "instead")
        self.assertEqual(self.report(*self.folder.glob("midstride-*.xml"))["command"][0], "sleep")


class NoticesNothing(Case):
    can_share_cpus = True
    binary = support.RELEASE

    def test_many_pauses(self):
        with harm.sensitive("churn") as pid:
            report = self.attach("--interval", "2ms", "-n", "50", "--no-locals", "-d", "3", pid)
        self.assertGreater(report["pauses"]["count"], 200)
        self.assertGreater(seen(report, "write_blocks"), 2)

    def test_a_write_that_ends_in_the_middle_of_the_attach(self):
        for pause in 0, 0.001, 0.01, 0.1:
            process = self.own(program("hard.c", "-O0"), "writes", stdout=subprocess.PIPE)
            select.select([process.stdout], [], [], 30)
            driver = self.start("attach", "-q", "-f", "burn", process.pid, stderr=subprocess.PIPE)
            while harm.status_of(process.pid, "TracerPid") == "0":
                self.assertIsNone(driver.poll())
            time.sleep(pause)
            self.assertEqual(process.communicate(timeout=30)[0], bytes(1 << 20) + b"done\n")
            driver.communicate(timeout=30)

    def test_a_32_bit_program(self):
        with harm.sensitive("churn", path=program("sensitive.c", "-O1", "-m32")) as pid:
            report = self.attach("--interval", "2ms", "-n", "50", "--no-locals", "-d", "1.5", pid)
        self.assertGreater(report["pauses"]["count"], 50)
        self.assertGreater(seen(report, "write_blocks"), 2)

    def test_a_signal_that_it_ignores_interrupts_nothing(self):
        ignore = dict(preexec_fn=lambda: signal.signal(signal.SIGUSR1, signal.SIG_IGN))
        process = self.own(
            program("hard.c", "-O0"), "ignores", stdout=subprocess.PIPE, text=True, **ignore
        )
        harm.eventually(lambda: harm.status_of(process.pid, "State") == "S")
        driver = self.begin("-f", "work", process.pid)
        switches = harm.status_of(process.pid, "voluntary_ctxt_switches")
        process.send_signal(signal.SIGUSR1)
        harm.eventually(lambda: harm.status_of(process.pid, "voluntary_ctxt_switches") != switches)
        time.sleep(0.1)
        self.assertIsNone(process.poll())
        process.send_signal(signal.SIGUSR2)
        self.assertEqual(process.communicate(timeout=30)[0], "done\n")
        driver.communicate(timeout=30)

    def test_signals_that_meet_an_attach_or_our_death(self):
        with harm.sensitive("signals") as pid:
            harm.attach_and_end_at_random(self.command("attach"), pid, 9, self.folder)

    def test_a_vfork_interrupts_no_other_thread(self):
        for options in [], ["--children"]:
            self.record("--interval", "1h", *options, program("hard.c", "-O0"), "spawns")
            self.assertEqual(int(self.last.stdout.split()[0]), 0)

    def test_a_stopped_process_stays_stopped(self):
        process = self.own(program("mirror.c", "-O0"), "signals", stdout=subprocess.DEVNULL)
        driver = self.begin("-d", "3", "-f", "work", process.pid)
        for _ in range(2):
            process.send_signal(signal.SIGSTOP)
            time.sleep(0.1)
            for _ in range(10):  # the kernel shows any stop of a traced process as t
                time.sleep(0.01)
                self.assertEqual(harm.status_of(process.pid, "State"), "t")
            process.send_signal(signal.SIGCONT)
            harm.eventually(lambda: harm.status_of(process.pid, "State") != "t")
            self.assertNotEqual(harm.status_of(process.pid, "TracerPid"), "0")
        process.send_signal(signal.SIGSTOP)
        driver.communicate(timeout=30)
        self.assertEqual((driver.returncode, harm.status_of(process.pid, "State")), (0, "T"))
        self.assertWarns(self.attach("-d", "200ms", process.pid), "is stopped, and stays so")
        self.assertEqual(harm.status_of(process.pid, "State"), "T")

    def test_ctrl_z_and_fg(self):
        command = shlex.join(
            self.command("run", "-q", "-f", "main", program("mirror.c", "-O0"), "signals")
        )
        self.command = lambda *_: ["bash", "--norc", "-i"]
        terminal = self.terminal()
        terminal.type(command + "\r")
        terminal.expect("ready")
        terminal.type("\x1a")
        terminal.expect("Stopped")
        (mirror,) = (
            pid
            for pid in support.family(terminal.process.pid)
            if harm.status_of(pid, "Name") == "mirror"
        )
        self.assertEqual(harm.status_of(mirror, "State"), "t")
        terminal.type("fg; exit\r")
        harm.eventually(lambda: harm.status_of(mirror, "State") != "t")
        time.sleep(1)
        terminal.type("\x03")
        terminal.expect("signals 1")
        self.assertEqual(terminal.status(), 0)
        report = support.json_report(self.binary, cwd=self.folder)
        self.assertEqual(report["scope"]["calls"], 1)
        self.assertGreater(report["scope"]["seconds"], 0.7)

    @unittest.skipUnless(os.geteuid() == 0, "giving a file away takes root")
    def test_a_setuid_program_gets_a_warning(self):
        self.bring(program("mirror.c", "-O0"), "privileged")
        os.chown(self.folder / "privileged", 65534, -1)
        os.chmod(self.folder / "privileged", 0o4755)
        self.assertWarns(self.record("./privileged"), "is setuid")


class SurvivesUs(Case):
    can_share_cpus = True
    binary = support.RELEASE

    def test_signals_save_the_samples(self):
        with harm.sensitive() as pid:
            for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
                driver = self.begin("-f", "work", "-d", "600s", "-o", number.name, pid)
                time.sleep(0.4)
                driver.send_signal(number)
                driver.communicate(timeout=30)
                self.assertEqual(driver.returncode, 0)
                self.assertGreater(self.report(number.name)["scope"]["calls"], 0)

    def test_under_nohup_in_a_script_only_sigint_ends_it(self):
        with harm.sensitive() as pid:
            options = "-d", "600s", "--interval=20ms"
            driver = self.begin(*options, pid, preexec_fn=as_under_nohup_in_a_script)
            driver.send_signal(signal.SIGHUP)
            time.sleep(0.4)
            self.assertNotEqual(harm.status_of(pid, "TracerPid"), "0")
            driver.send_signal(signal.SIGINT)
            driver.communicate(timeout=30)
            self.assertEqual(driver.returncode, 0)
            self.assertGreater(self.report()["n"], 0)

    def test_kills_at_random_moments(self):
        with harm.sensitive("churn") as pid:
            harm.kill_at_random(self.command("attach"), pid, 10, self.folder)

    def test_a_stopped_tracer_is_continued(self):
        process = self.own(program("mirror.c", "-O0"), "signals", stdout=subprocess.PIPE, text=True)
        process.stdout.readline()
        driver = self.begin("-d", "60", "-f", "never", process.pid)
        self.assertTrue(harm.changed_code(process.pid))
        os.kill(harm.tracer_of(process.pid), signal.SIGSTOP)
        driver.terminate()
        driver.communicate(timeout=30)
        self.assertEqual((driver.returncode, self.report()["n"]), (0, 0))
        harm.assert_left_in_peace(process.pid)


class HardPrograms(Case):
    has_system_debug_files = True
    can_share_cpus = True
    binary = support.RELEASE

    def test_each_runs_to_its_end_and_gives_samples(self):
        for case in "deep corrupt generated threads sigchld system main-exits exec".split():
            for scope in [], ["-f", "work"]:
                if (case, scope) == ("main-exits", ["-f", "work"]) or (case, scope) == (
                    "sigchld",
                    [],
                ):
                    continue
                with self.subTest(case=case, scope=scope):
                    report = self.record("-n", "5", *scope, program("hard.c", "-O0"), case)
                    self.assertEqual(self.last.stdout, "done\n")
                    self.assertGreater(report["n"], 0)
                    self.check_frames(case, report)

    def check_frames(self, case, report):
        if case == "deep":
            for sample in samples_in(report, "descend"):
                self.assertEqual((len(sample["frames"]), sample["truncated"]), (256, True))
                self.assertEqual(set(names(sample)[8:]), {"descend"})
        elif case == "corrupt":
            for sample in samples_in(report, "smash"):
                self.assertEqual((names(sample)[-1], sample["truncated"]), ("smash", True))
        elif case == "generated":
            for sample in samples_in(report, "run_generated_code"):
                self.assertEqual(names(sample)[-3:], ["run_generated_code", "work", "main"])
                self.assertFalse(sample["truncated"])

    def test_a_kill_just_as_gdb_resumes_it(self):
        gdb = support.TESTS / "programs/faulty_gdb.py"
        self.environment.update(
            REAL_GDB=support.GDB, FAULT="kill-program -break-delete.[1-9][0-9] 1"
        )
        options = "--engine", "gdb", "--gdb", gdb, "-f", "frame"
        report = self.record(*options, program("game.c", "-O0"), "0", status=137)
        self.assertEqual(report["runs"][0]["signal"], signal.SIGKILL)

    def test_huge_and_unconstructed_containers(self):
        for capture in "copy", "live":
            options = "--capture", capture, "-n", "3", "--interval=30ms"
            report = self.record(*options, "-f", "work", program("containers.cc", "-O0"))
            self.assertEqual(seen(report, "main"), report["n"])
            self.assertIn("std::vector of length 200", self.review("show 1 full"))

    def test_optimised_rust(self):
        subprocess.run(
            [
                "rustc",
                "-g",
                "-O",
                "-o",
                self.folder / "optimised",
                support.TESTS / "programs/optimised.rs",
            ],
            check=True,
            timeout=120,
        )
        report = self.record("-n", "10", "-f", "optimised::work", "./optimised")
        self.assertEqual(report["scope"]["calls"], 1)
        self.assertBetween(seen(report, "optimised::work"), max(report["n"], 5), 10)


class BadFiles(Case):
    can_share_cpus = True
    binary = support.RELEASE

    def test_they_are_answered_within_a_cap(self):
        def cap():
            resource.setrlimit(resource.RLIMIT_AS, (600 << 20, 600 << 20))
            resource.setrlimit(resource.RLIMIT_CPU, (10, 10))

        laughs = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(12))
        for root, arguments in ("midstride", []), (
            "prompts",
            [support.TESTS / "data/format-1.xml", "--prompts"],
        ):
            for text in (
                "",
                f"<{root} form",
                "\0\1\2" * 1000,
                f'<{root} format="1">' + "<a>" * 10**6,
                f'<!DOCTYPE a [<!ENTITY e0 "ha">{laughs}]><{root} format="&e12;"/>',
                f'<{root} format="99"/>',
                f'<{root} format="' + "1" * (70 << 20),
            ):
                (self.folder / "bad.xml").write_text(text)
                result = self.midstride("report", *arguments, "bad.xml", status=2, preexec_fn=cap)
                self.assertRegex(result.stderr, r"^midstride: bad\.xml.{20,400}\n$")
            self.assertIn(
                "/dev/zero",
                self.midstride("report", *arguments, "/dev/zero", status=2, preexec_fn=cap).stderr,
            )
