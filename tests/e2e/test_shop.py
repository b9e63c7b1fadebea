"""The main job, on a program that uses the real SQLite."""

import json
import re

from harness import Case, variables
from support import names, program


def shop():
    return program("shop.c", "-O2", "-lsqlite3")


class Shop(Case):
    has_system_debug_files = True

    def test_the_cause_of_the_slow_inserts_is_in_the_first_thirty_lines(self):
        self.environment["COLUMNS"] = "80"
        report = self.record("-f", "save_order", "--", shop(), "insert")
        text = "\n".join(self.last.stderr.splitlines()[:30])
        self.assertSays(
            text, "shop.c:45", "INSERT INTO items VALUES(#,#,'sku-#')", "share one commit?"
        )
        self.assertRegex(text, r"f(data)?sync .*shop\.db-journal")
        (line,) = (
            row for row in report["lines"] if (row["function"], row["line"]) == ("save_order", 45)
        )
        self.assertGreater(line["waiting"], 60)
        self.assertEqual(
            sum(row["seen"] for row in report["waits"]), report["threads"][0]["waiting"]
        )

    def test_the_slow_query_is_on_the_first_screen(self):
        report = self.record("-f", "show_customer", "--", shop(), "query")
        self.assertRegex(self.last.stdout, r"^[\d.]+ ms per call\n$")
        first_screen = "\n".join(self.last.stderr.splitlines()[:24])
        self.assertEqual(re.search(r"shop\.c:\d+", first_screen)[0], "shop.c:57")

        self.assertEqual((report["n"], report["scope"]["calls"]), (100, 100))
        lines = [row for row in report["lines"] if row["function"] == "show_customer"]
        self.assertEqual(lines[0]["line"], 57)
        self.assertBetween(lines[0]["seen"], 50, 93)
        for sample in report["samples"]:
            self.assertEqual(names(sample)[-2:], ["show_customer", "main"])
            if sample["frames"][-2]["line"] == 57:
                self.assertIn(
                    "SELECT sum(total) FROM orders", variables(sample, "show_customer")["sql"]
                )
        unnamed = {row["name"] for row in report["functions"] if "+0x" in row["name"]}
        self.assertEqual(bool(unnamed), "sqlite" in str(report["missing_symbols"]))
        for name in unnamed:
            self.assertRegex(name, r"^\S+\.so[\d.]*\+0x[0-9a-f]+$")

        before = float(self.last.stdout.split()[0])
        fixed = "-o", "fixed.xml", "-f", "show_customer", shop(), "query", "fixed"
        after = float(self.midstride("run", "--scope", "breakpoint", *fixed).stdout.split()[0])
        diff = json.loads(
            self.midstride("diff", "--format=json", "midstride.xml", "fixed.xml").stdout
        )
        self.assertBetween(before / after, diff["low"], diff["high"])
        self.assertEqual([row["line"] for row in diff["lines"] if row["predicted"]][:1], [57])
