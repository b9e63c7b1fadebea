"""Calls are counted exactly, and their stacks and values are true."""

import pathlib

import support
from harness import samples_in, variables
from machine import BRIEF, EXACT, MachineCase
from support import calls_by_label, names, program, seen


class Counts(MachineCase):
    def check(self, case, *flags, calls=8):
        options = *BRIEF, *EXACT, "--interval=10ms", "-f", case
        report = self.record(*options, program("scope.cc", *(flags or ["-O2"])), case)
        self.assertEqual((self.last.stdout, report["scope"]["calls"]), ("done\n", calls))
        self.assertEqual((seen(report, "outside"), report["n"] > 0), (0, True))
        self.assertNotIn("unseen", " ".join(report["warnings"]))

    def test_recursion(self):
        self.check("recursion", "-O0")

    def test_a_tail_call(self):
        self.check("tail_call")

    def test_an_exception(self):
        self.check("throws")

    def test_longjmp(self):
        self.check("jumps")

    def test_longjmp_in_a_static_program(self):
        self.check("jumps", "-O2", "-static")

    def test_a_jump_that_no_breakpoint_sees(self):
        # No call overwrites a saved link register, so only the stacks can show that it has gone.
        options = *BRIEF, *EXACT, "--interval=10ms", "-f", "jumps_unseen"
        report = self.record(*options, program("scope.cc", "-O2"), "jumps_unseen")
        self.assertEqual((seen(report, "outside"), report["scope"]["call_seconds"]), (0, None))
        self.assertWarns(report, "ended unseen")

    def test_several_threads_at_once(self):
        self.check("threads", calls=32)

    def test_an_ifunc(self):
        clones = program("clones.c", "-O2", "-g0")
        report = self.record(*BRIEF, *EXACT, "--label=$arg3", "-f", "memset", clones, "memset")
        self.assertEqual(calls_by_label(report)[str(2 << 24)], 40)  # malloc calls it too

    def test_a_repeated_call(self):
        report = self.record(*BRIEF, "--loop-call", 3, "-f", "work", program("repeated.c"))
        self.assertEqual((self.last.stdout, report["scope"]["calls"]), ("ok\n", 3))


class Instructions(MachineCase):
    can_share_cpus = False  # or its alarms come faster than a thread can pass a breakpoint

    def test_each_kind_takes_effect_once(self):
        path = program("instructions_aarch64.c", "-O1")
        functions = self.tool(path, "list").stdout.split()
        options = (word for function in functions for word in ("-f", function))
        report = self.record(*BRIEF, *EXACT, "--interval=20ms", *options, path, 4, 10)
        self.assertEqual(self.last.stdout, "40 calls of each\n")
        self.assertEqual(calls_by_label(report), dict.fromkeys(functions, 40))
        self.assertNotIn("unseen", " ".join(report["warnings"]))


class Values(MachineCase):
    can_share_cpus = False  # or GDB does not answer within the time that a thread may be held

    def test_a_run_has_exact_counts_and_right_values(self):
        command = "-n", "5", "--interval=20ms", "-f", "load_texture", program("game.c", "-O0"), 2
        report = self.record(*command)
        self.assertEqual((self.last.stdout, report["scope"]["calls"]), ("score 5\n", 6))
        self.assertEqual((report["n"], seen(report, "main")), (5, 5))
        self.assertEqual(report["waits"][0]["syscall"], "clock_nanosleep")
        for sample in report["samples"]:
            self.assertRegex(variables(sample, "frame")["number"], "9$")

    def test_optimised_cplusplus(self):
        options = "-n", "3", "--interval=10ms", "-f", "hold"
        report = self.record(*options, program("values.cc", "-O2"))
        held = variables(samples_in(report, "hold")[-1], "hold")
        self.assertIn('{"the first word, which is on the heap", "second"}', held["words"])
        self.assertRegex(held["order"], r'{id = 7, note = 0x\w+ "a note"}')
        self.assertEqual(seen(report, "main"), report["n"])

    def test_floating_point_registers_of_a_function_without_a_frame(self):
        options = "-n", "5", "--interval=30ms", "--scope", "filter", "-f", "spin"
        report = self.record(*options, program("vectors_aarch64.c", "-O2"))
        self.assertEqual({tuple(names(sample)) for sample in report["samples"]}, {("spin", "main")})
        values = variables(report["samples"][2], "spin")
        self.assertEqual((values["wide"], values["narrow"]), ("1234.5", "0.25"))

    def test_labels_and_a_live_capture_among_threads(self):
        options = *EXACT, "-n", "4", "--interval=200ms", "--capture", "live", "--label", "x"
        report = self.record(*options, "-f", "work", program("pool.c", "-O0"), 12, 4)
        self.assertEqual(set(calls_by_label(report)), set("0123"))
        self.assertGreater(report["n"], 0)
        for sample in report["samples"]:
            self.assertEqual(sample["thread"], "pool-" + sample["label"])
            self.assertEqual(variables(sample, "worker")["name"], f'"{sample["thread"]}"')

    def test_thread_local_variables(self):
        library = program("thread_local.c", "-O1", "-DLIBRARY", "-shared", "-fPIC")
        bases = {"of_program": 100, "of_library": 200}
        report = self.record(
            *(f"--watch={name}" for name in bases),
            *(*BRIEF, "--interval=50ms", "-f", "work", program("thread_local.c", "-O1", library)),
        )
        self.assertGreater(report["n"], 0)
        for sample in report["samples"]:
            number = int(sample["thread"][-1])
            wanted = {name: str(base + number) for name, base in bases.items()}
            self.assertEqual(sample["watches"], wanted)


class Stacks(MachineCase):
    options = "-n", "8", "--loop=auto", "--interval=10ms", "--no-locals", "--scope", "filter"

    def check(self, function, *command):
        report = self.record(*self.options, "-f", function, *command)
        self.assertGreater(report["n"], 0)
        for sample in report["samples"]:
            self.assertEqual((names(sample)[-1], sample["truncated"]), ("main", False))
            self.assertIn(function, names(sample))
        return report

    def test_the_filter_sees_an_inlined_function(self):
        self.assertFalse(
            seen(self.check("inlined", program("scope.cc", "-O2"), "inlined"), "outside")
        )

    def test_through_a_signal_handler_on_its_own_stack(self):
        for capture in "copy", "live":
            command = program("scope.cc", "-O2"), "other_stack"
            report = self.check("other_stack", "--capture", capture, *command)
            self.assertGreater(seen(report, "inside"), 0)

    def test_without_unwind_tables(self):
        flags = "-O2", "-g0", "-fno-asynchronous-unwind-tables", "-fno-unwind-tables"
        self.check("frame", program("game.c", *flags), 0)

    def test_through_the_vdso_between_the_segments_of_the_loader(self):
        report = self.check("recursion", program("scope.cc", "-O2"), "recursion")
        modules = {frame["module"] for sample in report["samples"] for frame in sample["frames"]}
        self.assertIn("[vdso]", modules)
        self.assertNotIn("ld-linux", " ".join(modules))

    def test_through_generated_code(self):
        for sample in samples_in(self.check("work", program("jit.c")), "jitted_loop"):
            self.assertEqual(names(sample), ["jitted_loop", "work", "main"])


class RandomAddresses(MachineCase):
    can_share_cpus = False

    def test_runs_with_differing_layouts_share_a_profile(self):
        setting = pathlib.Path("/proc/sys/kernel/randomize_va_space")
        self.addCleanup(setting.write_text, setting.read_text())
        setting.write_text("2")
        options = "--loop", 2, "-n", 6, "--interval=40ms", "-f", "load_texture"
        report = self.record(*options, program("game.c", "-O0"), 0)
        self.assertEqual((report["scope"]["calls"], seen(report, "main")), (12, 6))
        self.assertEqual({sample["run"] for sample in report["samples"]}, {1, 2})


class Others(MachineCase):
    def test_a_blocker_with_its_values(self):
        command = (
            "-n",
            "40",
            "--interval=60ms",
            "-f",
            "handle",
            program("blocked.c", "-O2"),
            "mutex",
            3,
        )
        report = self.record(*command)
        self.assertEqual(
            (report["waits"][0]["kind"], report["waits"][0]["target"]), ("mutex", "outer")
        )
        self.assertEqual(support.blamed(report, "noise"), 0)
        steps = [step for sample in report["samples"] for step in support.chain_of(sample)]
        holder = next(step for step in steps if "rebuild" in names(step))
        self.assertIn('"orders_by_date"', variables(holder, "rebuild")["index"])

    def test_a_blocker_in_another_process(self):
        options = "-n", "40", "--interval=60ms", "--no-locals", "--children", "-f", "handle"
        report = self.record(*options, program("blocked.c", "-O2"), "socket", 3)
        self.assertGreater(support.blamed(report, "rebuild"), 0)

    def test_children(self):
        for how in "fork", "spawn":
            report = self.record(*BRIEF, "--children", "-f", "job", program("family.c", "-O2"), how)
            self.assertEqual((self.last.stdout, report["scope"]["calls"]), ("done\n", 3))

    def test_the_gdb_engine(self):
        options = "--engine", "gdb", *EXACT, "-n", "3", "--interval=20ms", "-f", "load_texture"
        report = self.record(*options, program("game.c", "-O0"), 0)
        self.assertEqual((self.last.stdout, report["scope"]["calls"]), ("score 5\n", 6))
        self.assertEqual(seen(report, "main"), report["n"])
        self.assertRegex(variables(report["samples"][0], "frame")["number"], "9$")

    def test_a_profile_from_x86_opens(self):
        report = self.report(support.TESTS / "data/format-1.xml")
        self.assertEqual(seen(report, "show_customer"), report["n"])
        self.assertGreater(report["n"], 0)
