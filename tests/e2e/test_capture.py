"""Copies decode to what the paused program held, whatever becomes of the GDB that decodes them."""

import support
from harness import Case, samples_in, shares_cpus, usual_variables, variables
from support import names, program


def plugins():
    return [
        program("plugin.c", "-O0", "-shared", "-fPIC", f"-DNAME={name}")
        for name in ("first", "second")
    ]


class Values(Case):
    can_share_cpus = True

    def test_values_of_many_kinds(self):
        for level in "-O0", "-O2":
            with self.subTest(level):
                options = "-n", "40", "--interval=10ms", "-f", "main"
                report = self.record(*options, program("values.cc", level))
                held = usual_variables(report, "hold")
                self.assertIn('"a literal"', held["literal"])
                self.assertIn("x" * 230 + 'end"', held["heap"])
                self.assertIn(r'"<&>\"\033[2J\377\n"', held["raw"])
                self.assertIn('{"the first word, which is on the heap", "second"}', held["words"])
                self.assertRegex(held["order"], r'{id = 7, note = 0x\w+ "a note"}')
                self.assertEqual(held["only_in_data"], "<not copied; --capture live would show it>")
                sized = usual_variables(report, "shop::größe<int>")
                self.assertEqual(sized["käufer"], '"a name too long to lie within the string"')
                self.assertEqual(usual_variables(report, "scale")["factor"], "2.5")
                self.assertEqual(support.seen(report, "main"), report["n"])

    def test_stacks_go_through_the_vdso(self):
        for capture in "copy", "live":
            options = "--capture", capture, "-n", "15", "--loop", "auto", "-f", "spin"
            report = self.record(*options, program("vdso.c", "-O0"))
            self.assertIn("[vdso]", {sample["frames"][0]["module"] for sample in report["samples"]})
            self.assertEqual(support.seen(report, "main"), 15)

    def test_libraries_that_come_and_go_in_one_place(self):
        for scope in [], ["-f", "plugin_work"], ["-f", "plugin_work", "--scope", "filter"]:
            with self.subTest(scope):
                report = self.record(
                    "-n", "20", "--loop", "2", *scope, program("values.cc", "-O0"), *plugins()
                )
                for name, path in zip(("first", "second"), plugins()):
                    for sample in samples_in(report, name):
                        self.assertIn(path, variables(sample, name)["path"])
                        self.assertEqual(names(sample)[-3:], [name, "plugin_work", "main"])
                self.assertEqual(report["scope"]["calls"], 4 if len(scope) == 2 else None)


class Live(Case):
    def test_live_reaches_what_a_copy_does_not(self):
        report = self.record("--capture", "live", "-f", "hold", program("values.cc", "-O0"))
        self.assertEqual(usual_variables(report, "hold")["only_in_data"], "77")


class AgainstLive(Case):
    has_system_debug_files = True
    can_share_cpus = True

    def compare(self, *command):
        tool = support.SANITIZED.parent / "tests/tools/capture_both"
        result = support.run(
            [tool, support.GDB, "2", "live.xml", "copy.xml", *command],
            cwd=self.folder,
            env=self.environment,
        )
        self.assertEqual(result.returncode, 0, result.stderr)
        live, copy = (self.report(name)["samples"] for name in ("live.xml", "copy.xml"))
        self.assertGreater(len(live), 8)
        self.assertEqual(len(live), len(copy))
        same = missing = 0
        for read, decoded in zip(live, copy):
            if "main" not in names(read):
                continue
            # At an inlined function's first instruction, a live GDB has not yet entered it.
            for _ in range(len(decoded["frames"]) - len(read["frames"])):
                self.assertEqual(decoded["frames"].pop(0)["address"], read["frames"][0]["address"])
            for frame in read["frames"] + decoded["frames"]:
                # GDB finds more of these twins without a process.
                frame["variables"] = [v for v in frame["variables"] if "@entry" not in v["name"]]
            self.assertEqual(
                *(
                    [
                        {**frame, "variables": [v["name"] for v in frame["variables"]]}
                        for frame in sample["frames"]
                    ]
                    for sample in (read, decoded)
                )
            )
            for read_frame, decoded_frame in zip(read["frames"], decoded["frames"]):
                for was, has in zip(read_frame["variables"], decoded_frame["variables"]):
                    if "<not copied" in has["value"]:
                        missing += 1
                    elif was["value"] == "<optimized out>":
                        continue
                    elif "\\" not in was["value"] or was["name"] == "raw":
                        # Bytes that were never set can be an address, which the copy moves.
                        self.assertEqual(has, was)
                        same += 1
        self.assertGreater(same, 5 * missing)

    def test_cxx_at_both_levels(self):
        for level in "-O0", "-O2":
            with self.subTest(level):
                self.compare(program("values.cc", level))

    def test_c_in_the_vdso(self):
        self.compare(program("stall.c", "-O2"), "3", "5")


class FaultyGdb(Case):
    def record_with(self, fault, *arguments, **options):
        self.environment.update(FAULT=fault, REAL_GDB=support.GDB, MIDSTRIDE_GDB_TIMEOUT="1.5s")
        return self.record(
            *arguments,
            "--gdb",
            support.TESTS / "programs/faulty_gdb.py",
            "-n",
            "6",
            "--interval=8ms",
            "-f",
            "work",
            program("mirror.c", "-O0"),
            "work",
            "150",
            **options,
        )

    def check_one_sample_lost_values(self, fault):
        report = self.record_with(fault)
        self.assertEqual(support.seen(report, "main"), 6)
        for sample in report["samples"][1:]:
            self.assertEqual(variables(sample, "work")["ms"], "150")
        self.assertWarns(report, "some values of 1 stack are missing")

    def test_a_decoder_that_crashes(self):
        self.check_one_sample_lost_values("crash -stack-list-variables 2")

    def test_a_decoder_that_hangs(self):
        self.check_one_sample_lost_values("hang -stack-list-variables 1")

    def test_a_decoder_that_crashes_once_on_frames_loses_nothing(self):
        report = self.record_with("crash -stack-list-frames 1")
        self.assertEqual(support.seen(report, "main"), 6)
        self.assertNotIn("decoded", " ".join(report["warnings"]))

    def test_a_decoder_that_never_works_leaves_addresses(self):
        report = self.record_with("crash tfile 99")
        self.assertEqual(report["n"], 6)
        self.assertWarns(report, "could not be decoded", "--capture live")

    @shares_cpus
    def test_a_long_wait_is_read_again_if_its_first_reading_failed(self):
        self.environment.update(FAULT="crash 20[+]22 1", REAL_GDB=support.GDB)
        options = "--gdb", support.TESTS / "programs/faulty_gdb.py", "--no-locals", "--watch=20+22"
        report = self.record(*options, "-f", "answer", program("busy.c", "-O0"), "stuck", "3")
        self.assertWarns(report, "values were not read")
        self.assertIn({"20+22": "42"}, [s["watches"] for s in samples_in(report, "reload")])

    @shares_cpus
    def test_a_thread_that_dies_while_it_is_read_leaves_no_sample(self):
        gdb = support.TESTS / "programs/faulty_gdb.py"
        for option, request in (
            ("--each=echo ours", "echo.ours"),
            ("--watch=ms+1", "ms[+]1"),
            ("--capture=live", "-stack-list-variables"),
        ):
            with self.subTest(option):
                (self.folder / "faults").unlink(missing_ok=True)
                self.environment.update(FAULT=f"kill-program {request} 1", REAL_GDB=support.GDB)
                command = "-f", "work", program("mirror.c", "-O0"), "work", "5000"
                report = self.record("--gdb", gdb, option, *command, status=137)
                self.assertEqual(report["samples"], [])

    @shares_cpus
    def test_losing_the_controlling_gdb_is_our_failure(self):
        report = self.record_with("crash -exec-jump 1", "--engine", "gdb", status=125)
        self.assertSays(self.last.stderr, "GDB exited with status 70")
        self.assertEqual(report["runs"][0]["exit_code"], 0)
