"""Waits, labels, repeated values and hints."""

import json
import re
import xml.etree.ElementTree

import support
from harness import Case, INSERT, samples_in, shares_cpus
from support import program, seen


class Waits(Case):
    has_system_debug_files = True
    can_share_cpus = True

    def test_each_sample_names_what_it_waits_on(self):
        for capture, width in ("copy", "-m32"), ("live", "-m64"), ("copy", "-m64"):
            report = self.record(
                "--capture",
                capture,
                "--no-locals",
                "--interval",
                "15ms",
                "-f",
                "all",
                program("waits.c", "-O0", width),
            )
            tcp = rf"tcp 127\.0\.0\.1:{self.last.stdout.strip()}"
            for function, syscall, target in (
                ("on_pipe", "read", r"pipe \(fd \d+\)"),
                ("on_tcp", "recv" if width == "-m32" else "recvfrom", tcp),
                ("on_unix", "read", "unix server.sock"),
                ("on_lock", "flock", "/.*/a <lock>"),
                ("on_poll", "poll", rf"pipe \(fd \d+\), {tcp}"),
                ("on_select", "(pselect6|select|_newselect)", "unix server.sock"),
                ("on_epoll", "epoll_wait", rf"{tcp}, eventfd \(fd \d+\)"),
                ("on_accept", "accept", r"tcp listening on 127\.0\.0\.1:\d+"),
                ("on_child", "wait4", "child sleep"),
            ):
                with self.subTest(capture + width + function):
                    wait = max(
                        samples_in(report, function), key=lambda s: (bool(s["wait"]), s["weight"])
                    )["wait"]
                    self.assertRegex(f'{wait["syscall"]} {wait["target"]}', f"^{syscall} {target}$")
            waiting = {row["name"]: row["waiting"] for row in report["functions"]}
            self.assertEqual(waiting["burn"], 0)
            self.assertEqual(waiting["all"], sum(row["seen"] for row in report["waits"]))
        self.assertEqual(self.report("--only", "state:waiting")["n"], waiting["all"])
        unix = self.report("--only", "wait:server.sock")
        self.assertEqual(unix["n"], seen(unix, "on_unix") + seen(unix, "on_select"))


class ManyFiles(Case):
    can_share_cpus = True

    def test_scattered_waits_are_summed_by_system_call(self):
        names = (f"/data/{number}" for number in range(1000))
        text, count = re.subn(
            r'target="[^"]*"', lambda _: f'target="{next(names)}"', INSERT.read_text()
        )
        report = self.midstride("report", self.write("many.xml", text)).stdout
        self.assertGreater(count, 10)
        self.assertRegex(report, r"WAITING ON\n.* fdatasync  \d\d targets, such as \d+\n")


class FirstScreen(Case):
    can_share_cpus = True

    def screen(self, warnings):
        """The lines up to the question, and those of the tree."""
        self.environment["COLUMNS"] = "80"
        lines = "".join(f"<warning>Doubt {i}.</warning>" for i in range(warnings))
        unlabelled = re.sub(r'<label .*| label="\d"', "", INSERT.read_text())
        self.write("midstride.xml", unlabelled.replace("<place ", lines + "<place ", 1))
        text = self.midstride("report").stdout.partition("share one commit?")[0]
        self.assertEqual(text.count("Warning: Doubt"), warnings)
        self.assertTrue(self.review("summary").startswith(text))
        return text.splitlines(), re.search(r"(?s)WHERE.*?\n(.*?)\n\n", text)[1].splitlines()

    def test_the_tree_gives_up_its_lightest_branches_for_the_question(self):
        for warnings, tree_lines in enumerate([7, 7, 4, 4, 4]):
            with self.subTest(warnings=warnings):
                screen, tree = self.screen(warnings)
                self.assertLessEqual(len(screen), 30)
                self.assertEqual(len(tree), tree_lines)
                self.assertIn("shop.c:45", tree[0])

    def test_the_tree_stays_whole_where_that_would_not_help(self):
        for warnings in 5, 40:
            self.assertEqual(len(self.screen(warnings)[1]), 9)


class Labels(Case):
    def calls(self, *options, flags=("-O0",)):
        report = self.record("-n", "30", *options, program("server.c", *flags))
        return report, {row["name"]: row["calls"] for row in report["labels"]}

    def test_which_request_is_slow(self):
        for expression, flags in (
            ("path", ["-O0"]),
            ("path", ["-O2"]),
            ("(char *) $arg1", ["-O2", "-g0"]),
        ):
            report, calls = self.calls("-f", "handle", "--label", expression, flags=flags)
            self.assertEqual(calls, {"/": 6, "/search": 6, "/about": 6})
            self.assertEqual(report["labels"][0]["name"], "/search")
            self.assertBetween(report["labels"][0]["seconds"], 0.17, 0.4)
            self.assertRegex(
                self.last.stderr, r"calls +median +max +LABELS\n.* 6( +\d+ ms){2} +/search"
            )
            self.assertEqual(
                self.report("--only", "label:/search")["n"], report["labels"][0]["seen"]
            )

    @shares_cpus
    def test_registers_are_read_before_the_prologue_and_names_after(self):
        self.assertEqual(self.calls("-f", "handle", "--label", "$arg4 - size")[1], {"0": 18})

    @shares_cpus
    def test_references_and_strings_of_cxx(self):
        for expression, calls in ("user", {"alice": 8, "bob": 4}), ("size", {"300": 6, "400": 6}):
            options = "-n", "1", "--no-locals", "-f", "frame", "--label", expression
            report = self.record(*options, program("lambdas.cc", "-O0"))
            self.assertEqual({row["name"]: row["calls"] for row in report["labels"]}, calls)

    @shares_cpus
    def test_arguments_of_a_library_function(self):
        self.assertEqual(
            self.calls("-f", "usleep", "--label", "$arg1")[1], {"2000": 12, "30000": 6}
        )

    @shares_cpus
    def test_if_chooses_calls(self):
        report, calls = self.calls(
            "-f", "handle", "--if", "path[1] == 's' && $arg4 > 5", "--label", "size"
        )
        self.assertEqual((set(calls), report["scope"]["calls"]), ({"7", "10", "13", "16"}, 4))
        self.assertWarns(
            self.calls("-f", "handle", "--if", "size < 0")[0], "held for none of the 18 calls"
        )
        self.assertWarns(
            self.calls("-f", "handle", "--if", "szie")[0], 'No symbol "szie"', "failed, and so held"
        )
        self.assertSays(
            self.midstride("run", "-f", "f", "--if", "size = 1", "true", status=125).stderr,
            "== compares",
        )

    def test_several_functions_compare_the_steps_of_a_job(self):
        self.assertEqual(
            self.calls("-f", "handle", "-f", "save", "-f", "burn")[1], {"handle": 18, "save": 1}
        )
        report, calls = self.calls("--scope=filter", "--interval=8ms", "-f", "save", "-f", "handle")
        self.assertEqual(list(calls), ["handle", "save"])
        result = self.midstride(
            "run", "-f", "save", "-f", "handel", program("server.c", "-O0"), status=125
        )
        self.assertSays(result.stderr, "no function handel", "Did you mean handle?")

    def test_more_samples_from_the_review(self):
        result = self.midstride(
            "run",
            "-i",
            "-n",
            "20",
            "-f",
            "handle",
            program("server.c", "-O0"),
            input="tag first 1\nmore 30\n",
        )
        report = self.report()
        self.assertBetween(report["n"], 50, 80)
        self.assertSays(result.stdout, f'{report["n"]} samples')
        self.assertEqual(report["scope"]["calls"], 18 * len(report["runs"]))
        self.assertEqual(report["samples"][0]["tags"], ["first"])


class Hints(Case):
    can_share_cpus = True
    binary = support.RELEASE

    def hints(self, *arguments):
        report = self.record(
            "-n",
            "20",
            "--loop",
            "auto",
            "--no-locals",
            "-f",
            "work",
            program("habits.cc", "-O1"),
            *arguments,
        )
        self.assertEqual(report["scope"]["method"], "breakpoint")
        return {hint["name"]: hint for hint in report["hints"]}

    def test_each_fires_on_its_habit_and_not_on_the_cure(self):
        hints = xml.etree.ElementTree.parse(support.ROOT / "prompts/hints.xml").getroot()
        self.assertGreaterEqual(len(hints), 12)
        for name in (hint.get("name") for hint in hints):
            with self.subTest(name):
                found = self.hints(name)
                self.assertIn(name, found)
                self.assertSays(
                    self.review("hints"), f'on {found[name]["seen"]} of', found[name]["question"]
                )
                self.assertNotIn(name, self.hints(name, "cured"))

    def fires_on_sleeps(self, *runs):
        """Each run is the weights of its stacks."""
        samples = "".join(
            f'<sample weight="{weight}" run="{run}" syscall="clock_nanosleep" waiting="1">'
            '<frame place="1"/></sample>'
            for run, weights in enumerate(runs, 1)
            for weight in weights
        )
        path = self.folder / "sleeps.xml"
        path.write_text(
            '<midstride format="1">'
            + f'<scope function="work" method="breakpoint" n="{sum(map(sum, runs))}"/>'
            + '<run exit-code="0"/>' * len(runs)
            + f'<place id="1" function="work"/>{samples}</midstride>'
        )
        return [hint["name"] for hint in self.report(path)["hints"]] == ["sleep"]

    def test_one_long_wait_is_no_repeat(self):
        # A tick that comes while the thread wakes up takes a second stack in the same sleep.
        for runs in [[20]], [[19, 1]], [[1, 18, 1]], [[190, 10]], [[7], [6, 1], [6]]:
            self.assertFalse(self.fires_on_sleeps(*runs), runs)
        for runs in [[1, 1]], [[10, 10]], [[12, 2, 3, 3]], [[5, 5], [5, 5]], [[1]] * 20:
            self.assertTrue(self.fires_on_sleeps(*runs), runs)


class OwnHints(Case):
    can_share_cpus = True

    profile = support.TESTS / "data/format-1.xml"

    def report_with(self, text, status=0):
        (self.folder / "own.xml").write_bytes(text.encode())
        return self.midstride(
            "report", "--format", "json", "--prompts", "own.xml", self.profile, status=status
        )

    def test_they_fire_only_on_a_finding(self):
        rare = next(
            row["name"] for row in self.report(self.profile)["functions"] if row["seen"] <= 2
        )
        text = f"""\ufeff<!-- ours -->\r\n<prompts>\r\n
            <hint name="scan"><when> value:FROM orders </when>
            <ask>Is there\r\n  an index?</ask></hint>
            <hint name="rare"><when>fn:{rare}</when><ask>Why?</ask></hint>
            <hint name="outside"><when>main</when><ask>Why?</ask></hint></prompts>"""
        (hint,) = json.loads(self.report_with(text).stdout)["hints"]
        self.assertEqual((hint["evidence"], hint["question"]), ("sql", "Is there an index?"))

    def test_a_mistake_gets_its_line(self):
        for mistake, phrase in (
            ("<hint name='a'><wen>x</wen></hint>", "only <when>, <unless>, <ask>"),
            ("<hint name='a'><when>x</when></hint>", "no <ask>"),
            ("<hint/>", "lacks the attribute name"),
            ("<hint name='a' repeat='yes'/>", "no attribute repeat"),
            ("<hint name='a'><when/>", "is empty"),
            ("<hint name='a'><ask>a & b</ask>", "not well-formed"),
        ):
            self.assertSays(
                self.report_with(f"<prompts>\n\n{mistake}\n</prompts>", 2).stderr,
                "own.xml, line 3",
                phrase,
            )
