"""Waits followed to their causes, and the split of the scope's time."""

import collections
import json
import re
import subprocess

import harm
import support
from harness import BLOCKED, INSERT, Case, variables
from support import blamed, chain_of, program, seen


def blocked(case, seconds=0.8, *more, flags=()):
    return [program("blocked.c", "-O2", *flags), case, seconds, *more]


def commonest_chain(report, key="relation"):
    chains = collections.Counter()
    for sample in report["samples"]:
        chains[tuple(step[key] for step in chain_of(sample))] += sample["weight"]
    return chains.most_common(1)[0][0]


class Blockers(Case):
    binary = support.RELEASE

    def check(self, command, relations, *options, kind=None, target=None):
        """20 calls give a share a spread of about 5 points."""
        with self.subTest(command=command):
            report = self.record("-f", "handle", *options, "--", *command)
            truth = json.loads(self.last.stdout)["rebuild"]
            self.assertBetween(blamed(report, "rebuild"), truth - 0.25, truth + 0.25)
            self.assertEqual(blamed(report, "noise"), 0)
            self.assertEqual(commonest_chain(report), relations)
            self.assertFalse([row for row in report["functions"] if "rebuild" in row["name"]])
            wait = report["waits"][0]
            self.assertEqual(wait["kind"], kind)
            if kind:
                self.assertEqual(wait["syscall"], "futex")
                self.assertRegex(wait["target"], target or "^0x[0-9a-f]+$")
            return report

    def test_the_holder_of_a_lock_is_shown_with_its_values(self):
        report = self.check(blocked("mutex"), ("holder",), kind="mutex", target="^outer$")
        steps = [step for sample in report["samples"] for step in chain_of(sample)]
        holder = next(step for step in steps if "rebuild" in support.names(step))
        self.assertIn('"orders_by_date"', variables(holder, "rebuild")["index"])
        self.assertEqual(holder["wait"]["syscall"], "clock_nanosleep")
        self.assertNotEqual(holder["tid"], holder["pid"])
        self.assertSays(self.last.stderr, "BLOCKED BY", "thread blocked holds outer")
        self.check(blocked("rwlock"), ("holder",), kind="rwlock", target="^table$")
        self.check(blocked("chain"), ("holder", "holder"), kind="mutex", target="^outer$")
        self.check(blocked("mutex", flags=["-m32"]), ("holder",), kind="mutex", target="^outer$")

    def test_the_thread_that_later_wakes_it_is_shown(self):
        self.check(blocked("join"), ("waker",), kind="join")
        self.check(blocked("queue"), ("waker",), kind="condition", target="^finished$")
        self.check(blocked("semaphore"), ("waker",), kind="semaphore", target="^answered$")

    def test_cplusplus(self):
        self.has_system_debug_files = True
        binary = program("blocked.cc", "-O2", "-DCPLUSPLUS")
        self.check([binary, "future", 0.8], ("waker",), kind="future")
        self.check([binary, "shared_mutex", 0.8], ("holder",), kind="rwlock", target="store::table")
        self.assertRegex(self.last.stderr, r"holds store::table.*\n  blocked.cc:\d+ ")

    def test_rust(self):
        self.tool("rustc", "-g", "-O", support.TESTS / "programs/blocked.rs", env=None)
        self.check(["./blocked", "mutex", 0.8], ("waker",), kind="mutex", target="TABLE")
        self.check(["./blocked", "channel", 0.8], ("waker",))

    def test_other_processes_are_shown_when_they_are_followed(self):
        self.check(blocked("child"), ("child",), "--children")
        for case in "socket", "pipe", "tcp":
            self.check(blocked(case), ("peer",), "--children")
        for case in "flock", "fcntl":
            self.check(blocked(case), ("holder",), "--children")

    def test_a_process_that_is_not_followed_is_named(self):
        for case, relation in ("child", "child"), ("socket", "peer"), ("flock", "holder"):
            report = self.record("-f", "handle", *blocked(case, 0.3))
            self.assertEqual(commonest_chain(report), (relation,))
            sample = next(sample for sample in report["samples"] if sample["blocker"])
            blocker = sample["blocker"]
            self.assertEqual((blocker["frames"], blocker["thread"]), ([], "blocked"))
            self.assertNotIn(blocker["pid"], (sample["pid"], None))
            self.assertSays(self.last.stderr, "was not followed. For its stack, use --children")

    def test_attach_to_a_client_and_its_server(self):
        client = self.own(*map(str, blocked("socket", 60)), stdout=subprocess.DEVNULL)
        harm.eventually(lambda: harm.helpers_of(client.pid))
        report = self.attach("-f", "handle", "-d", "1", *support.family(client.pid))
        self.assertBetween(blamed(report, "rebuild"), 0.45, 0.98)

    def test_a_script_leads_to_the_command_that_took_the_time(self):
        self.write("build.sh", "true\nsh -c 'sleep 0.6; true'\nsleep 0.05\n")
        report = self.record("--children", "-f", "execute_command", "bash", "build.sh")
        self.assertEqual(commonest_chain(report), ("child", "child"))
        self.assertEqual(commonest_chain(report, "thread"), ("sh", "sleep"))

    def test_a_deadlock_is_named(self):
        report = self.record("-f", "handle", *blocked("deadlock", 0.5))
        chain = chain_of(max(report["samples"], key=lambda sample: sample["weight"]))
        self.assertEqual([step["deadlock"] for step in chain], [False, True])
        self.assertEqual(chain[1]["tid"], chain[1]["pid"])
        self.assertRegex(" ".join(self.last.stderr.split()), "DEADLOCK: .* inner at .* outer at ")

    def test_nobody_is_blamed_for_a_timeout_or_when_it_is_turned_off(self):
        for words in blocked("timeout", 0.5), ["--no-blockers", *blocked("mutex", 0.3)]:
            report = self.record("-f", "handle", *words)
            self.assertEqual(report["waits"][0]["syscall"], "futex")
            self.assertEqual({sample["blocker"] is None for sample in report["samples"]}, {True})
            self.assertEqual(report["blockers"], [])

    def test_idle_threads_are_stopped_once(self):
        counts = []
        for idle in 0, 100:
            report = self.record("-f", "handle", "--interval", "5ms", *blocked("queue", 1, idle))
            self.assertGreater(blamed(report, "rebuild"), 0.4)
            counts.append(report["pauses"]["count"])
        self.assertLess(counts[1], 2 * counts[0] + 100)

    def test_time_without_a_cpu(self):
        report = self.record("-f", "handle", *blocked("starved", 1.5))
        time, truth = report["scope"]["time"], json.loads(self.last.stdout)["starved"]
        self.assertAlmostEqual(time["running"] + time["ready"] + time["waiting"], 1, delta=0.001)
        self.assertAlmostEqual(time["ready"], truth, delta=0.2)
        self.assertSays(self.last.stderr, "ready without a CPU", "It may use 1 CPU")

    def test_page_faults(self):
        report = self.record("-f", "handle", *blocked("faults"))
        self.assertGreater(report["scope"]["time"]["kernel"], 0.3)
        self.assertSays(self.last.stderr, "page faults")


class Shown(Case):
    """The profile is of `blocked chain`."""

    can_share_cpus = True

    def setUp(self):
        super().setUp()
        self.whole = self.report(BLOCKED)
        self.rebuilding = round(blamed(self.whole, "rebuild") * self.whole["n"])
        self.assertGreater(self.rebuilding, self.whole["n"] / 2)

    def count(self, pattern):
        return sum(s["weight"] for s in self.report("--only", pattern, BLOCKED)["samples"])

    def test_only_the_blocker_pattern_matches_a_blockers_frames(self):
        self.assertEqual(self.count("blocker:fn:rebuild"), self.rebuilding)
        self.assertEqual(
            self.count("blocker:wait:mutex"),
            sum(
                sample["weight"]
                for sample in self.whole["samples"]
                if any(
                    step["wait"] and step["wait"]["kind"] == "mutex" for step in chain_of(sample)
                )
            ),
        )
        self.assertEqual(self.count("sys:futex"), self.whole["waits"][0]["seen"])
        self.assertEqual(seen(self.whole, "rebuild"), 0)
        self.midstride("report", "--fail-above", "fn:rebuild=10%", BLOCKED)
        self.midstride("report", "--fail-above", "blocker:fn:rebuild=10%", BLOCKED, status=1)

    def test_the_table_the_samples_and_the_hints(self):
        rows = [row for row in self.whole["blockers"] if row["function"] == "rebuild"]
        self.assertEqual(sum(row["seen"] for row in rows), self.rebuilding)
        table = self.review("blockers", files=[BLOCKED])
        self.assertSays(table, "holds outer < thread blocked holds inner", f"{self.rebuilding}/")
        sample = self.review("only blocker:fn:rebuild", "next", files=[BLOCKED])
        self.assertEqual(len(re.findall("BLOCKED BY thread", sample)), 2)
        self.assertIn('index="orders_by_date"', sample)
        self.assertIn("holder", [hint["blocker"] for hint in self.whole["hints"]])

    def test_exports_put_it_on_top_behind_a_marker(self):
        folded = self.midstride("report", "--format", "folded", BLOCKED).stdout
        marker = r";\[blocked by holder\];"
        counts = re.findall(f"^main;handle;.*{marker}.*{marker}.*;rebuild;.* (\\d+)$", folded, re.M)
        self.assertEqual(sum(map(int, counts)), self.rebuilding)

    def test_a_copy_and_a_merge_keep_the_blockers(self):
        twice = self.report(BLOCKED, self.write("copy.xml", BLOCKED.read_text()))
        self.assertAlmostEqual(blamed(twice, "rebuild"), blamed(self.whole, "rebuild"), delta=0.03)

    def test_diff_names_the_blocker_that_went(self):
        cured = self.write("cured.xml", BLOCKED.read_text().replace('"rebuild"', '"reuse"'))
        self.assertRegex(self.midstride("diff", BLOCKED, cured).stdout, r"BLOCKERS(.*\n)+.*rebuild")
        rows = json.loads(self.midstride("diff", "--format", "json", BLOCKED, cured).stdout)
        self.assertIn("rebuild", [row["function"] for row in rows["blockers"]])

    def test_an_old_profile_has_none(self):
        old = self.report(INSERT)
        self.assertEqual((old["blockers"], old["scope"]["time"]), ([], None))
