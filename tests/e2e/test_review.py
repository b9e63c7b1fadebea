"""The review's views, narrowing, tags and prompt."""

import fcntl
import re
import shutil
import signal
import struct
import termios

import support
from harness import Case
from support import program, seen

PROMPT = r"\(midstride\) "


class WithShop(Case):
    can_share_cpus = True

    def setUp(self):
        super().setUp()
        shutil.copy(support.TESTS / "data/format-1.xml", self.folder / "midstride.xml")
        self.orders = sum(
            row["seen"]
            for row in self.report()["lines"]
            if (row["function"], row["line"]) == ("show_customer", 57)
        )

    def tags(self):
        return {row["name"]: (row["seen"], row["of"]) for row in self.report()["tags"]}


class Views(WithShop):
    def test_values_repeat_with_their_digits_masked(self):
        values = self.report()["values"]
        self.assertEqual(
            {(row["name"], row["value"], row["seen"]) for row in values[:2]},
            {("sql", '"SELECT sum(total) FROM orders WHERE customer=#"', self.orders)},
        )
        self.assertEqual(
            [row for row in values if row["seen"] < 2 or "optimized" in row["value"]], []
        )
        self.assertRegex(self.review("values sql"), rf"{self.orders}/20 .* sql = .SELECT sum")

    def test_butterfly(self):
        above, itself, below = re.split("ITSELF|CALLS", self.review("butterfly shop.c:32"))
        self.assertRegex(above, rf"shop.c:57 .* {self.orders}/20")
        self.assertRegex(itself, "shop.c:32 .* 20/20")
        self.assertRegex(below, "sqlite3_exec .* 20/20")
        self.assertSays(
            self.review("butterfly show_costumer", status=2), "Did you mean show_customer?"
        )

    def test_source_comes_from_the_profile(self):
        for name in "show_customer", "shop.c":
            text = self.review(f"source {name}")
            self.assertRegex(
                text, rf"\n +56 +snprintf.*\n *{self.orders}/20 .* 57 +run\(db, sql\);"
            )

    def test_the_other_views(self):
        self.assertRegex(self.review("tree"), r"shop.c:57 .*\n +shop.c:32 ")
        self.assertSays(self.review("stacks"), "show_customer:57 > run:32 > sqlite3_exec")
        bars = re.findall(r"^ +[\d.]+ ms +(\d+) ", self.review("calls"), re.M)
        self.assertEqual(sum(map(int, bars)), 100)
        self.assertRegex(self.review("usage"), r"CPU time +[\d.]+ s user")
        self.assertRegex(self.review("threads"), r"shop \d+ .* 20/20")
        self.assertEqual(
            sum(map(int, re.findall(r"(\d+)/20", self.review("functions self all")))), 20
        )
        self.assertSays(self.review("summary"), "20 samples over 100 calls", "WHERE", "VALUES")

    def test_patterns(self):
        for pattern, n in (
            ("shop.c:57", self.orders),
            ("line:*.c:57", self.orders),
            ("fn:sqlite3_ex*", 20),
            ("module:libsqlite3", 20),
            ("value:FROM orders", self.orders),
            ("thread:sh*", 20),
            ("state:running", 20),
            ("hop.c:57", 0),
            ("sys:run", 0),
        ):
            self.assertEqual(self.report("--only", pattern)["n"], n, pattern)
            self.assertEqual(self.report("--exclude", pattern)["n"], 20 - n, pattern)
        self.assertWarns(self.report("--only", "sqlite3_stpe"), "Did you mean sqlite3_step?")

    def test_shares_are_of_the_narrowed_and_speedups_of_the_whole(self):
        row = self.report("--only", "shop.c:57")["functions"][0]
        self.assertEqual((row["seen"], row["of"]), (self.orders, self.orders))
        self.assertAlmostEqual(row["speedup"], 1 / (1 - (self.orders + 1) / 22))
        narrowed, widened = self.review("exclude shop.c:57", "lines", "only", "lines").split(
            "Back to all"
        )
        self.assertIn(f"(n = {20 - self.orders} of 20)", narrowed)
        self.assertEqual(("shop.c:57" in narrowed, "shop.c:57" in widened), (False, True))

    def test_narrowed_it_has_the_times_of_its_own_calls(self):
        profile = (self.folder / "midstride.xml").read_text()
        times = dict(re.findall(r'call="(\d+)" call-seconds="([\d.]+)"', profile))
        narrowed = self.report("--only", "shop.c:57")
        longest = max(float(times[str(sample["call"])]) for sample in narrowed["samples"])
        self.assertLess(longest, self.report()["scope"]["call_seconds"]["max"])
        self.assertIsNone(narrowed["scope"]["call_seconds"])
        text = self.midstride("report", "--only", "shop.c:57").stdout
        self.assertSays(text, "that the narrowed samples are in", f"max {1000 * longest:.0f} ms.")
        self.assertNotIn("p99", text)

    def test_mine(self):
        for mine, function in ("shop.c", "run"), ("libsqlite3", "show_customer"):
            shown = self.review(f"mine {mine}", "show 1", "frame")
            frame = shown.removeprefix(self.review(f"mine {mine}", "show 1"))
            self.assertRegex(frame, rf"^#\d+ +{function}\n")
        self.assertNotRegex(
            self.midstride("report", "--mine", "libsqlite3").stdout, r"#\d+ +run  shop.c:32"
        )
        self.assertRegex(self.midstride("report").stdout, r"#\d+ +run  shop.c:32")
        self.assertWarns(self.report("--mine", "elsewhere"), "--mine elsewhere")


class HardToShow(Case):
    can_share_cpus = True

    def test_long_names_many_threads_and_no_debug_info_fit_in_80_columns(self):
        self.environment["COLUMNS"] = "80"
        commands = [
            "summary",
            "lines",
            "functions",
            "tree",
            "stacks",
            "waits",
            "values",
            "threads",
            "list",
            "next",
            "frame",
            "show 1 full",
            "butterfly main",
            "source main",
            "asm main",
            "calls",
            "help",
        ]
        for command in (
            [program("templates.cc", "-O0")],
            [program("game.c", "-O0"), "200", "mix"],
            [program("templates.cc", "-O2", "-g0")],
        ):
            report = self.record("--loop", "auto", "-n", "20", *command)
            text = self.last.stderr + self.review(*commands)
            self.assertLessEqual(max(map(len, text.splitlines())), 80)
            self.assertLess(len(self.last.stderr.splitlines()), 100)
            if "game" not in command[0]:
                self.assertGreater(max(len(row["name"]) for row in report["functions"]), 2700)
                self.assertIn("grind<", self.last.stderr)
                self.assertEqual(
                    self.report("--only", "operator[]")["n"], seen(report, "Table::operator[]")
                )
        self.assertSays(self.last.stderr, "templates has no debug info")
        self.assertRegex(self.review("asm operator[]"), r"\d+/20 .* 0x\w+  call +<.*grind")


class Tags(WithShop):
    def test_by_pattern_they_count_in_all_samples_and_are_saved(self):
        self.assertRegex(
            self.review('tag "orders scan" shop.c:57', "tag few 1 3-4", "save"),
            rf"orders scan +{self.orders}/20",
        )
        self.assertEqual(self.tags(), {"orders scan": (self.orders, 20), "few": (3, 20)})
        self.assertEqual(self.report("--only", "orders scan")["n"], self.orders)
        self.review("untag few 3", 'untag "orders scan"', "save")
        self.assertEqual(self.tags(), {"few": (2, 20)})

    def test_by_eye_they_count_in_the_samples_looked_at(self):
        self.review("next", "tag slow", "next", "next", "tag slow", "next", "save")
        self.assertEqual(self.tags(), {"slow": (2, 4)})
        self.assertRegex(self.review("tags"), r"slow \* +2/4 +50% \(19-81\) .* 2x")

    def test_unsaved_ones_get_a_warning(self):
        self.assertSays(self.midstride("review", "-e", "tag a 1").stderr, "not saved")
        self.assertEqual(self.tags(), {})

    def test_the_walk(self):
        result = self.midstride("review", input="walk\nscan of orders\n\n1\nother\nq\nsave\n")
        self.assertSays(
            result.stdout,
            "What is it doing, and why? [1] scan of orders",
            "Seen on 2 of 3",
            "have to be done",
        )
        self.assertEqual(self.tags(), {"scan of orders": (2, 4), "other": (1, 4)})


class Prompt(WithShop):
    def open(self, **size):
        terminal = self.terminal("review", **size)
        terminal.expect(PROMPT)
        return terminal

    def test_tab_completes_commands_functions_files_and_tags(self):
        terminal = self.open()
        for keys, result in (
            ("butt\tshow_c\t", "CALLED FROM"),
            ("source shop.\t", "snprintf"),
            ("tag wasteful 1", "1/20"),
            ("only was\t", "1 of 20 samples"),
        ):
            terminal.type(keys + "\r")
            terminal.expect(f"(?s){result}.*{PROMPT}")

    def test_history_is_kept(self):
        self.environment["XDG_STATE_HOME"] = str(self.folder / "state")
        for keys in "estimate 2 4\r", "\x1b[A\r":
            terminal = self.open()
            terminal.type(keys)
            terminal.expect(f"(?s)19 to 81%.*{PROMPT}")
            terminal.type("\x04")
            self.assertEqual(terminal.status(), 0)
        self.assertEqual((self.folder / "state/midstride/history").read_text(), "estimate 2 4\n")

    def test_only_long_output_goes_through_the_pager(self):
        for pager, expected in ("sed s/^/paged:/", "paged:.*estimate S N"), (
            "no-such-pager",
            "  estimate S N",
        ):
            self.environment["PAGER"] = pager
            terminal = self.open(rows=15)
            terminal.type("estimate 2 4\r")
            self.assertNotIn("paged", terminal.expect(f"(?s)81%.*{PROMPT}"))
            terminal.type("help\r")
            terminal.expect(expected)

    def test_ctrl_c_cancels_a_line_and_ends_a_walk(self):
        terminal = self.open()
        terminal.type("quit")
        terminal.expect("quit")
        terminal.type("\x03")
        terminal.expect(PROMPT)
        terminal.type("walk\r")
        terminal.expect(r"(?s)and why\?.*> ")
        terminal.type("\x03")
        terminal.expect(f"(?s)no tags yet.*{PROMPT}")

    def test_unsaved_tags_are_asked_about(self):
        for answer, saved in ("n", {}), ("y", {"kept": (1, 20)}):
            terminal = self.open()
            terminal.type("tag kept 1\r")
            terminal.expect(f"(?s)1/20.*{PROMPT}")
            terminal.type("\x04")
            terminal.expect("Save the tags")
            terminal.type(answer + "\r")
            self.assertEqual((terminal.status(), self.tags()), (0, saved))

    def test_several_pasted_commands(self):
        terminal = self.open()
        terminal.type("\x1b[200~estimate 2 4\r\n\r\nestimate 1 1\n\x1b[201~\r")
        terminal.expect(f"(?s)Seen on 2 of 4.*Seen on 1 of 1.*{PROMPT}")

    def test_it_follows_a_resize(self):
        terminal = self.open(columns=120)
        fcntl.ioctl(terminal.descriptor, termios.TIOCSWINSZ, struct.pack("4H", 50, 80, 0, 0))
        terminal.type("lines\r")
        output = terminal.expect(r"(?s)LINES.*shop.c:\d+[^\n]*\n")
        lines = re.sub(r"\x1b\[[\d?]*\w", "", output.partition("LINES")[2]).splitlines()
        self.assertBetween(max(map(len, lines)), 70, 80)

    def test_the_terminal_is_restored_at_sigterm(self):
        terminal = self.open()
        self.assertFalse(terminal.echoes())
        terminal.process.terminate()
        self.assertEqual((terminal.process.wait(20), terminal.echoes()), (-signal.SIGTERM, True))

    def test_and_around_ctrl_z(self):
        terminal = self.terminal("review", shell=True)
        terminal.expect(PROMPT)
        terminal.type("estimate 2\x1a")
        terminal.expect("Stopped")
        self.assertTrue(terminal.echoes())
        terminal.type("fg\r")
        terminal.expect(PROMPT)
        self.assertFalse(terminal.echoes())
