"""The HTML report, in headless Chromium."""

import random
import re

import harm
import support
from browser import Browser
from harness import BLOCKED, INSERT, QUERY, Case


class Html(Case):
    can_share_cpus = True

    def open(self, *arguments, **window):
        self.midstride("report", "--format", "html", "-o", "report.html", *arguments)
        if not hasattr(self, "browser"):
            self.browser = Browser(self.folder)
            self.addCleanup(self.browser.close)
        self.browser.open(self.folder / "report.html", **window)
        return self.browser

    def tearDown(self):
        self.assertEqual(self.browser.heard("Runtime.exceptionThrown", "Log.entryAdded"), [])
        requests = self.browser.heard("Network.requestWillBeSent")
        self.assertEqual([request["type"] for request in requests], ["Document"])

    def width(self, selector, text=""):
        return self.browser.value(
            f"[...document.querySelectorAll('{selector}')]"
            f".find(e => e.textContent.includes('{text}')).getBoundingClientRect().width"
        )

    def selected(self):
        """The number of samples, and the chips."""
        count = re.search(r"[\d,]+", self.browser.texts("#chosen")[0])[0]
        return int(count.replace(",", "")), *self.browser.texts(".chip")

    def bars(self):
        """Each one's calls and samples."""
        titles = self.browser.value(
            "[...document.querySelectorAll('.histogram *')].map(e => e.title)"
        )
        for title in titles:
            self.assertNotRegex(title, r"of (.*) to \1;")
        return [(int(title.split()[0]), int(title.split()[-2])) for title in titles]

    def test_one_selection_that_is_in_the_address(self):
        page = self.open(INSERT)
        page.click("td button", "shop.db-journal")
        by_wait = self.selected()
        page.click("#flame button", "sqlite3VdbeHalt")
        both = self.selected()
        self.assertEqual(both[1:], (by_wait[1], "under sqlite3VdbeHalt"))
        self.assertEqual(sum(seen for _, seen in self.bars()), both[0])
        self.assertEqual(
            len([row for row in page.texts("#causes td button") if "fdatasync" in row]), 1
        )
        self.assertEqual(page.texts("#flame button")[-1], "fdatasync")
        page.visit(page.value("location.href"), anew=True)
        self.assertEqual(self.selected(), both)
        page.click(".chip", "wait")
        self.assertEqual(self.selected()[1:], both[2:])
        page.value("history.back()")
        harm.eventually(lambda: self.selected() == both)
        page.visit(
            page.value("location.href").split("#")[0] + "#line=x&time=y&value=at&z=1", anew=True
        )
        self.assertEqual(self.selected()[0], 0)

    def test_labels_go_by_the_measured_time_of_their_calls(self):
        text = INSERT.read_text().replace('<label name="0"', '<label name="most"')
        text = text.replace(
            '<label name="1" calls="50" seconds="4.18255555"',
            '<label name="1" calls="1" seconds="9"',
        )
        text = re.sub(r' label="[01]"', ' label="most"', text)
        page = self.open(self.write("labels.xml", text))
        rows = page.texts("#causes section:first-child tbody tr")
        self.assertRegex(
            " | ".join(" ".join(row.split()) for row in rows), r"^1 .*9\.0 s.* \| most .*4\.3 s"
        )

    def test_each_bar_opens_what_it_counts(self):
        page = self.open(QUERY)
        bars = self.bars()
        self.assertEqual(sum(seen for _, seen in bars), self.selected()[0])
        for number, (calls, seen) in enumerate(bars, 1):
            if seen:
                page.click(f".histogram :nth-child({number})")
                self.assertEqual((self.selected()[0], calls > 0), (seen, True))

    def test_the_timeline_selects_a_time_and_a_thread(self):
        page, report = self.open(BLOCKED), self.report(BLOCKED)
        page.drag("#marks", 0.25, 0.75)
        start, end = map(float, page.value("location.hash").split("=")[1].split("_"))
        within = [sample for sample in report["samples"] if start <= sample["seconds"] <= end]
        self.assertAlmostEqual(self.selected()[0], sum(one["weight"] for one in within), delta=2)
        self.assertBetween(self.selected()[0], 6, 14)
        page.click("#lanes button")
        self.assertEqual(self.selected()[2], f"thread blocked {report['threads'][0]['tid']}")

    def test_search_finds_values_and_draws_the_smallest_match(self):
        page = self.open(QUERY)
        page.press("/", *"email=")
        self.assertEqual(self.selected()[0], self.report("--only", "value:email=", QUERY)["n"])
        deep = ";".join(f"level{i}" for i in range(90))
        page = self.open(self.write("stacks", f"main;needle 9000\nmain;{deep};needle2 1\n"))
        page.press("/", *"needle")
        self.assertEqual(page.texts("#flame .match"), ["needle", "needle2"])
        page.press("2")
        self.assertGreater(page.value("document.getElementById('flame').scrollTop"), 1000)

    def test_on_a_phone_nothing_is_cut_and_the_samples_come_into_sight(self):
        paths = iter(
            ["/srv/tenants/first/databases/data.db", "/srv/tenants/other/databases/data.db"] * 20
        )
        text = re.sub('target="[^"]*"', lambda _: f'target="{next(paths)}"', INSERT.read_text())
        page = self.open(self.write("paths.xml", text), width=390, height=800)
        self.assertSays(page.texts("#causes")[0], "…/first/databases/data.db", "…/other/databases")
        cells = "[...document.querySelectorAll('td, td button')]"
        self.assertFalse(page.value(f"{cells}.some(e => e.scrollWidth > e.clientWidth)"))
        page.click("#flame button", "sqlite3VdbeHalt")
        self.assertLess(
            page.value("document.getElementById('sample').getBoundingClientRect().top"), 700
        )

    def test_narrowed_it_has_the_ranges_of_the_text(self):
        narrowing = "--only", "shop.c:59", QUERY
        page = self.open(*narrowing)
        text = self.midstride("report", *narrowing).stdout
        speedup = re.search(r"shop.c:59 .* ([\d.]+x \(\S+\))\n", text)[1]
        self.assertIn(speedup.replace("x", "×").replace("-", "–"), page.texts("td"))
        self.assertNotIn("median", page.texts("header")[0])
        self.assertSays(page.texts("header")[0], "narrowed from", "(only shop.c:59)")
        calls = {sample["call"] for sample in self.report(*narrowing)["samples"]}
        self.assertEqual(sum(count for count, _ in self.bars()), len(calls))

        narrowed = page.texts("#causes td")
        self.open(QUERY).click("td button", "shop.c:59")
        self.assertEqual(self.browser.texts("#causes td")[:10], narrowed[:10])

    def test_blockers_are_in_a_table_in_the_graph_and_under_a_sample(self):
        text = self.open(BLOCKED).texts("body")[0]
        self.assertSays(text.lower(), "[blocked by holder]", "blocked by holder blocked", "rebuild")
        self.assertSays(text, "In the holder, ")

    def test_a_value_of_the_blockers_selects_the_samples_that_wait_for_it(self):
        self.open(BLOCKED).click("td button", "index = ")
        report = self.report(BLOCKED)
        seen = round(support.blamed(report, "rebuild") * report["n"])
        self.assertEqual(self.selected(), (seen, 'blocker-value index = "orders_by_date"'))

    def test_findings_lead_to_samples_by_mouse(self):
        page, report = self.open(INSERT), self.report(INSERT)
        self.assertSays(page.texts("header")[0], "save_order in ./shop insert", "one commit?")
        label = max(report["labels"], key=lambda row: row["seconds"])
        whole = self.width(".range")
        self.assertAlmostEqual(self.width(".share") / whole, label["estimate"], delta=0.01)
        self.assertAlmostEqual(
            self.width(".span") / whole, label["high"] - label["low"], delta=0.01
        )
        self.assertEqual(sum(calls for calls, _ in self.bars()), 100)

        page.click("td button", "shop.db-journal")
        wait = next(row for row in report["waits"] if "journal" in row["target"])
        self.assertEqual(self.selected()[0], wait["seen"])
        page.press("Escape")
        page.click("td button", "INSERT INTO")
        sql = next(row for row in report["values"] if "INSERT" in row["value"])
        self.assertEqual(self.selected(), (sql["seen"], f'value sql = {sql["value"]}'))
        page.press("Escape")

        count = support.seen(report, "sqlite3VdbeHalt")
        whole = self.width("#flame")
        self.assertAlmostEqual(self.width("#flame *", "VdbeHalt") / whole, count / 20, delta=0.01)
        page.click("#flame button", "sqlite3VdbeHalt")
        self.assertAlmostEqual(self.width("#flame *", "VdbeHalt"), self.width("#flame"), delta=1)
        self.assertEqual(self.selected(), (count, "under sqlite3VdbeHalt"))
        self.assertSays(page.texts("#sample")[0], "45 run(db, sql);", 'sql = "INSERT INTO items')

    def test_by_keyboard_and_in_both_themes(self):
        page, report = self.open(INSERT, scheme="dark"), self.report(INSERT)

        def background():
            colour = page.value("getComputedStyle(document.body).backgroundColor")
            return int(re.search(r"\d+", colour)[0])

        self.assertLess(background(), 50)
        page.press("Tab", "Enter")
        self.assertGreater(background(), 200)
        page.press("/", *"fdatas")
        self.assertEqual(self.selected(), (support.seen(report, "fdatasync"), 'search "fdatas"'))
        self.assertEqual(set(page.texts("#flame .match")), {"fdatasync"})
        page.value("document.querySelector('#flame [tabindex=\"0\"]').focus()")
        page.press("ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp", "Enter")
        self.assertEqual(self.selected()[2], "under run")
        page.press("Tab", "Enter", "Tab", "Tab", "Tab")
        self.assertEqual(page.value("document.activeElement.tagName"), "SUMMARY")
        first = page.texts("#sample h3")
        page.press("n")
        self.assertNotEqual(page.texts("#sample h3"), first)
        self.assertEqual(page.value("document.activeElement.id"), "samples")
        page.press("p")
        self.assertEqual(page.texts("#sample h3"), first)
        page.press("Escape", "Escape")
        self.assertEqual(self.selected(), (20,))
        self.assertEqual(page.value("document.activeElement.id"), "samples")

    def test_text_stays_text(self):
        odd = "</script><!--<script><img src=x>/* scripts */"
        escaped = odd.replace("<", "&lt;")
        text = re.sub("(?<=<word>)insert|INSERT|sqlite3_step", escaped, INSERT.read_text())
        page = self.open(self.write("odd.xml", text), width=500)
        self.assertEqual(page.value("document.images.length + document.scripts.length"), 2)
        for selector in "h1", "#causes", "#sample":
            self.assertIn(odd, page.texts(selector)[0])
        self.assertTrue(page.value("document.documentElement.scrollWidth <= innerWidth"))

    def test_ten_thousand_samples_and_none(self):
        choice = random.Random(1)
        stacks = [
            ["main"] + [f"f{level}_{choice.randrange(level + 2)}" for level in range(20)]
            for _ in range(10000)
        ]
        page = self.open(self.write("many", "".join(f"{';'.join(s)} 1\n" for s in stacks)))
        page.click("#flame button", "f0_1")
        count = sum("f0_1" in stack for stack in stacks)
        self.assertEqual(self.selected(), (count, "under f0_1"))
        self.assertLess(page.value("document.querySelectorAll('*').length"), 10000)
        self.assertIn("0 samples", self.open(self.empty()).texts("header")[0])

    def empty(self):
        return self.write("empty.xml", '<midstride format="1"><scope/></midstride>')
