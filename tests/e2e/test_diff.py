"""`diff`. The rate of false alarms is in tests/unit/test_diff.c, and shop.c in test_shop.py."""

import json

import support
from harness import INSERT, QUERY, Case

SOURCE = """#include "work.h"
%s
KEEP void job(void)
{
    int first = 0;
    usleep(%s);
    int second = first;
    usleep(100000);
    int third = second;
    %s
    STAY_ON_STACK();
}
int main(void) { job(); job(); }
"""


class Diff(Case):
    can_share_cpus = True

    def diff(self, *arguments):
        return json.loads(self.midstride("diff", "--format", "json", *arguments).stdout)

    def test_lines_that_moved_or_were_edited_are_followed(self):
        for name, edits in (
            ("old", ("", "400000", "usleep(100000);")),
            ("new", ("\n\n", "20000", "")),
        ):
            (self.folder / name).mkdir()
            source = self.write(f"{name}/{name}.c", SOURCE % edits)
            self.tool("gcc", "-g", "-I", support.TESTS / "programs", "-o", f"{name}/job", source)
            self.midstride("run", "--no-locals", "-o", f"{name}.xml", "-f", "job", f"{name}/job")
        diff = self.diff("old.xml", "new.xml")
        lines = {row["before_line"]: row for row in diff["lines"] if row["function"] == "job"}
        self.assertEqual(
            {old: (row["after_line"], row["significant"]) for old, row in lines.items() if old},
            {6: (8, True), 8: (10, False), 10: (None, True)},
        )
        self.assertAlmostEqual(lines[6]["before_seconds"], 0.4, delta=0.06)
        self.assertEqual((diff["per"], diff["significant"]), ("call", True))
        self.assertBetween(600 / 120, diff["low"], diff["high"])
        self.assertBetween(6, diff["predicted"]["low"], diff["predicted"]["high"])
        text = self.midstride("diff", "old.xml", "new.xml").stdout
        self.assertSays(text, "x faster", "if old.c:6, old.c:10 cost nothing", "(was 6) new.c:8")
        self.assertSays(self.midstride("diff", "new.xml", "old.xml").stdout, "x slower")

    def test_a_profile_against_itself(self):
        diff = self.diff(INSERT, INSERT)
        self.assertEqual(diff["speedup"], 1)
        for kind in "functions", "lines", "waits":
            self.assertEqual(len(diff[kind]), len(self.report(INSERT)[kind]))
            self.assertEqual({row["significant"] for row in diff[kind]}, {False})
        self.assertSays(self.midstride("diff", INSERT, INSERT).stdout, "may be noise")

    def test_waits_are_followed_to_another_folder(self):
        moved = self.write("moved.xml", INSERT.read_text().replace("/shop.db", "/other/shop.db"))
        for row in self.diff(INSERT, moved)["waits"]:
            self.assertEqual(row["before_seconds"], row["after_seconds"])

    def test_without_calls_it_compares_runs(self):
        filtered = QUERY.read_text().replace('"breakpoint"', '"filter"').replace(' calls="100"', "")
        diff = self.diff(QUERY, self.write("filter.xml", filtered))
        self.assertEqual((diff["per"], diff["speedup"]), ("run", 1))
        self.assertAlmostEqual(diff["before_seconds"], self.report(QUERY)["scope"]["seconds"])
        self.assertWarns(self.diff(QUERY, INSERT), "the scopes differ")

    def test_what_no_sample_has_is_not_taken_as_free(self):
        gone = self.write("gone.xml", QUERY.read_text().replace('line="57"', 'line="58"'))
        diff = self.diff("--only", "shop.c:57", QUERY, gone)
        self.assertEqual(diff["after_seconds"], 0)
        self.assertBetween(diff["low"], 1.5, diff["before_seen"])

    def test_other_tools_stacks_are_compared_by_share(self):
        stacks = "main (a.c:{});read 80\nmain (a.c:{});draw {}\n"
        before = self.write("a", stacks.format(5, 7, 20))
        after = self.write("b", stacks.format(15, 17, 400))
        diff = self.diff(before, after)
        self.assertEqual((diff["per"], diff["speedup"]), (None, None))
        self.assertEqual({row["before_line"]: row["line"] for row in diff["lines"]}, {5: 15, 7: 17})
        self.assertRegex(self.midstride("diff", before, after).stdout, r"read +80% +17% +-63%")

    def test_mistakes(self):
        self.assertSays(self.midstride("diff", QUERY, status=2).stderr, "needs two files")
        self.assertSays(self.midstride("diff", QUERY, "gone", status=2).stderr, "cannot read gone")
