"""A function that is there is found; a stack is true or marked as cut, a value true or absent."""

import pathlib
import shutil
import subprocess

import harm
import support
from harness import Case, samples_in, usual_variables, variables
from support import names, program, seen

BRIEF = "-n", "10", "--no-locals"
ABSENT = "<optimized out>"


class Finding(Case):
    can_share_cpus = True

    def test_clones_and_an_ifunc(self):
        for flags, function in (
            ("-m64", "scale"),
            ("-m64", "flush"),
            ("-m64", "memset"),
            (
                "-m32",
                "memset",
            ),
        ):
            with self.subTest(flags + function):
                clones = program("clones.c", "-O2", "-g0", flags)
                report = self.record(*BRIEF, "--scope=breakpoint", "-f", function, clones, function)
                self.assertEqual((report["scope"]["calls"], seen(report, "main")), (40, 10))
                if function != "memset":
                    self.assertEqual(seen(report, function), 10)

    def test_clang_begins_a_function_with_an_inlined_call(self):
        entry = program("clang_entry.c", "-O2", compiler="clang")
        report = self.record("--label", "id < 10", "-n", "10", "-f", "work", entry)
        self.assertEqual(support.calls_by_label(report), {"1": 10, "0": 20})
        warnings = self.record(*BRIEF, "--scope", "breakpoint", "-f", "add_up", entry)["warnings"]
        self.assertSays(" ".join(warnings), "add_up ran only where it is inlined")
        self.assertNotIn("never", " ".join(warnings))

    def test_without_debug_info_it_may_have_run_inlined(self):
        report = self.record(*BRIEF, "-f", "never", program("mirror.c", "-O2", "-g0"), "work", "1")
        self.assertWarns(report, "no call of never was seen", "may also have run inlined")

    def test_a_lost_dwo_file(self):
        source = support.TESTS / "programs/musl_wait.c"
        self.tool("gcc", "-g", "-gsplit-dwarf", "-O1", "-o", "split", source)
        self.assertEqual(self.record(*BRIEF, "-f", "work", "./split")["lines"][0]["line"], 24)
        (part,) = self.folder.glob("*.dwo")
        part.unlink()
        report = self.record(*BRIEF, "-f", "work", "./split")
        self.assertEqual((report["scope"]["calls"], seen(report, "main")), (10, 10))
        self.assertWarns(report, part.name)

    def test_functions_that_the_linker_has_folded(self):
        flags = "-O1", "-ffunction-sections", "-fuse-ld=gold"
        for linking, is_folded in ("-Wl,--icf=all", True), ("-Wl,--icf=none", False):
            report = self.record(
                *BRIEF, "-f", "load_order", program("folded_code.c", *flags, linking)
            )
            warning = " ".join(report["warnings"])
            self.assertEqual(report["scope"]["calls"], 50 if is_folded else 40)
            self.assertEqual("share their code" in warning and "save_order" in warning, is_folded)

    def test_rust_by_a_bare_name_and_its_strings(self):
        self.tool("rustc", "-g", support.TESTS / "programs/strings.rs", env=None)
        report = self.record("-n", "5", "-f", "query", "./strings")
        self.assertEqual(report["scope"]["calls"], 5)
        asleep = next(sample for sample in report["samples"] if sample["wait"])
        text = '"SELECT 1"'
        self.assertEqual(
            variables(asleep, "strings::shop::query"),
            {"sql": text, "borrowed": text, "boxed": text, "owned": '"SELECT 1 LIMIT 1"'},
        )

    def test_go_gets_the_filter(self):
        self.environment["GOCACHE"] = str(support.BUILD / "go-cache")
        self.tool("go", "build", "-o", "moving", support.TESTS / "programs/moving_stack.go")
        report = self.record(
            "-n", "10", "--interval", "20ms", "-f", "main.work", "./moving", "grow"
        )
        self.assertEqual((report["scope"]["method"], seen(report, "main.work")), ("filter", 10))
        self.assertWarns(report, "goroutine that is parked")
        self.assertNotIn("GDB", " ".join(report["warnings"]))
        report = self.record(
            "--no-locals", "--interval=5ms", "-f", "main.work", "./moving", "clock"
        )
        self.assertGreater(seen(report, "clock_gettime"), report["n"] / 5)
        for sample in samples_in(report, "clock_gettime"):
            self.assertRegex(" ".join(names(sample)), r" (runtime.nanotime1|time.now) .*main.work")
        result = self.midstride(
            "run", "--calls=3", "-f", "main.work", "./moving", "grow", status=125
        )
        self.assertEqual(result.stdout, "ok\n")
        self.assertSays(result.stderr, "is in Go", "Leave out --calls")


class Stacks(Case):
    has_system_debug_files = True
    can_share_cpus = True

    def assertAllWhole(self, report, function):
        self.assertGreater(report["n"], 0)
        for sample in report["samples"]:
            self.assertEqual((names(sample)[-2:], sample["truncated"]), ([function, "main"], False))

    def test_through_musls_wrappers(self):
        for flags, options in ([], ["--capture", "live"]), ([], []), (["-static"], []):
            with self.subTest(flags + options):
                wait = program("musl_wait.c", "-O2", *flags, compiler="musl-gcc")
                report = self.record("-n", "20", "--scope", "filter", *options, "-f", "work", wait)
                self.assertAllWhole(report, "work")
                asleep = samples_in(report, "usleep")[0]
                self.assertEqual(names(asleep)[-4:], ["usleep", "wait_for_peer", "work", "main"])
                self.assertEqual(seen(report, "memset"), 0)

    def test_a_program_without_unwind_tables(self):
        for flags in ["-O0"], ["-O2"], ["-O2", "-m32"]:
            with self.subTest(flags):
                bare = program("game.c", *flags, "-g0", "-fno-asynchronous-unwind-tables")
                report = self.record(*BRIEF, "--scope", "filter", "-f", "frame", bare, "0")
                self.assertAllWhole(report, "frame")

    def test_a_table_that_gives_no_caller(self):
        own_caller = program("self_caller.c", "-O1")
        report = self.record(*BRIEF, "-f", "work", own_caller)
        self.assertEqual((report["scope"]["calls"], report["n"]), (15, 10))
        for sample in samples_in(report, "count_down"):
            self.assertEqual((names(sample), sample["truncated"]), (["count_down"], True))
        self.assertWarns(report, "are cut, most often at count_down in self_caller")
        report = self.record(*BRIEF, "--scope", "filter", "-f", "work", own_caller)
        self.assertWarns(report, "the filter could not judge", "cut in self_caller")

    def test_generated_code_is_named_by_its_map(self):
        report = self.record("-n", "40", "--scope", "filter", "-f", "work", program("jit.c"))
        self.assertAllWhole(report, "work")
        for sample in samples_in(report, "jitted_loop"):
            self.assertEqual(names(sample), ["jitted_loop", "work", "main"])

    def test_code_between_the_segments_of_a_file_is_not_that_files(self):
        jit = program("jit.c", "-DBETWEEN_SEGMENTS", "-Wl,-z,max-page-size=0x200000")
        report = self.record("-n", "40", "--scope", "filter", "-f", "work", jit)
        for sample in samples_in(report, "jitted_loop"):
            self.assertEqual(names(sample), ["jitted_loop", "work", "main"])

    def test_node(self):
        script = support.TESTS / "programs/script.js"
        options = "--delay", "200ms", "--interval", "20ms", "--no-locals"
        report = self.record(*options, "node", "--perf-basic-prof", script)
        pathlib.Path(f"/tmp/perf-{report['samples'][0]['pid']}.map").unlink()
        compiled = [s for s in report["samples"] if "fibonacci" in names(s)[0]]
        self.assertGreater(len(compiled), 4)
        whole = [sample for sample in compiled if not sample["truncated"]]
        self.assertGreater(len(whole), len(compiled) / 2)
        for sample in whole:
            self.assertIn("node::Start", names(sample))

    def test_a_kernel_worker_is_no_thread_of_the_program(self):
        process = self.own(program("blame.c"), "ring", stdout=subprocess.PIPE, text=True)
        if harm.line_from(process) != "ready\n":
            self.skipTest("this kernel has no io_uring")
        self.assertEqual(harm.status_of(process.pid, "Threads"), "2")
        report = self.attach("--no-locals", "--interval=5ms", "-d", "600ms", process.pid)
        self.assertEqual(([row["tid"] for row in report["threads"]]), [process.pid])
        self.assertBetween(report["scope"]["seconds"], 0.4, 0.9)
        self.assertNotIn("tracer", self.last.stderr)
        harm.assert_left_in_peace(process.pid)


class Values(Case):
    can_share_cpus = True

    def values_of(self, name, function, *arguments):
        report = self.record("-n", "8", "-f", function, *arguments)
        return usual_variables(report, function).get(name)

    def test_floating_point_registers(self):
        if " avx " not in pathlib.Path("/proc/cpuinfo").read_text():
            self.skipTest("this processor has no AVX")
        wide, narrow = (program("floats.c", "-O2", "-mavx", bits) for bits in ("-m64", "-m32"))
        hexadecimal = "--gdb-command", "set radix 16"
        for name, case, expected, command in (
            ("wide", "x87", "1234.5", [wide]),
            ("plain", "double", "1234.5", ["--capture=live", narrow]),
            ("plain", "double", "1234.5", [narrow]),
            ("wide", "x87", ABSENT, ["--engine=gdb", wide]),
            ("lanes", "avx", ABSENT, [wide]),
            ("argument", "sse", "1234.5", [*hexadecimal, "--engine=gdb", wide]),
        ):
            with self.subTest([case, *command]):
                self.assertEqual(self.values_of(name, f"in_{case}", *command, case), expected)
        report = self.record("-n", "3", "--watch", "lanes[3]", "-f", "in_avx", wide, "avx")
        self.assertEqual({sample["watches"]["lanes[3]"] for sample in report["samples"]}, {ABSENT})

    def test_a_static_pie(self):
        kept = program("kept.c", "-O0", "-static-pie")
        sample = self.record("-n", "3", "--watch", "own", "-f", "work", kept, "briefly")["samples"][
            -1
        ]
        self.assertRegex(variables(sample, "work")["text"], '"on the heap"$')
        self.assertEqual(sample["watches"], {"own": "42"})

    def test_a_register_that_proc_does_not_show(self):
        kept = program("kept.c", "-O2")
        self.assertEqual(self.values_of("in_register", "work", kept, "briefly"), "11000")
        process = self.own(kept, stdout=subprocess.PIPE, text=True)
        harm.line_from(process)
        harm.eventually(lambda: harm.status_of(process.pid, "State") == "S")
        switches = harm.status_of(process.pid, "voluntary_ctxt_switches")
        (sample,) = self.attach("-d", "100ms", process.pid)["samples"]
        self.assertEqual(harm.status_of(process.pid, "voluntary_ctxt_switches"), switches)
        self.assertEqual(variables(sample, "work")["in_register"], ABSENT)

    def test_strings_from_clang(self):
        for library in "libstdc++", "libc++":
            with self.subTest(library):
                strings = program("strings.cc", "-O0", f"-stdlib={library}", compiler="clang++")
                report = self.record("-n", "20", "--label", "sql", "-f", "query", strings)
                self.assertEqual(support.calls_by_label(report)["BEGIN"], 5)
                for sample in samples_in(report, "usleep"):
                    self.assertEqual(variables(sample, "query")["sql"], f'"{sample["label"]}"')
                self.assertIn("SELECT name FROM users WHERE id=", str(report["labels"]))

    def test_slow_printers_leave_the_outer_frames_without_values(self):
        imports = "import unittest, asyncio, http.server"
        report = self.record("-n", "25", shutil.which("python3.11-dbg"), "-c", imports)
        self.assertWarns(report, "values only in the inner frames")
        for sample in samples_in(report, "_PyEval_EvalFrameDefault"):
            self.assertTrue(any(frame["variables"] for frame in sample["frames"]))


class Printers(Case):
    def test_a_printer_that_never_ends_holds_no_thread(self):
        report = self.record("--capture", "live", "-f", "work", program("unbuilt.cc"), timeout=30)
        self.assertEqual((report["scope"]["calls"], seen(report, "main")), (4, report["n"]))
        self.assertNotIn("took longer", " ".join(report["warnings"]))


class Waits(Case):
    can_share_cpus = True

    def wait_of(self, case, *prefix):
        report = self.record(*BRIEF, "--children", "-f", case, *prefix, program("blame.c"), case)
        return report["waits"][0]["syscall"], report["waits"][0]["target"]

    def test_a_call_that_cannot_block_is_no_wait(self):
        report = self.record(
            "-n", "30", "--loop=auto", "--no-locals", "-f", "polling", program("blame.c"), "polling"
        )
        self.assertGreater(seen(report, "polling"), 25)
        self.assertEqual([s for s in samples_in(report, "polling") if s["wait"]], [])

    def test_a_child_goes_by_what_it_has_become(self):
        self.assertEqual(self.wait_of("becoming"), ("wait4", "child sleep"))

    def test_also_in_a_pid_namespace(self):
        prefix = "unshare", "--map-root-user", "--pid", "--fork"
        self.skip_unless_it_runs("PID namespaces are forbidden here", *prefix)
        self.assertEqual(self.wait_of("becoming", *prefix), ("wait4", "child sleep"))

    def test_a_wait_for_any_child_blames_none(self):
        self.assertEqual(self.wait_of("any_child"), ("wait4", "any child"))

    def test_a_splice_blames_the_end_that_is_full(self):
        self.assertRegex(" ".join(self.wait_of("splicing")), r"^splice unix socket \(fd \d+\)$")


class ManyThreads(Case):
    binary = support.RELEASE

    def test_their_times_add_up(self):
        report = self.record(*BRIEF, program("blame.c"), "sleepers")
        self.assertBetween(
            report["scope"]["seconds"], 900, 1000 * report["runs"][0]["wall_seconds"]
        )
        self.assertEqual([s for s in report["idle_threads"] if "main" not in names(s)], [])
