"""`report` and `review`, on a real profile of format 1."""

import json
import re
import shutil

import support
from harness import INSERT, QUERY, Case


class WithProfile(Case):
    can_share_cpus = True

    def setUp(self):
        super().setUp()
        shutil.copy(QUERY, self.folder / "midstride.xml")

    def edited(self, name, *replacements):
        text = QUERY.read_text()
        for pattern, replacement in zip(replacements[::2], replacements[1::2]):
            text, count = re.subn(pattern, replacement, text)
            self.assertGreater(count, 0)
        (self.folder / name).write_bytes(text.encode())
        return name


class Report(WithProfile):
    def test_the_json_adds_up(self):
        report = self.report()
        self.assertEqual(
            (report["format"], report["command"], report["n"]), (1, ["./shop", "query"], 20)
        )
        self.assertEqual(sum(sample["weight"] for sample in report["samples"]), 20)
        self.assertAlmostEqual(report["interval_seconds"] * 20, report["scope"]["seconds"])
        times = report["scope"]["call_seconds"]
        self.assertAlmostEqual(times["total"], times["mean"] * 100)
        self.assertTrue(0 < times["median"] <= times["p99"] <= times["max"])
        self.assertEqual(sum(row["self"] for row in report["functions"]), 20)
        for rows in report["functions"], report["lines"]:
            self.assertEqual(rows, sorted(rows, key=lambda row: -row["seen"]))
            for row in rows:
                self.assertAlmostEqual(row["estimate"], (row["seen"] + 1) / 22)
                self.assertAlmostEqual(row["speedup"], 1 / (1 - row["estimate"]))
                self.assertAlmostEqual(row["seconds"], row["seen"] * report["interval_seconds"])
                self.assertTrue(row["low"] < row["estimate"] < row["high"])
        for row in report["functions"]:
            self.assertEqual(
                row["seen"],
                sum(
                    sample["weight"]
                    for sample in report["samples"]
                    if row["name"] in support.names(sample)
                ),
            )

    def test_a_format_1_file_with_waits_labels_and_tags_opens_whole(self):
        report = self.report(INSERT)
        self.assertEqual(
            {row["name"]: row["calls"] for row in report["labels"]}, {"0": 50, "1": 50}
        )
        syncs = sum(row["seen"] for row in report["waits"] if row["syscall"] == "fdatasync")
        self.assertEqual(
            {row["name"]: (row["seen"], row["of"]) for row in report["tags"]},
            {"syncing": (syncs, 20), "by eye": (1, 2)},
        )
        self.assertEqual(report["samples"][0]["watches"], {"in_transaction": "0"})
        self.review("save again.xml", files=[INSERT])
        self.assertEqual(self.report("again.xml"), report)

    def test_the_text_fits_and_shows_whole_samples(self):
        for width in 80, 120:
            self.environment["COLUMNS"] = str(width)
            text = self.midstride("report").stdout
            self.assertBetween(max(map(len, text.splitlines())), width - 10, width)
            self.assertEqual(len(re.findall(r"^SAMPLE \d+", text, re.M)), 3)
            self.assertSays(text, "shop.c:57", 'sql="SELECT', "Next: midstride review")
        self.assertEqual(self.midstride("report", "--show", "all").stdout.count("SAMPLE"), 20)
        self.assertNotIn("SAMPLE", self.midstride("report", "--show", "0").stdout)

    def test_output_to_a_file(self):
        self.assertEqual(self.midstride("report", "--format", "json", "-o", "out").stdout, "")
        self.assertEqual(json.loads((self.folder / "out").read_text()), self.report())

    def test_colour_only_on_a_terminal(self):
        for no_colour, expected in ("", True), ("1", False):
            self.environment["NO_COLOR"] = no_colour
            terminal = self.terminal("report")
            self.assertEqual((terminal.status(), b"\x1b[1m" in terminal.all), (0, expected))

    def test_text_stays_text(self):
        odd = self.edited("odd.xml", "show_customer|SELECT", r"\\x1b[2J\\xff\\x0a&lt;")
        text = self.midstride("report", odd).stdout + self.review(
            "next", "frame", "list", "lines", files=[odd]
        )
        self.assertNotIn("\x1b", text)
        self.assertIn(r"\x1b[2J\xff\x0a<", text)
        self.assertEqual(self.report(odd)["scope"]["function"], "\x1b[2J\\xff\n<")

    def test_saved_by_another_editor(self):
        for change in (
            ("\n", "\r\n"),
            ("\n", "\n\n"),
            (r"\A", "\ufeff"),
            ("<scope", "<!-- a note --><later/><scope"),
        ):
            self.assertEqual(self.report(self.edited("saved.xml", *change)), self.report())

    def test_a_cut_file_gives_its_whole_samples(self):
        text = QUERY.read_text()[:-3000]
        (self.folder / "cut.xml").write_text(text)
        report = self.report("cut.xml")
        self.assertEqual(report["samples"], self.report()["samples"][: text.count("</sample>")])
        self.assertWarns(report, "cut.xml was cut short")


class Merging(WithProfile):
    def test_each_is_thinned_to_the_widest_interval(self):
        one = self.report()
        shorter = self.edited(
            "short.xml",
            r'(<scope.*? seconds=")[^"]*',
            rf'\g<1>{one["scope"]["seconds"] / 4}',
            'function="run"',
            'function="other"',
        )
        merged = self.report("midstride.xml", shorter)
        self.assertEqual((merged["n"], support.seen(merged, "other")), (25, 5))
        self.assertAlmostEqual(merged["interval_seconds"], one["interval_seconds"])
        self.assertEqual((merged["scope"]["calls"], len(merged["runs"])), (200, 2))
        self.assertEqual([sample["id"] for sample in merged["samples"]], list(range(1, 26)))
        self.assertEqual(merged, self.report("midstride.xml", shorter))
        self.assertIn("/25", self.review("lines", files=["midstride.xml", shorter]))

    def test_different_scopes_are_refused(self):
        other = self.edited("other.xml", '<scope function="show_customer"', '<scope function="run"')
        self.assertSays(
            self.midstride("report", "midstride.xml", other, status=2).stderr,
            "different scopes",
            "other.xml has -f run",
        )


class Review(WithProfile):
    def ids(self, *commands):
        return re.findall(r"^SAMPLE (\d+)", self.review(*commands), re.M)

    def test_estimate(self):
        self.assertSays(self.review("estimate 2 4"), "50%", "19 to 81%", " 2x ")
        self.assertSays(self.review("estimate 5 4", status=2), "estimate 2 4")

    def test_stepping_visits_each_sample_once_in_a_fixed_random_order(self):
        order = self.ids(*["next"] * 20)
        self.assertEqual(sorted(map(int, order)), list(range(1, 21)))
        self.assertNotEqual(order, sorted(order, key=int))
        self.assertEqual(
            self.ids("next", "n", "prev", "show", "show 7"),
            [order[i] for i in (0, 1, 0, 0)] + ["7"],
        )
        self.assertSays(self.review(*["next"] * 21, status=2), "the last of the 20")

    def test_frames_and_locals(self):
        self.assertSays(self.review("show 1", "frame"), "> 32 if (sqlite3_exec(", "sql = 0x")
        self.assertRegex(
            self.review("show 1", "up", "locals").split("show_customer")[-1], r"id = \d+"
        )
        self.assertIn("#1  ", self.review("frame 2", "down"))
        self.assertSays(self.review("frame 99", status=2), "has frames 0 to")
        self.assertIn("<optimized out>", self.review("show 1 full"))
        self.assertNotIn("<optimized out>", self.review("show 1"))

    def test_lists(self):
        self.assertEqual(len(self.review("list").splitlines()), 21)
        self.assertRegex(self.review("lines"), r"shop.c:57 .* \d+/20 +\d+% \(\d+-\d+\)")
        self.assertRegex(
            self.review("functions 1"), r"show_customer .* 20/20.*\n\.\.\. and \d+ more"
        )

    def test_piped_commands_as_people_type_them(self):
        result = self.midstride(
            "review", input="# a note\r\n\r\n  lnies \r\nestimate  2\t4\r\nhelp"
        )
        self.assertSays(
            result.stdout, "A sample is one random moment", "SAMPLE", "19 to 81%", "quit"
        )
        self.assertSays(result.stderr, "Did you mean lines?")

    def test_at_a_terminal(self):
        terminal = self.terminal("review")
        terminal.expect(r"\(midstride\) ")
        terminal.type("\r")
        terminal.expect(r"(?s)SAMPLE.*\(midstride\) ")
        terminal.type("estimate 2 4\r")
        terminal.expect(r"(?s)81%.*\(midstride\) ")
        terminal.type("\x1b[A\r")
        terminal.expect(r"(?s)81%.*\(midstride\) ")
        terminal.type("\x04")
        self.assertEqual(terminal.status(), 0)
