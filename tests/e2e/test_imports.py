"""Stacks that other tools took, from the real tools and as people save them."""

import os
import re
import subprocess
import threading

import harm
import support
from harness import QUERY, Case, variables
from support import names, program, seen

WALKER = "(anonymous namespace)::Walker::operator()"
CASES = support.TESTS / "data/imports"
FOLDED = "main;load;read 6\nmain;load;parse 3\nmain;draw 1\n"


class Importing(Case):
    can_share_cpus = True

    def read(self, text):
        return self.report(self.write("stacks.txt", text))

    def assertReadsAlike(self, clean, saved, skipped):
        report = self.read(saved)
        self.assertEqual(len(report["warnings"]), bool(skipped), report["warnings"])
        if skipped:
            self.assertWarns(report, f"skipped {skipped} line")
        self.assertEqual({**report, "warnings": []}, clean)

    def check_as_people_save_it(self, text):
        clean = self.read(text)
        self.assertEqual(clean["warnings"], [])
        for saved, skipped in (
            (text.replace("\n", "\r\n"), 0),
            (text.replace("\n", "\r"), 0),
            (text.replace("\n", " \n\n"), 0),
            ("".join(f"> {line}\n" for line in text.splitlines()), 0),
            ("\ufeff" + text.rstrip(), 0),
            ("".join(f"    {line}\n" for line in text.splitlines()), 0),
            (f"Taken on May 5\n#1 suspect: the disk (again); see 2\n\n{text}# that's all\n", 3),
        ):
            with self.subTest(saved[:30]):
                self.assertReadsAlike(clean, saved, skipped)


class Backtraces(Importing):
    def setUp(self):
        super().setUp()
        process = subprocess.Popen([program("stacks.cc", "-O0")], stdout=subprocess.PIPE)
        self.addCleanup(process.stdout.close)
        self.addCleanup(support.end_family, process)
        deadline = threading.Timer(30, process.kill)
        deadline.start()
        self.assertEqual(process.stdout.readline(), b"ready\n")
        deadline.cancel()
        self.pid = process.pid
        threads = os.listdir(f"/proc/{self.pid}/task")
        harm.eventually(lambda: all(harm.status_of(tid, "State") == "S" for tid in threads))

    def gdb(self, *commands):
        words = [word for command in commands for word in ("-ex", command)]
        return self.tool(support.GDB, "-nx", "-batch", "-p", str(self.pid), *words).stdout

    def typed(self, *commands):
        return self.tool(
            support.GDB, "-nx", "-p", str(self.pid), input="\n".join(commands) + "\n"
        ).stdout

    def check_the_resting_thread(self, report):
        (sample,) = (sample for sample in report["samples"] if "rest" in names(sample))
        start = names(sample).index("rest")
        self.assertEqual(names(sample)[start:][:4], ["rest", WALKER, WALKER, WALKER])
        frame = sample["frames"][start]
        self.assertEqual((frame["file"].split("/")[-1], frame["line"]), ("stacks.cc", 22))
        self.assertEqual((report["n"], seen(report, WALKER), seen(report, "main")), (2, 1, 1))
        self.assertEqual(report["warnings"], [])
        return sample

    def test_bt_full_of_all_threads(self):
        text = self.gdb("thread apply all bt full")
        report = self.read(text)
        sample = self.check_the_resting_thread(report)
        self.assertEqual(sample["thread"], 'say "hi" (x)')
        self.assertIn("<signal handler called>", names(sample))
        self.assertIn(self.pid, [row["tid"] for row in report["threads"]])
        values = variables(sample, "rest")
        self.assertRegex(values.pop("text"), r'^0x\w+ "a \\"quote\\", b=1\) at x\.c:1"$')
        self.assertEqual(
            values,
            {
                "bracket": "41 ')'",
                "where": "...",
                "corners": "{{x = 1, y = 2}, {x = 3, y = 4}}",
                "at": "141",
            },
        )
        self.assertEqual((report["interval_seconds"], report["command"]), (None, None))
        self.check_as_people_save_it(text)
        self.check_from_logs(text)

    def check_from_logs(self, text):
        clean = self.read(text)
        for prefix in (
            "2026-05-05T10:00:{:02}.1234567Z ",
            "May  5 10:00:{:02} web1 sh[812]: ",
            "[{:5}.000]   ",
            "web-1  | ",
        ):
            lines = [prefix.format(i) + line for i, line in enumerate(text.splitlines())]
            with self.subTest(prefix):
                self.assertReadsAlike(clean, "\n".join(lines), 0)
                self.assertReadsAlike(clean, "\n".join([prefix.format(0) + "Run 3", *lines]), 1)

    def test_wrapped_and_coloured_like_plain(self):
        plain = self.read(self.gdb("thread 2", "bt full"))
        text = self.typed("set width 50", "thread 2", "bt full")
        self.assertRegex(text, r"\n +at .*stacks.cc:\d+\n")
        self.assertEqual(self.read(text), plain)
        self.assertEqual(self.read(text + "(gdb) \nquit\n"), plain)  # as GDB 12 ends
        (pretty,) = self.read(self.typed("set print pretty on", "thread 2", "bt full"))["samples"]
        self.assertEqual(variables(pretty, "rest"), variables(plain["samples"][0], "rest"))
        pager = "--Type <RET> for more, q to quit, c to continue without paging--"
        text = text.replace("rest", "\x1b[33mrest\x1b[m").replace("\n#3 ", f"\n{pager}c\n#3 ")
        self.assertEqual(self.read(text), plain)

    def test_a_session_at_the_prompt(self):
        report = self.read(self.typed("bt", "thread 2", "bt 3", "up", "down", "bt"))
        self.assertEqual(
            [sample["truncated"] for sample in report["samples"]], [False, True, False]
        )
        self.assertEqual((seen(report, "main"), seen(report, "rest")), (1, 2))
        self.assertRegex(self.review("source rest", files=["stacks.txt"]), "2/3")

    def test_eu_stack(self):
        for flags in "-s", "-smab":
            text = self.tool("eu-stack", flags, "-p", str(self.pid)).stdout
            sample = self.check_the_resting_thread(self.read(text))
            self.assertEqual(sample["pid"], self.pid)
        self.check_as_people_save_it(text)
        self.check_from_logs(text)
        text = self.tool("eu-stack", "-s", "-p", str(self.pid)).stdout
        self.check_the_resting_thread(self.read(re.sub(r"\n +(?=\S)", " ", text)))
        self.assertEqual(
            seen(self.read(self.tool("eu-stack", "-p", str(self.pid)).stdout), "rest"), 1
        )


class Text(Importing):
    def test_signed_return_addresses_of_aarch64(self):
        text = "#0  f (n=1) at a.c:3\n#1  0x0000aaaaaaad9c44 [PAC] in main (count=1) at a.c:9\n"
        report = self.read(text)
        self.assertEqual(names(report["samples"][0]), ["f", "main"])
        self.assertEqual(report, self.read(text.replace(" [PAC]", "")))

    def test_folded_stacks_get_the_same_estimates(self):
        report = self.read(FOLDED)
        self.assertEqual(names(report["samples"][0]), ["read", "load", "main"])
        load = report["functions"][1]
        self.assertEqual((load["name"], load["seen"], load["of"]), ("load", 9, 10))
        self.assertAlmostEqual(load["speedup"], 6)
        self.check_as_people_save_it(FOLDED)
        self.assertEqual(self.report("-", input=FOLDED), report)

    def test_names_that_look_like_something_else(self):
        report = self.read("<T as Drop>::drop;hash<[u8; 32]>;step 2 4\nmain;f (a b.py:7) 1\n")
        self.assertEqual(
            names(report["samples"][0]), ["step 2", "hash<[u8; 32]>", "<T as Drop>::drop"]
        )
        self.assertEqual([report["lines"][0][key] for key in ("file", "line")], ["a b.py", 7])
        self.assertWarns(self.read("Run 3\n" + FOLDED), 'line 1, "Run 3"', "If it is a note")

    def test_rust_names_without_debug_info(self):
        name = "_$LT$r..S$LT$X$GT$$u20$as$u20$r..T$GT$::go::_$u7b$$u7b$closure$u7d$$u7d$"
        report = self.read(f"#0  0x1 {name}::h3e656ffbfed5f09e - /r\n#1  0x2 r::hash\n")
        self.assertEqual(
            names(report["samples"][0]), ["<r::S<X> as r::T>::go::{{closure}}", "r::hash"]
        )
        self.assertWarns(self.report("--only", "state:waiting", "stacks.txt"), "do not say")

    def test_counts_that_are_periods(self):
        report = self.read("a;b 30303030\na;c 10101010\n")
        self.assertEqual((report["n"], seen(report, "b"), seen(report, "c")), (4, 3, 1))
        self.assertWarns(report, "multiple of 10101010")

    def test_counts_that_are_not_of_samples_give_no_ranges(self):
        for text in "a;b 3000011\na;c 1000003\n", "a;b 0.75\na;c 0.25\n":
            report = self.read(text)
            row = next(row for row in report["functions"] if row["name"] == "b")
            self.assertAlmostEqual(row["estimate"], 0.75, places=4)
            self.assertEqual((row["low"], row["high"], row["speedup_low"]), (None, None, None))
            self.assertWarns(report, "have no ranges")
        self.review("save saved.xml", files=["stacks.txt"])
        self.assertRegex(
            self.midstride("report", "saved.xml").stdout, r"b +750000/1000000 +75.0% +4x\n"
        )
        self.write("other.txt", "a;b 0.7\na;c 0.3\n")
        self.assertSays(self.midstride("diff", "saved.xml", "other.txt").stdout, "from chance")

    def test_names_with_dots(self):
        whole = "main.coldStart", "com.shop.part.Catalog.load", "com.shop.Cache.cold", "a.part.x"
        report = self.read("".join(f"main;{name} 1\n" for name in (*whole, "flush.part.0")))
        self.assertEqual({row["name"] for row in report["functions"]}, {"main", *whole, "flush"})

    def test_frames_from_libraries(self):
        report = self.read(
            "#0  0x00007f01 in ?? () from /lib/a b.so\n"
            "#1  0x00007f02 in std::function<void ()>::operator()() const ()\n   from /lib/c.so\n"
            "#2  inlined (n=n@entry=3, why=<error: Can't read (x)>) at my file.c:9\n"
        )
        frames = report["samples"][0]["frames"]
        self.assertEqual(
            [(frame["function"], frame["module"] or frame["file"]) for frame in frames],
            [
                ("a b.so+??", "/lib/a b.so"),
                ("std::function<void ()>::operator()", "/lib/c.so"),
                ("inlined", "my file.c"),
            ],
        )
        self.assertEqual((frames[2]["address"], frames[2]["variables"][0]["value"]), (None, "3"))

    def test_thousands_of_threads(self):
        frames = "".join(f"#{i}  0x1{i} in f{i} (a={'9' * 40}) at a.c:{i + 1}\n" for i in range(14))
        report = self.read("".join(f"Thread {i} (LWP {i}):\n{frames}" for i in range(1, 2401)))
        self.assertEqual((report["n"], len(report["threads"])), (2400, 2400))

    def test_a_file_with_no_stack_says_what_we_read(self):
        for text, phrase in (
            ("\n \n", "is empty"),
            ("dear diary\n", "dear diary"),
            ("a\0", "binary"),
            (self.midstride("report", "--format", "callgrind", QUERY).stdout, "callgrind format"),
        ):
            result = self.midstride("report", self.write("notes.txt", text), status=2)
            self.assertSays(
                result.stderr, "notes.txt", phrase, "GDB backtraces", "eu-stack", "folded"
            )

    def test_a_profile_on_standard_input(self):
        self.assertEqual(self.report("-", input=QUERY.read_text()), self.report(QUERY))

    def test_they_are_pooled_with_a_profile(self):
        report = self.report(self.write("a", FOLDED), QUERY)
        self.assertEqual((report["n"], report["scope"]["seconds"]), (30, None))
        self.assertWarns(report, "pooled")

    def test_the_review_never_writes_over_them(self):
        files = [self.write("a", FOLDED)]
        self.assertSays(self.review("tag io read", "save", files=files, status=2), "save FILE")
        self.review("tag io read", "save b.xml", files=files)
        self.assertEqual((self.folder / "a").read_text(), FOLDED)
        self.assertEqual(self.report("b.xml")["tags"][0]["seen"], 6)
        self.assertIn("Stacks from a:", self.midstride("report", "b.xml").stdout)

    def test_piped_stacks_are_reviewed_from_the_terminal(self):
        command = f"cat {self.write('a', FOLDED)} | {self.binary} review -"
        self.command = lambda *_: ["sh", "-c", command]
        terminal = self.terminal()
        terminal.expect(r"\(midstride\) ")
        terminal.type("functions\r")
        terminal.expect(r"(?s)load +9/10.*\(midstride\) ")
        terminal.type("quit\r")
        self.assertEqual(terminal.status(), 0)


class Cases(Importing):
    def folded(self, name):
        return set(self.midstride("report", "--format", "folded", CASES / name).stdout.splitlines())

    def test_each_is_read_as_it_was_meant(self):
        for name, expected in {
            "bare_frames.txt": {"start_thread;libstdc++.so.6+??;collect;io_getevents 1"},
            "empty_leaf.folded": {"server;main;send_reply;write 7", "server;main;send_reply 3"},
            "lone_frame.txt": {"main;serve;select 1"},
            "no_break_spaces.txt": {"main;save_order;fdatasync 1"},
            "perf_script.txt": {"main;load_order 1", "main;save_order 1"},
            "periods.folded": {"shop;main;load_order;read 3", "shop;main;save_order;write 1"},
            "dotted_names.folded": {
                "runtime.main;main.coldStart 30",
                "runtime.main;main.coldPath 20",
                "java.lang.Thread.run;com.shop.part.Catalog.load 10",
                "main;flush 5",
            },
        }.items():
            self.assertEqual(self.folded(name), expected, name)

    def test_a_file_with_two_counts_is_refused(self):
        result = self.midstride("report", CASES / "two_counts.folded", status=2)
        self.assertSays(result.stderr, "two counts", "midstride diff")


class Perf(Importing):
    def record_with_perf(self, *options):
        perf = "perf", "record", "-q", "-N", "-e", "cpu-clock", "-F", "500", *options
        self.skip_unless_it_runs("perf cannot record here", *perf, "-o", self.folder / "trial")
        self.tool(*perf, "-o", "perf.data", program("prices.c", "-O0"), "fixed")

    def script(self, fields=None):
        return self.read(self.tool("perf", "script", *(["-F", fields] if fields else [])).stdout)

    def test_the_real_perf_with_any_fields(self):
        for options in ["-g"], []:
            self.record_with_perf(*options)
            tids = self.tool("perf", "script", "-F", "tid").stdout.split()
            usual = self.script()
            self.assertEqual([str(sample["tid"]) for sample in usual["samples"]], tids)
            self.assertEqual({row["name"] for row in usual["threads"]}, {"prices", "refresher"})
            self.assertBetween(usual["samples"][-1]["seconds"], 0.1, 30)
            self.assertGreater(seen(usual, "compare"), 0)
            for fields in "ip,sym", "comm,ip,sym", "tid,ip,sym,dso", "+pid", "-period,-event":
                with self.subTest(options=options, fields=fields):
                    other = self.script(fields)
                    self.assertEqual((other["n"], other["warnings"]), (len(tids), []))
                    self.assertEqual(seen(other, "compare"), seen(usual, "compare"))

    def test_as_people_save_it(self):
        text = (CASES / "perf_script.txt").read_text()
        clean = self.read(text)
        for saved in text.replace("\n", "\r\n"), text.replace("\n", "\n\n"), text.expandtabs():
            self.assertReadsAlike(clean, saved, 0)
        self.assertReadsAlike(clean, f"Taken on May 5\n{text}", 1)

    def test_odd_names_lines_and_other_events(self):
        report = self.read(
            "Pool 7 worker 12/14 [001] 5.25: 1000 cycles:u:\n"
            "\t11a9 f(int, char (*) [3])+0x9 (/opt/a b (deleted))\n  f.cc:12\n"
            "\t7f00a1 [unknown] (/lib/libz.so)\n\n"
            "dd 20/20 [000] 5.75: 1000 cycles:u:\n\tabc add+0x1 (/bin/dd)\n\n"
            "dd 20/20 [000] 5.85: 1 page-faults:\n\tabc add+0x1 (/bin/dd)\n"
        )
        self.assertEqual(
            [(s["thread"], s["pid"], s["tid"], s["seconds"], names(s)) for s in report["samples"]],
            [("Pool 7 worker", 12, 14, 0, ["f", "libz.so+??"]), ("dd", 20, 20, 0.5, ["add"])],
        )
        self.assertEqual((report["lines"][0]["file"], report["lines"][0]["line"]), ("f.cc", 12))
        self.assertWarns(report, "left out 1 sample of other events than the first, cycles:u")
