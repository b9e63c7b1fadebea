"""The sentences on the first screen, and what is kept off it."""

import re

import support
from harness import BLOCKED, INSERT, QUERY, Case
from support import program


class Conclusion(Case):
    can_share_cpus = True

    def finding(self, *arguments):
        sentences = self.report(*arguments)["finding"]
        self.assertSays(self.midstride("report", *arguments).stdout, " ".join(sentences))
        return " ".join(sentences)

    def folded(self, *stacks):
        return self.write("stacks", "".join(f"{stack}\n" for stack in stacks))

    def test_it_names_the_line_the_value_and_the_gain(self):
        report = self.report(QUERY)
        line = next(row for row in report["lines"] if row["line"] == 57)
        self.assertSays(
            self.finding(QUERY),
            f"The largest part of the time ({line['estimate']:.0%}) is in show_customer",
            "in show_customer at shop.c:57",
            'with sql = "SELECT sum(total) FROM orders WHERE customer=#"',
            f"would be {line['speedup']:.2g} times as fast",
        )

    def test_it_names_the_wait_and_the_blocker(self):
        self.assertSays(self.finding(INSERT), "at shop.c:45, mostly waiting in fdatasync")
        self.assertSays(
            self.finding(BLOCKED),
            "mostly waiting for the mutex outer.",
            'the holder "blocked" is in rebuild at blocked.c:72',
            'with index = "orders_by_date"',
        )

    def test_it_claims_no_more_than_the_samples_hold(self):
        flat = self.folded(*(f"main;step{i};work{i} 5" for i in range(20)))
        self.assertRegex(self.finding(flat), "^Nothing stands out")
        spread = self.folded(*(f"main;step{i};malloc 3\nmain;step{i} 2" for i in range(20)))
        self.assertSays(self.finding(spread), "(60%) is in malloc itself")
        self.assertSays(self.finding(self.folded("main;f 3")), "too few samples")
        self.assertRegex(self.finding(self.folded("main;f 11", "main;g 9")), "^The largest part")

    def test_it_names_a_callee_whose_time_is_spread_over_its_lines(self):
        spread = (f"serve (a.c:3);scan (a.c:1{i});step{i} 5" for i in range(9))
        stacks = self.folded(*spread, "serve (a.c:4);reply 20")
        self.assertSays(self.finding(stacks), "in serve at a.c:3, mostly within scan")

    def test_a_buffer_or_a_number_counts_only_on_a_line_that_names_it(self):
        text = QUERY.read_text().replace("run(db, sql);", "commit(db);")
        text = re.sub(r'<argument name="sql">.*\n', "", text)
        self.assertNotIn(" with ", self.finding(self.write("other.xml", text)))
        text = text.replace('<local name="sql">', '<local name="sql">0x1234 ')
        self.assertIn(" with sql = ", self.finding(self.write("pointer.xml", text)))

    def test_a_profile_from_aarch64(self):
        self.assertSays(
            self.finding(support.TESTS / "data/aarch64.xml"),
            "in quote at prices.c:47, mostly waiting for the mutex price_lock",
            'the holder "refresher" is in load_prices at prices.c:27',
            'with supplier = "acme"',
        )

    def test_a_narrowed_report_says_by_what(self):
        text = self.midstride("report", "--only", "shop.c:59", "--exclude", "main2", QUERY).stdout
        self.assertSays(text, "(only shop.c:59, exclude main2)", "of this time")

    def test_a_value_that_never_changes_is_no_finding(self):
        first_screen = self.midstride("report", "--show", "0", INSERT).stdout
        self.assertIn("in_transaction", [row["name"] for row in self.report(INSERT)["values"]])
        self.assertNotIn("in_transaction = 0  in save_order", first_screen)
        self.assertNotIn("in_transaction", self.finding(INSERT))

    def test_folding_keeps_the_names_and_no_speedup_is_one(self):
        unnamed = ";".join(f"pg+0x{i}0" for i in range(10))
        stack = f"run;{unnamed};heap_update;XactLockTableWait;pg+0xf0;epoll_wait 400"
        text = self.midstride("report", self.folded(stack, "run;tiny 1")).stdout
        self.assertIn("13 frames: heap_update > XactLockTableWait\n", text)
        self.assertRegex(text, r"\ntiny .* -\n")

    def test_a_warning_stays_on_top_and_its_advice_goes_to_the_end(self):
        warning = "<warning>only 20 samples. Runs are brief. Use --loop auto.</warning><module "
        profile = self.write("warned.xml", QUERY.read_text().replace("<module ", warning, 1))
        text = self.midstride("report", profile).stdout
        self.assertIn("Warning: only 20 samples.\n", text.split("WHERE")[0])
        self.assertIn("\nAdvice: Runs are brief. Use --loop auto.", text.split("SAMPLE")[-1])

    def test_a_short_screen_keeps_the_users_own_lines_before_a_librarys(self):
        stacks = {"helper job rebuild": 14, "helper job append": 5, "noise usleep nanosleep": 15}
        stacks |= {"first": 1, "second": 1, "third": 1}
        functions = sorted({name for stack in stacks for name in stack.split()})
        places = "".join(
            f'<place id="{number}" function="{name}" file="{name}.c" line="1" '
            f'module="{"/lib/libc.so.6" if "sleep" in name else "/own"}"/>'
            for number, name in enumerate(functions, 1)
        )
        samples = "".join(
            f'<sample weight="{weight}">'
            + "".join(f'<frame place="{functions.index(f) + 1}"/>' for f in stack.split()[::-1])
            + "</sample>"
            for stack, weight in stacks.items()
        )
        for warnings in range(30):
            head = '<midstride format="1"><scope seconds="1" n="37"/>'
            head += "".join(f"<warning>Doubt {i}.</warning>" for i in range(warnings))
            text = f'{head}<module path="/own" executable="1"/>{places}{samples}</midstride>'
            report = self.midstride("report", self.write("own.xml", text)).stdout
            where = report.split("\nWHERE")[1].split("\n\n")[0]
            if "nanosleep" not in where:
                return self.assertIn("rebuild", where)
        self.fail("the tree never gave way")

    def test_help_in_a_walk_is_no_tag(self):
        text = self.midstride("review", QUERY, input="walk\nhelp\nreading\nq\n").stdout
        self.assertEqual(" ".join(text.split()).count("Your answer becomes"), 2)
        self.assertIn("[1] reading", text)


class Busy(Case):
    has_system_debug_files = True
    binary = support.RELEASE

    def test_threads_that_wait_for_others_do_not_lead(self):
        for case, options in ("queue", []), ("child", ["--children"]):
            self.record(*options, program("blocked.c", "-O2"), case, "1")
            where = self.last.stderr.split("\nWHERE (n = ")[1].split("\n\n")[0]
            self.assertIn("rebuild  usleep", where)
            self.assertNotRegex(where, "sem_wait|cond_wait|wait4")
