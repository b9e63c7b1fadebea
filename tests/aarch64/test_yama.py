"""run, --children and attach as an ordinary user, under each setting of Yama."""

import pathlib
import subprocess

import harm
from harness import variables
from machine import BRIEF, EXACT, PATIENCE, MachineCase
from ordinary import OrdinaryCase
from support import program, seen

SCOPE = pathlib.Path("/proc/sys/kernel/yama/ptrace_scope")


class Yama(MachineCase, OrdinaryCase):
    """They run last and in order, since the last setting cannot be undone."""

    can_share_cpus = False

    def setUp(self):
        super().setUp()
        self.family = self.bring(program("family.c", "-O2"))

    def stranger(self):
        pid = self.own("sleep", "600").pid
        harm.eventually(lambda: harm.status_of(pid, "Name") == "sleep")
        return pid

    def serve(self):
        """It invites any tracer, and so does its first worker."""
        server = self.own(
            self.family, "serve", stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.assertEqual(harm.line_from(server), "ready\n")
        return server

    def check_runs(self):
        game = self.bring(program("game.c", "-O0"))
        report = self.record("-n", "3", "--label", "6 * 7", "-f", "load_texture", game, 2)
        self.assertEqual((self.last.stdout, report["scope"]["calls"]), ("score 5\n", 6))
        self.assertEqual({sample["label"] for sample in report["samples"]}, {"42"})
        self.assertRegex(variables(report["samples"][0], "frame")["number"], "9$")
        script = "; ".join(f"{self.family} {how}" for how in ("fork", "spawn", "daemon"))
        report = self.record(*BRIEF, "--children", "-f", "job", "sh", "-c", script)
        self.assertEqual((self.last.stdout, report["scope"]["calls"]), ("done\n" * 3, 7))
        self.assertEqual(seen(report, "job"), report["n"])

    def check_attach(self, server, *options):
        options = *BRIEF, *EXACT, *options, "--calls", 3, "-d", PATIENCE, "-f", "job"
        report = self.attach(*options, server.pid)
        self.assertEqual((report["scope"]["calls"], seen(report, "job")), (3, report["n"]))
        self.assertGreater(report["n"], 0)
        harm.assert_left_in_peace(server.pid)
        self.assertEqual(server.communicate("", timeout=PATIENCE)[0], "done\n")

    def check_refusals(self, commands, *phrases):
        for command in commands:
            result = self.midstride(*command, status=125)
            self.assertSays(result.stderr, *phrases)
            self.assertEqual(result.stdout, "")

    def test_0_allows_all(self):
        SCOPE.write_text("0")
        self.check_runs()
        self.check_attach(self.serve(), "--children")

    def test_1_allows_runs_and_an_attach_that_the_program_invites(self):
        SCOPE.write_text("1")
        self.check_runs()
        self.check_refusals([("attach", self.stranger())], "ptrace_scope is 1", "sudo")
        self.check_attach(self.serve(), "--children")

    def test_1_lets_uninvited_children_go_and_says_why(self):
        server = self.serve()
        driver = self.begin(*BRIEF, *EXACT, "--children", "-d", PATIENCE, "-f", "job", server.pid)
        for how in "fork", "spawn":
            print(how, file=server.stdin, flush=True)
            self.assertEqual(harm.line_from(server, PATIENCE), "served\n")
        driver.terminate()
        driver.communicate(timeout=PATIENCE)
        report = self.report()
        self.assertWarns(report, "new children are not sampled", "ptrace_scope is 1")
        self.assertEqual(report["scope"]["method"], "breakpoint")
        self.assertEqual(seen(report, "main"), report["n"])
        self.assertEqual(server.communicate("", timeout=PATIENCE)[0], "done\n")

    def every_way(self):
        work = self.family, "fork"
        return ("run", *work), ("run", "--children", *work), ("attach", self.stranger())

    def test_2_allows_only_root(self):
        SCOPE.write_text("2")
        self.check_refusals(self.every_way(), "ptrace_scope is 2", "sudo")
        server, self.become = self.serve(), []
        self.check_attach(server, "--children")

    def test_3_allows_nobody(self):
        SCOPE.write_text("3")
        self.check_refusals(self.every_way(), "ptrace_scope is 3", "until the next boot")
