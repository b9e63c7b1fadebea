"""The tracer: threads, signals and execs, and that the program outlasts each of our processes."""

import os
import select
import signal
import subprocess
import time
import unittest

import harm
import support
from harness import Case, variables
from ordinary import NOBODY, OrdinaryCase
from support import calls_by_label, names, program, seen

PIPES = dict(stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)


class Pool(Case):
    can_share_cpus = True
    options = "--scope", "breakpoint", "-f", "work", "-n", "8", "--interval=40ms"

    def pool(self, *options):
        return self.record(*self.options, *options, program("pool.c", "-O0"), "1", "4")

    def numbered(self, report):
        """Each sample with its thread's number, but for those before x is stored in its frame."""
        lines = (support.TESTS / "programs/pool.c").read_text().splitlines()
        found = []
        for sample in report["samples"]:
            self.assertRegex(sample["thread"], r"^pool-\d$")
            frame = sample["frames"][names(sample).index("work")]
            if lines[frame["line"] - 1] != "{":
                found.append((sample, sample["thread"][-1]))
                self.assertEqual(variables(sample, "work")["x"], sample["thread"][-1])
        self.assertTrue(found)
        return found

    def test_label(self):
        report = self.pool("--label", "x")
        self.assertEqual(set(calls_by_label(report)), set("0123"))
        for sample, number in self.numbered(report):
            self.assertEqual(sample["label"], number)

    def test_if(self):
        report = self.pool("--if", "x == 2")
        self.assertEqual({number for _, number in self.numbered(report)}, {"2"})

    def test_watch(self):
        for sample, number in self.numbered(self.pool("--watch", "x")):
            self.assertEqual(sample["watches"], {"x": number})

    def test_each(self):
        command = "print work::x"
        for sample, number in self.numbered(self.pool("--each", command)):
            self.assertRegex(sample["watches"][command], rf"^\$\d+ = {number}$")

    def test_capture_live(self):
        for sample, number in self.numbered(self.pool("--capture", "live")):
            self.assertEqual(variables(sample, "worker")["name"], f'"pool-{number}"')

    def test_an_each_that_assigns_changes_nothing(self):
        # These get past the check of the options, and the last past GDB's own checks too.
        commands = (
            "print x = 99",
            "print deadline = 0",
            'eval "maint packet M%lx,8:0000000000000000", (long) &deadline',
        )
        report = self.pool(*(f"--each={each}" for each in commands), "--watch", "deadline > 0")
        for sample, _ in self.numbered(report):
            self.assertEqual(sample["watches"]["deadline > 0"], "1")
        self.assertGreaterEqual(report["runs"][0]["wall_seconds"], 0.95)

    def stop_and_continue(self, *options):
        command = *self.options, *options, "--label", "x", program("pool.c", "-O0"), "1.2", "4"
        driver = self.start("run", *command, stderr=subprocess.PIPE, text=True)
        harm.eventually(lambda: harm.named(driver.pid, "pool"))
        (pid,) = harm.named(driver.pid, "pool")
        harm.eventually(lambda: harm.status_of(pid, "Threads") == "5")
        time.sleep(0.1)
        os.kill(pid, signal.SIGSTOP)
        harm.eventually(lambda: set(harm.statuses_of_threads(pid, "State")) <= set("tT"))
        time.sleep(0.1)
        os.kill(pid, signal.SIGCONT)
        errors = driver.communicate(timeout=30)[1]
        self.assertEqual(driver.returncode, 0, errors)
        found = self.numbered(self.report())
        for sample, number in found:
            self.assertEqual(sample["label"], number)
        self.assertGreater(max(sample["seconds"] for sample, _ in found), 0.35)
        return {number for _, number in found}

    def test_a_stop_and_continue(self):
        self.assertGreater(len(self.stop_and_continue()), 1)

    def test_one_thread_across_a_stop_and_continue(self):
        self.assertEqual(self.stop_and_continue("--thread", "pool-1"), {"1"})


class Notice(Case):
    can_share_cpus = True
    options = "-n", "5", "--no-locals", "-f", "work"

    def calls(self, case):
        report = self.record(*self.options, program("notice.c", "-O0"), case, timeout=30)
        return report["scope"]["calls"]

    def test_plain(self):
        self.assertEqual(self.calls("plain"), 1)

    def test_system_from_two_threads(self):
        self.assertGreater(self.calls("spawns"), 1)

    def test_an_exec_from_a_second_thread(self):
        self.assertGreater(self.calls("exec"), 1)

    def test_ignored_signals_interrupt_nothing(self):
        self.assertEqual(self.calls("ignored"), 1)

    def test_every_signal_is_passed_on(self):
        self.assertEqual(self.calls("every_signal"), len(signal.valid_signals()) - 2)

    def test_a_thread_that_cannot_stop_holds_up_no_other(self):
        process = self.own(
            program("notice.c", "-O0"), "slow_thread", stderr=subprocess.PIPE, text=True
        )
        harm.eventually(lambda: len(support.family(process.pid)) == 2)
        report = self.attach(*self.options, "-d", "500ms", process.pid)
        self.assertEqual((process.communicate(timeout=30)[1], process.returncode), ("", 0))
        self.assertGreater(report["scope"]["calls"], 1)


class AlternateStack(Case):
    def test_signals_on_an_alternate_stack_within_a_call(self):
        options = "--no-locals", "--interval=3ms", "-f", "work"
        report = self.record(*options, program("altstack.c", "-O0"))
        self.assertEqual((self.last.stdout, report["scope"]["calls"]), ("ok\n", 4))
        self.assertBetween(report["scope"]["seconds"], 1.2, 4)
        self.assertGreater(report["n"], 250)
        for sample in report["samples"]:
            self.assertIn("work", names(sample))
        self.assertAlmostEqual(
            seen(report, "handler") / report["n"], 0.5, delta=0.04 + 1.65 / report["n"] ** 0.5
        )


class Exec(Case):
    can_share_cpus = True

    def record_chain(self, *options):
        wide, narrow = program("widths.c", "-O0"), program("widths.c", "-O0", "-m32")
        report = self.record(*options, "--interval=8ms", "-f", "work", wide, narrow, wide)
        self.assertEqual(self.last.stdout.split(), ["64"] * 3 + ["32"] * 3 + ["64"] * 3)
        self.assertEqual((report["scope"]["calls"], seen(report, "main")), (9, report["n"]))
        return report

    def test_from_64_bits_to_32_and_back(self):
        samples = self.record_chain()["samples"]
        self.assertLessEqual({"64", "32"}, {variables(s, "work")["bits"] for s in samples})

    def test_an_attach_in_the_middle_of_one(self):
        process = self.own(program("reborn.c", "-O0"), stdin=subprocess.PIPE)
        options = "-q", "-n", "1", "--no-locals", "--scope", "breakpoint", "-f", "wait_or_exec"
        for _ in range(12):
            result = self.midstride("attach", *options, "-d", "20ms", process.pid, timeout=20)
            self.assertNotRegex(result.stderr, "unseen|no breakpoint can")
        process.stdin.close()
        self.assertEqual(process.wait(30), 0)

    def test_labels_follow(self):
        report = self.record_chain("--no-locals", "--label", "bits")
        self.assertEqual(calls_by_label(report), {"64": 6, "32": 3})


class SteadyCase(Case):
    """Records steady.c, which says at any moment how far it is and how long it has stood still."""

    can_share_cpus = True
    options = "-q", "--scope", "breakpoint", "-n", "20", "--interval=10ms"

    def run_steady(self, *options):
        command = *self.options, *options, program("steady.c", "-O0")
        self.driver = self.talker = self.start("run", *command, stderr=subprocess.PIPE, **PIPES)
        self.assertEqual(harm.line_from(self.talker), "ready\n")
        (self.pid,) = harm.named(self.driver.pid, "steady")
        self.ask()

    def attach_to_steady(self, *options, between_calls=False):
        self.talker = self.own(program("steady.c", "-O0"), **PIPES)
        self.assertEqual(harm.line_from(self.talker), "ready\n")
        self.pid = self.talker.pid
        if between_calls:  # one that is under way would not be timed
            self.ask("rest")
        self.driver = self.begin(*self.options[1:], *options, "-d", "60", self.pid)
        self.ask()

    def answer(self, seconds=30):
        calls, longest = harm.line_from(self.talker, seconds).split()
        return int(calls), float(longest)

    def ask(self, word="", seconds=30):
        self.talker.stdin.write(word + "\n")
        return self.answer(seconds)

    def wait_for_driver(self, status=0):
        self.driver.wait(30)
        self.assertTrue(select.select([self.driver.stderr], [], [], 10)[0], "a helper lives on")
        self.errors = os.read(self.driver.stderr.fileno(), 1 << 16).decode(errors="replace")
        self.assertEqual(self.driver.returncode, status, self.errors)
        return self.report()

    def end_program(self):
        self.talker.stdin.close()
        return self.answer()[0]


class Interrupted(SteadyCase):
    def test_a_stop_and_continue_loses_no_call(self):
        self.run_steady("--no-locals", "-f", "work")
        for _ in range(5):
            os.kill(self.pid, signal.SIGSTOP)
            self.talker.stdin.write("\n")
            self.assertFalse(select.select([self.talker.stdout], [], [], 0.1)[0], "it ran on")
            self.assertIn(harm.status_of(self.pid, "State"), "tT")
            os.kill(self.pid, signal.SIGCONT)
            self.answer()
            self.ask()
        calls = self.end_program()
        self.assertEqual(self.wait_for_driver()["scope"]["calls"], calls)

    def hang(self):
        self.ask()
        calls = self.ask("hang")[0]
        time.sleep(0.6)
        return calls

    def assertLastCallIsNotTimed(self, scope):
        times = scope["call_seconds"]
        self.assertLess(times["max"], 0.55)
        self.assertEqual(round(times["total"] / times["mean"]), scope["calls"] - 1)

    def cut_short(self, number, through_driver=False):
        self.run_steady("--no-locals", "-f", "work")
        calls = self.hang()
        os.kill(self.driver.pid if through_driver else self.pid, number)
        scope = self.wait_for_driver(-number if through_driver else 128 + number)["scope"]
        self.assertEqual(scope["calls"], calls)
        self.assertLastCallIsNotTimed(scope)

    def test_a_call_that_a_fatal_signal_cuts_short_is_not_timed(self):
        self.cut_short(signal.SIGUSR1)

    def test_nor_one_that_sigkill_does(self):
        self.cut_short(signal.SIGKILL)

    def test_nor_one_that_sigint_to_us_does(self):
        self.cut_short(signal.SIGINT, through_driver=True)

    def test_nor_one_that_outlasts_an_attach(self):
        self.attach_to_steady("--no-locals", "-f", "work", between_calls=True)
        self.hang()
        self.driver.terminate()
        self.assertLastCallIsNotTimed(self.wait_for_driver()["scope"])
        harm.assert_left_in_peace(self.pid)


class OurProcesses(SteadyCase):
    saving = "--no-locals", "--save-every", "200ms", "-f", "work"
    labelling = *saving, "--label", "phase"
    longest_stall = 1.8  # the deadline of one second, and a margin for a busy machine

    def wait_until_saved(self, condition):
        path = self.folder / "midstride.xml"

        def holds():
            time.sleep(0.1)
            self.assertIsNone(self.driver.poll())
            return path.exists() and condition(support.json_report(support.RELEASE, path))

        harm.eventually(holds, 30)

    def wait_for_samples(self):
        self.wait_until_saved(lambda report: report["n"] > 0)
        self.ask()

    def check_that_it_goes_on(self, label=None):
        def has_later(report):
            return any("later" in names(s) and s["label"] == label for s in report["samples"])

        self.assertLess(self.ask("later")[1], self.longest_stall)
        self.wait_until_saved(has_later)
        self.assertLess(self.ask()[1], self.longest_stall)
        self.end_program()
        report = self.wait_for_driver()
        self.assertGreater(report["n"], 0)
        return report

    def suspend_driver(self, *options, label=None):
        self.run_steady(*options)
        self.wait_for_samples()
        self.driver.send_signal(signal.SIGSTOP)
        time.sleep(1.2)
        calls, longest = self.ask(seconds=5)
        self.assertLess(longest, self.longest_stall)
        time.sleep(0.3)
        self.assertGreater(self.ask(seconds=5)[0], calls + 3)
        self.driver.send_signal(signal.SIGCONT)
        self.assertWarns(self.check_that_it_goes_on(label), "did not answer in time")

    def test_the_program_runs_on_while_the_driver_is_stopped(self):
        self.suspend_driver(*self.saving)

    def test_also_when_each_call_waits_for_a_label(self):
        self.suspend_driver(*self.labelling, label="1")

    def signal_each_gdb(self, number, label):
        self.run_steady(*self.saving, "--label", label)
        self.wait_for_samples()
        gdbs = harm.named(self.driver.pid, "gdb")
        self.assertTrue(gdbs)
        self.addCleanup(harm.signal_all, filter(harm.is_alive, gdbs), signal.SIGKILL)
        harm.signal_all(gdbs, number)
        self.assertWarns(self.check_that_it_goes_on("1"), "GDB")
        harm.eventually(lambda: not any(map(harm.is_alive, gdbs)))

    def test_a_stopped_gdb_is_replaced(self):
        self.environment["MIDSTRIDE_GDB_TIMEOUT"] = "2s"  # longer than the stall may be
        self.signal_each_gdb(signal.SIGSTOP, "phase * 1.0")  # which needs GDB at every call

    def test_a_killed_gdb_is_replaced(self):
        self.signal_each_gdb(signal.SIGKILL, "phase")

    def test_values_are_decoded_though_every_gdb_was_killed(self):
        self.run_steady("-f", "work")
        harm.signal_all(harm.named(self.driver.pid, "gdb"), signal.SIGKILL)
        self.ask("later")
        time.sleep(0.4)
        calls = self.end_program()
        report = self.wait_for_driver()
        self.assertEqual(report["scope"]["calls"], calls)
        later = [sample for sample in report["samples"] if "later" in names(sample)]
        self.assertEqual({variables(sample, "work")["phase"] for sample in later}, {"1"})

    def kill_tracer(self):
        self.assertTrue(harm.changed_code(self.pid))
        tracer = harm.tracer_of(self.pid)
        self.assertEqual(harm.named(self.driver.pid, harm.TRACER), [tracer])
        self.assertEqual(os.getsid(tracer), tracer)
        os.kill(tracer, signal.SIGKILL)
        harm.eventually(lambda: not harm.changed_code(self.pid))
        harm.assert_left_in_peace(self.pid)
        self.ask("never")
        self.end_program()
        self.assertEqual(self.wait_for_driver(125)["scope"]["function"], "never")
        self.assertSays(self.errors, "tracer")

    def test_a_killed_tracer_under_run(self):
        self.run_steady("-f", "never")
        self.kill_tracer()

    def test_a_killed_tracer_under_attach(self):
        self.attach_to_steady("-f", "never")
        self.kill_tracer()
        self.assertEqual(self.talker.wait(30), 0)

    def test_sigterm_to_all_of_them_at_once_is_an_orderly_end(self):
        self.attach_to_steady(*self.labelling)
        self.wait_for_samples()
        ours = support.family(self.driver.pid)
        self.assertGreaterEqual(len(ours), 3)
        harm.signal_all(reversed(ours), signal.SIGTERM)
        report = self.wait_for_driver()
        self.assertIn("0", calls_by_label(report))
        self.assertNotIn("went on", " ".join(report["warnings"]))
        harm.assert_left_in_peace(self.pid)
        harm.eventually(lambda: not any(map(harm.is_alive, ours)))
        self.end_program()
        self.assertEqual(self.talker.wait(30), 0)


class WithoutRoot(OrdinaryCase):
    can_share_cpus = True
    options = "-n", "5", "--no-locals", "--scope", "breakpoint"

    def test_a_run(self):
        game = self.bring(program("game.c", "-O0"))
        report = self.record("-n", "5", "--interval=10ms", "-f", "load_texture", game, "2")
        self.assertEqual((self.last.stdout, report["scope"]["calls"]), ("score 5\n", 6))
        self.assertEqual((report["n"], seen(report, "frame")), (5, 5))
        for sample in report["samples"]:
            self.assertRegex(variables(sample, "frame")["number"], "9$")

    def test_the_child_of_an_undumpable_program_can_call_the_function(self):
        family = self.bring(program("family.c", "-O2"))
        self.record(*self.options, "-f", "job", family, "undumpable", "fork")
        self.assertEqual(self.last.stdout, "done\n")

    def start_setuid_programs(self, mode):
        owner = NOBODY - 1
        path = program("privilege.c", "-O1")
        plain, setuid = self.bring(path), self.bring(path, "setuid")
        os.chown(setuid, owner, -1)
        setuid.chmod(0o4755)
        if self.tool(*self.become, "sh", "-c", "./setuid").stdout != f"user {owner}\n":
            self.skipTest("setuid has no effect here")
        report = self.record(*self.options, "-f", "work", plain, mode, "./setuid")
        self.assertEqual(
            self.last.stdout, f"user {owner}\n" * 5 + f'calls {report["scope"]["calls"]}\n'
        )

    @unittest.skipUnless(os.geteuid() == 0, "giving a file away takes root")
    def test_a_setuid_program_that_system_starts_keeps_its_privilege(self):
        self.start_setuid_programs("alone")

    @unittest.skipUnless(os.geteuid() == 0, "giving a file away takes root")
    def test_also_beside_a_thread_that_calls_the_function(self):
        self.start_setuid_programs("threads")
