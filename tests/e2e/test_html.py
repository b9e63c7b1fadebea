"""The HTML report, in headless Chromium."""

import random
import re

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

    def test_narrowed_it_has_the_ranges_of_the_text(self):
        narrowing = "--only", "shop.c:59", QUERY
        page = self.open(*narrowing)
        text = self.midstride("report", *narrowing).stdout
        speedup = re.search(r"shop.c:59 .* ([\d.]+x \(\S+\))\n", text)[1]
        self.assertIn(speedup.replace("x", "×").replace("-", "–"), page.texts("td"))
        self.assertEqual(
            (page.texts(".histogram"), "median" in page.texts("header")[0]), ([], False)
        )

    def test_blockers_are_in_a_table_in_the_graph_and_under_a_sample(self):
        text = self.open(BLOCKED).texts("body")[0]
        self.assertSays(text.lower(), "[blocked by holder]", "blocked by holder blocked", "rebuild")
        self.assertSays(text, "In the holder, ")

    def test_findings_lead_to_samples_by_mouse(self):
        page, report = self.open(INSERT), self.report(INSERT)
        self.assertSays(page.texts("header")[0], "save_order in ./shop insert", "one commit?")
        label = report["labels"][0]
        whole = self.width(".range")
        self.assertAlmostEqual(self.width(".share") / whole, label["estimate"], delta=0.01)
        self.assertAlmostEqual(
            self.width(".span") / whole, label["high"] - label["low"], delta=0.01
        )
        titles = page.value("[...document.querySelectorAll('.histogram *')].map(e => e.title)")
        self.assertEqual(sum(int(title.split()[0]) for title in titles), 100)

        page.click("td button", "shop.db-journal")
        wait = next(row for row in report["waits"] if "journal" in row["target"])
        self.assertSays(page.texts("#chosen")[0], f'{wait["seen"]} samples with {wait["syscall"]}')
        page.click("td button", "INSERT INTO")
        sql = next(row for row in report["values"] if "INSERT" in row["value"])
        self.assertSays(page.texts("#chosen")[0], f'{sql["seen"]} samples with sql')

        count = support.seen(report, "sqlite3VdbeHalt")
        whole = self.width("#flame")
        self.assertAlmostEqual(self.width("#flame *", "VdbeHalt") / whole, count / 20, delta=0.01)
        page.click("#flame button", "sqlite3VdbeHalt")
        self.assertAlmostEqual(self.width("#flame *", "VdbeHalt"), self.width("#flame"), delta=1)
        self.assertSays(page.texts("#chosen")[0], f"{count} samples under sqlite3VdbeHalt")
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
        self.assertSays(page.texts("#matched")[0], f'{support.seen(report, "fdatasync")} of 20')
        self.assertEqual(set(page.texts("#flame .match")), {"fdatasync"})
        page.press("Tab", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp", "Enter")
        self.assertSays(page.texts("#chosen")[0], "samples under run")
        first = page.texts("#sample h3")
        page.press("n")
        self.assertNotEqual(page.texts("#sample h3"), first)
        page.press("p")
        self.assertEqual(page.texts("#sample h3"), first)
        page.press("Escape")
        self.assertSays(page.texts("#chosen")[0], "20 samples in all")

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
        self.assertSays(page.texts("#chosen")[0], f"{count:,} samples under f0_1")
        self.assertLess(page.value("document.querySelectorAll('*').length"), 10000)
        self.assertIn("0 samples", self.open(self.empty()).texts("header")[0])

    def empty(self):
        return self.write("empty.xml", '<midstride format="1"><scope/></midstride>')
