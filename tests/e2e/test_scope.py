"""No sample comes from outside the function, and its calls are counted and timed."""

import os
import statistics

import support
from harness import Case, shares_cpus
from support import names, program, seen

CALLS, SECONDS = 8, 0.015


class Exact(Case):
    def check(self, case, calls=CALLS, timed=True):
        for level in "-O0", "-O2":
            with self.subTest(level):
                options = "--no-locals", "-n", "20", "--scope", "breakpoint", "--interval=7ms"
                report = self.record(*options, "-f", case, program("scope.cc", level), case)
                scope = report["scope"]
                self.assertEqual(self.last.stdout, "done\n")
                self.assertEqual((scope["method"], scope["calls"]), ("breakpoint", calls))
                self.assertEqual(seen(report, "outside"), 0)
                self.assertGreater(seen(report, "inside"), max(4, report["n"] * 0.6))
                if timed:
                    self.assertBetween(
                        scope["call_seconds"]["median"], SECONDS * 0.7, SECONDS * timed * 1.9
                    )
                    self.assertNotIn("unseen", " ".join(report["warnings"]))
        return report

    def test_recursion(self):
        self.check("recursion")

    def test_tail_call(self):
        self.check("tail_call")

    def test_a_loop_at_the_entry(self):
        self.check("loop_first")

    def test_exceptions(self):
        self.check("throws")

    def test_longjmp(self):
        self.check("jumps")

    def test_a_jump_that_no_breakpoint_sees(self):
        self.assertWarns(self.check("jumps_unseen", timed=False), "ended unseen")

    def test_such_a_jump_that_leaves_the_frame_intact(self):
        options = "--interval=5ms", "-f", "jumps_far"
        report = self.record(*options, program("scope.cc", "-O2"), "jumps_far")
        self.assertEqual(seen(report, "outside"), 0)
        self.assertGreater(seen(report, "inside"), 4)
        self.assertIsNone(report["scope"]["call_seconds"])
        self.assertWarns(report, "ended unseen")

    def test_pthread_exit(self):
        self.check("exits_thread")

    def test_a_signal_handler_on_its_own_stack(self):
        for sample in self.check("other_stack")["samples"]:
            self.assertEqual(names(sample)[-1], "main")

    def test_several_threads_at_once(self):
        report = self.check("threads", calls=4 * CALLS, timed=4)
        self.assertGreater(len({sample["tid"] for sample in report["samples"]}), 2)

    def test_a_stop_is_not_call_time(self):
        medians = []
        for _ in range(5):  # one run times only three stops, and one slow stop moves all its calls
            scope = self.record("-f", "instant", program("scope.cc", "-O2"), "instant")["scope"]
            self.assertEqual(scope["calls"], CALLS)
            medians.append(scope["call_seconds"]["median"])
        self.assertLess(statistics.median(medians), 0.0003)


class Names(Case):
    can_share_cpus = True

    def test_templates_overloads_and_non_ascii(self):
        for level in "-O0", "-O2":
            for name, calls, found in (
                ("größe", 2, {"shop::größe<int>", "shop::größe<double>"}),
                ("values.cc:Cart::add", 2, {"shop::Cart::add"}),
                ("shop::Cart::add(double)", 1, {"shop::größe<double>"}),
            ):
                with self.subTest(level + name):
                    options = "-n", "10", "--interval=10ms", "--no-locals"
                    report = self.record(*options, "-f", name, program("values.cc", level))
                    self.assertEqual(report["scope"]["calls"], calls)
                    self.assertLessEqual(found, {row["name"] for row in report["functions"]})
                    self.assertEqual(seen(report, "main"), report["n"])

    def test_its_lambdas_are_not_the_function(self):
        for scope in "auto", "filter":
            report = self.record(
                "-n", "20", "--scope", scope, "-f", "frame", program("lambdas.cc", "-O2")
            )
            self.assertEqual(report["scope"]["calls"], 12 if scope == "auto" else None)
            self.assertEqual(seen(report, "main"), report["n"])
            self.assertGreater(report["n"], 0)

    def test_without_debug_info(self):
        report = self.record(
            "--loop", "auto", "-n", "10", "-f", "größe", program("values.cc", "-O2", "-g0")
        )
        self.assertEqual(seen(report, "shop::größe<int>") + seen(report, "shop::größe<double>"), 10)

    def test_a_static_program_is_not_told_to_add_debug_info(self):
        options = "-n", "10", "--interval=10ms", "-f", "load_texture"
        report = self.record(*options, program("game.c", "-O0", "-static"), "0")
        self.assertEqual((seen(report, "usleep"), report["missing_symbols"]), (10, []))

    def test_a_function_of_a_shared_library(self):
        for scope in "breakpoint", "filter":
            report = self.record(
                "-n", "10", "--scope", scope, "-f", "usleep", program("game.c", "-O2"), "0"
            )
            self.assertEqual(report["scope"]["calls"], 7 if scope == "breakpoint" else None)
            self.assertEqual(
                seen(report, "warm_up") + seen(report, "load_texture"), max(report["n"], 5)
            )


class Filter(Case):
    def test_an_inlined_function(self):
        for capture in "copy", "live":
            report = self.record(
                "-n",
                "8",
                "--capture",
                capture,
                "--no-locals",
                "--loop",
                "auto",
                "-f",
                "inlined",
                program("scope.cc", "-O2"),
                "inlined",
            )
            self.assertSays(self.last.stderr, "is inlined, so the scope is now filter")
            self.assertEqual(
                (report["scope"]["method"], report["scope"]["calls"]), ("filter", None)
            )
            self.assertEqual(
                (report["n"], seen(report, "inlined"), seen(report, "outside")), (8, 8, 0)
            )

    def test_on_one_cpu_where_the_tracer_never_finds_a_thread_on_it(self):
        one = "taskset", "-c", str(min(os.sched_getaffinity(0)))
        options = "--no-locals", "--interval=5ms", "--scope", "filter", "-f", "work"
        self.tool(*one, *self.command("run", *options, program("mirror.c", "-O0"), "work", "300"))
        self.assertGreater(seen(self.report(), "work"), 10)

    def test_it_filters_before_it_cuts_the_stack(self):
        report = self.record(
            "--loop",
            "auto",
            "-n",
            "10",
            "--scope",
            "filter",
            "--max-depth",
            "3",
            "-f",
            "main",
            program("stall.c", "-O0"),
            "0.3",
            "100",
        )
        self.assertEqual((report["n"], seen(report, "main")), (10, 0))

    def test_breakpoints_can_be_kept_with_a_warning(self):
        report = self.record(
            "--scope", "breakpoint", "-f", "scoped", program("shares.c", "-O0"), "hot", "0.6"
        )
        self.assertIn(f'"calls": {report["scope"]["calls"]},', self.last.stdout)
        self.assertWarns(report, "called too often", "--scope filter")


class Choosing(Case):
    binary = support.RELEASE

    def game(self, *arguments):
        return [program("game.c", "-O0"), *arguments]

    def test_slower_than_keeps_the_dropped_frames(self):
        frames = "--interval=4ms", "-f", "frame", *self.game("0")
        report = self.record("--slower-than", "35ms", "-n", "50", *frames)
        self.assertBetween(report["scope"]["calls"], 6, 8)
        self.assertGreater(seen(report, "load_texture"), report["n"] * 0.65)
        self.record("--scope", "breakpoint", "-n", "100", *frames)
        narrowed = self.report("--slower-than", "35ms")
        self.assertLess(narrowed["n"], 85)
        self.assertGreater(seen(narrowed, "load_texture"), narrowed["n"] * 0.65)

    def test_delay_skips_the_warm_up(self):
        for scope in [], ["-f", "main"]:
            report = self.record("--delay", "300ms", "--interval=10ms", *scope, *self.game("0"))
            self.assertEqual(seen(report, "warm_up"), 0)
            self.assertGreater(seen(report, "frame"), 10)

    def test_thread_by_name(self):
        report = self.record("--thread", "audio*", *self.game("2", "mix"))
        self.assertEqual({sample["thread"] for sample in report["samples"]}, {"audio-mixer"})
        self.assertBetween(report["scope"]["seconds"] / report["runs"][0]["wall_seconds"], 0.6, 1.3)
        self.assertWarns(self.record("--thread", "none", *self.game("0")), "no thread called none")

    def test_all_threads_but_the_idle_ones(self):
        report = self.record("-n", "50", "--interval=10ms", *self.game("20", "mix"))
        self.assertEqual([idle["thread"] for idle in report["idle_threads"]], ["idler"] * 20)
        self.assertEqual(report["n"], 50)
        self.assertBetween(seen(report, "mix"), 19, 31)
        self.assertEqual({row["speedup"] for row in report["functions"]}, {None})
        self.assertSays(self.last.stderr, "IDLE THREADS: 20")
        self.assertEqual(
            self.report("--thread", "audio-mixer")["n"],
            sum(s["weight"] for s in report["samples"] if s["thread"] == "audio-mixer"),
        )

    def test_idle_threads_stay_apart_when_ticks_are_a_run_apart(self):
        report = self.record("--loop", "6", "-n", "4", *self.game("20", "mix"))
        self.assertEqual((report["n"], seen(report, "idle")), (4, 0))
        self.assertEqual(len(report["idle_threads"]), 20)

    def test_a_thread_that_works_between_such_ticks_is_not_idle(self):
        options = "--loop", "8", "--interval=400ms", "--no-locals"
        report = self.record(*options, program("shifts.c", "-O0"))
        self.assertEqual(report["idle_threads"], [])
        self.assertGreater(seen(report, "rest_last"), 0)
        self.assertGreater(seen(report, "rest_first"), 0)

    def test_an_idle_thread_counts_if_it_is_alone(self):
        report = self.record("sleep", "0.4")
        self.assertEqual(report["idle_threads"], [])
        self.assertGreater(max(sample["weight"] for sample in report["samples"]), report["n"] * 0.7)
        self.assertLess(report["pauses"]["count"], 20)

    @shares_cpus
    def test_a_watch_that_always_fails_is_warned_of(self):
        options = "--watch", "scoer", "--watch", "number", "--loop", "auto", "-n", "4"
        report = self.record(*options, "--no-locals", "-f", "load_texture", *self.game("0"))
        (warning,) = (text for text in report["warnings"] if "--watch" in text)
        self.assertSays(warning, "'scoer' failed at every sample", 'No symbol "scoer"')

    @shares_cpus
    def test_watches_read_and_never_write(self):
        def watch(capture, *expressions):
            options = [word for expression in expressions for word in ("--watch", expression)]
            options += ["--capture", capture, "--no-locals", "--loop", "auto", "-n", "2"]
            report = self.record(*options, "-f", "load_texture", *self.game("0"))
            self.assertEqual((set(self.last.stdout.splitlines()), report["n"]), ({"score 5"}, 2))
            return {tuple(sample["watches"].values()) for sample in report["samples"]}

        self.assertEqual(watch("live", "number % 10", "score"), {("9", "5")})
        ((number, nothing, call),) = watch("copy", "number % 10", "nothing", "warm_up()")
        self.assertEqual(number, "9")
        self.assertIn("No symbol", nothing)
        self.assertIn("Cannot call functions", call)
        refusal = self.midstride("run", "--watch", "score = 9", *self.game("0"), status=125)
        self.assertSays(refusal.stderr, "could change the program")

    @shares_cpus
    def test_a_write_hidden_in_a_macro_is_refused_too(self):
        report = self.record(
            "-n",
            "5",
            "--watch",
            "CHEAT",
            "-f",
            "frame",
            program("game.c", "-g3", "-DCHEAT=(score=9)"),
            "0",
        )
        self.assertEqual(self.last.stdout, "score 5\n")
        self.assertIn("not allowed", report["samples"][0]["watches"]["CHEAT"])
