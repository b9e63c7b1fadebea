"""Regions, single calls, scripts, symbols that lie elsewhere, and other languages."""

import re
import shutil
import subprocess

import harm
import support
from harness import Case, shares_cpus, usual_variables, variables
from support import names, program, seen


class Regions(Case):
    can_share_cpus = True

    def region(self, start, end, *options, status=0):
        command = "--from", start, "--to", end, *options, program("region.c", "-O2")
        return self.record("-n", "20", *command, status=status)

    def test_between_probes_functions_and_lines(self):
        for edges in (
            ("probe:begin", "probe:region:end"),
            ("sampling_begins", "sampling_ends"),
            ("region.c:33", "region.c:34"),
        ):
            report = self.region(*edges)
            self.assertEqual((report["scope"]["calls"], seen(report, "outside")), (4, 0))
            self.assertGreater(seen(report, "inside"), report["n"] / 2)
            self.assertEqual(report["scope"]["function"], " to ".join(edges))

    def test_from_a_place_to_itself_and_by_a_probes_argument(self):
        report = self.region("probe:begin", "probe:begin", "--label", "$_probe_arg0")
        self.assertEqual(
            {row["name"]: row["calls"] for row in report["labels"]}, dict.fromkeys("0123", 1)
        )
        self.assertGreater(seen(report, "outside"), 0)

    def test_mistakes(self):
        self.assertWarns(
            self.region("main", "probe:gone", status=125), "no such probe:gone", "readelf"
        )
        self.assertWarns(self.region("region.c:999", "main", status=125), "no line region.c:999")
        for options, phrase in ("--from a", "go together"), (
            "--from 3 --to probe:a;b",
            "FILE:LINE",
        ):
            self.assertSays(
                self.midstride("run", *options.split(), "true", status=125).stderr, phrase
            )


class LoopCall(Case):
    can_share_cpus = True
    line, end = "read abcd times 1.5\n", "result 3, calls 1, signals 0, children 0\n"

    def input(self):
        file = open(self.folder / self.write("input", "abcdefgh"))
        self.addCleanup(file.close)
        return file

    def test_each_call_starts_from_the_same_state(self):
        for flags in ["-O2"], ["-O0", "-m32"], ["-O1", "-static"]:
            with self.subTest(flags):
                command = "--loop-call", "4", "-f", "consume", program("once.c", *flags)
                report = self.record(*command, stdin=self.input())
                self.assertEqual(
                    (self.last.stdout, report["scope"]["calls"]), (self.line * 4 + self.end, 4)
                )
                self.assertEqual(seen(report, "main"), report["n"])
                self.assertEqual(len(report["processes"]), 1)
                self.assertWarns(report, "outside the process")

    def test_a_copy_that_exits_leaves_the_programs_buffers_alone(self):
        self.record(
            "--loop-call", "3", "-f", "give_up", program("once.c", "-O2"), stdin=self.input()
        )
        self.assertEqual(self.last.stdout, self.line + self.end)

    def test_several_threads_are_refused(self):
        command = "--loop-call", "4", "-f", "consume", program("once.c", "-O2"), "threads"
        result = self.midstride("run", *command, stdin=self.input(), status=125)
        self.assertSays(result.stderr, "several threads", "Use --loop")
        self.assertEqual(result.stdout, self.line + self.end)

    def test_no_copy_runs_on_when_we_are_killed(self):
        command = "--loop-call", "1000", "-f", "consume", program("once.c", "-O2")
        driver = self.start(
            "run",
            *command,
            stdin=self.input(),
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        for _ in range(2):
            self.assertEqual(driver.stdout.readline(), self.line)
        driver.kill()
        self.assertEqual(driver.communicate(timeout=30)[0].count("result"), 1)


class Scripts(Case):
    can_share_cpus = True
    binary = support.RELEASE

    def test_python_lines(self):
        script = support.TESTS / "programs/script.py"
        options = "--each", "py-bt", "--no-locals", "--max-depth", "8", "--loop", "auto", "-n", "10"
        report = self.record(*options, "--delay", "1", "python3.11-dbg", script)
        rows = {row["value"]: row["seen"] for row in report["values"] if row["name"] == "py-bt"}
        sleeping = [
            sample for sample in report["samples"] if "in fetch" in sample["watches"]["py-bt"]
        ]
        self.assertEqual(
            rows[f'File "{script}", line 5, in fetch'], sum(s["weight"] for s in sleeping)
        )
        for text in self.last.stderr, self.midstride("report", "--only", "state:waiting").stdout:
            self.assertRegex(
                text, r'LINES OF py-bt.*(\n.+)*"script.py", line 5, in fetch  time.sleep'
            )
        self.assertRegex(self.review(f'show {sleeping[0]["id"]}'), r"py-bt:\n +Traceback")

    def test_other_threads_stops_are_no_part_of_the_output(self):
        report = self.record("--each", "echo ours", program("game.c", "-O0"), "30", "mix")
        outputs = {s["watches"]["echo ours"] for s in report["samples"] + report["idle_threads"]}
        self.assertEqual(outputs, {"ours"})

    def test_commands_that_fail_or_would_run_the_program(self):
        self.assertWarns(
            self.record("--each", "py-bt", "sleep", "0.2"), "Undefined command", "source FILE"
        )
        result = self.midstride("run", "--each", " continue&", "true", status=125)
        self.assertSays(result.stderr, "could change the program")


class Symbols(Case):
    has_system_debug_files = True
    can_share_cpus = True

    def setUp(self):
        super().setUp()
        for name in "old", "moved/deeper", "debug/any where":
            (self.folder / name).mkdir(parents=True)
        for name in "mirror.c", "work.h":
            shutil.copy(support.TESTS / "programs" / name, self.folder / "old")
        self.tool("gcc", "-g", "-D_GNU_SOURCE", "-Wl,--build-id", "-o", "mirror", "old/mirror.c")
        self.tool("objcopy", "--only-keep-debug", "mirror", "debug/any where/symbols")
        self.tool("strip", "mirror")
        (self.folder / "old").rename(self.folder / "moved/deeper")

    def check(self, *options):
        command = "-n", "5", "--interval=10ms", "-f", "work", "./mirror", "work", "100"
        report = self.record(*options, *command)
        self.assertEqual(usual_variables(report, "work")["ms"], "100")
        self.assertEqual(list(self.folder.glob("midstride-*")), [])

    def test_debug_files_by_build_id_and_sources_that_moved(self):
        self.environment["TMPDIR"] = str(self.folder)
        self.check("--sysroot", "debug")
        self.assertNotIn("burn(", self.review("source work"))
        self.check("--debug-dir", "debug", "--source-dir", "moved/deeper")
        self.assertIn("burn(", self.review("source work"))
        result = self.midstride("run", "--debug-dir", "gone", "true", status=125)
        self.assertSays(result.stderr, "gone is none")

    def test_debuginfod_only_when_asked(self):
        identity = re.search(r"Build ID: (\w+)", self.tool("readelf", "-n", "mirror").stdout)[1]
        served = self.folder / "server/buildid" / identity
        served.mkdir(parents=True)
        (self.folder / "debug/any where/symbols").rename(served / "debuginfo")
        self.assertSays(
            self.midstride("run", "--debuginfod", "true", status=125).stderr, "DEBUGINFOD_URLS"
        )
        self.environment["DEBUGINFOD_URLS"] = (self.folder / "server").as_uri()
        self.assertSays(
            self.midstride("run", "-f", "work", "./mirror", status=125).stderr, "stripped"
        )
        if support.gdb_has("debuginfod"):
            self.check("--debuginfod")
        else:
            result = self.midstride("run", "--debuginfod", "./mirror", status=125)
            self.assertSays(result.stderr, "built without debuginfod")


class Languages(Case):
    can_share_cpus = True

    def test_fortran(self):
        for level in "-O0", "-O1":
            options = "--loop", "auto", "-n", "5", "--if", "steps .gt. 500000", "--label", "steps"
            report = self.record(
                *options,
                "-f",
                "physics::relax",
                program("solver.f90", level, "-fno-inline", f"-J{self.folder}"),
            )
            self.assertEqual(
                {row["name"] for row in report["labels"]}, {"1000000", "1500000", "2000000"}
            )
            self.assertEqual(seen(report, "physics::relax"), 5)

    def test_i386_values_and_arguments(self):
        options = "--loop", "auto", "-n", "10", "--label", "(char *) $arg1", "-f", "handle"
        report = self.record(*options, program("server.c", "-O0", "-m32"))
        self.assertEqual({row["name"] for row in report["labels"]}, {"/", "/search", "/about"})
        for sample in report["samples"]:
            self.assertEqual(names(sample)[-2:], ["handle", "main"])
            self.assertIn(f'"{sample["label"]}"', variables(sample, "handle")["path"])
        self.assertRegex(report["waits"][0]["syscall"], "^clock_nanosleep")


class Remote(Case):
    binary = support.RELEASE

    def check_share(self, report, function, truth):
        self.assertGreater(report["n"], 100)
        sigma = (truth * (1 - truth) / report["n"]) ** 0.5
        self.assertAlmostEqual(
            seen(report, function) / report["n"], truth, delta=0.02 + 3.3 * sigma
        )
        self.assertWarns(report, "through a stub, and is less exact")

    def test_gdbserver_starts_a_program_with_threads(self):
        game = program("game.c", "-O0")
        stub = "--sysroot", "/", "--remote", f"| gdbserver --once - {game} 1 mix"
        report = self.attach(
            *stub,
            "--if",
            "number % 10 == 9",
            "--no-locals",
            "--interval",
            "10ms",
            "-f",
            "frame",
            game,
        )
        self.assertEqual((report["scope"]["calls"], seen(report, "frame")), (6, report["n"]))
        self.assertGreater(seen(report, "load_texture"), report["n"] / 2)
        self.assertEqual(
            (report["waits"][0]["syscall"], report["runs"][0]["max_rss_kb"]),
            ("clock_nanosleep", None),
        )
        report = self.attach(*stub, "--no-locals", "--interval", "40ms", game)
        self.assertEqual(len(report["threads"]), 3)
        if support.gdb_has("expat"):  # a stub sends names as XML
            self.assertIn("audio-mixer", {row["name"] for row in report["threads"]})

    @shares_cpus
    def test_gdbserver_attaches_and_leaves_in_either_mode(self):
        shares = program("shares.c", "-O0")
        process = self.own(shares, "periodic", "30", start_new_session=True)
        for mode in [], ["--all-stop"]:
            stub = "--sysroot", "/", "--remote", f"| gdbserver --once --attach - {process.pid}"
            report = self.attach(*stub, *mode, "-d", "1", "--no-locals", shares)
            self.assertEqual(seen(report, "main"), max(report["n"], 1))
            self.assertEqual("stops every thread" in " ".join(report["warnings"]), bool(mode))
            harm.assert_left_in_peace(process.pid)

    def start_qemu(self, processor):
        flags = (
            "-m32 -ffreestanding -nostdlib -static -no-pie -Wl,-Ttext=0x100000,-n,--build-id=none"
        )
        firmware = program("firmware.c", "-fno-pie", *flags.split())
        options = "-gdb unix:stub,server=on,wait=off -S -display none -nodefaults -kernel"
        self.own(f"qemu-system-{processor}", *options.split(), firmware, cwd=self.folder)
        harm.eventually((self.folder / "stub").exists)
        return firmware

    @shares_cpus
    def test_a_stub_whose_registers_gdb_does_not_know(self):
        firmware = self.start_qemu("x86_64")
        result = self.midstride("attach", "--remote", "./stub", firmware, status=125)
        self.assertSays(result.stderr, "does not understand its registers", "gdb-multiarch")

    def test_qemu_which_has_no_non_stop_mode(self):
        firmware = self.start_qemu("i386")
        report = self.attach(
            "--remote",
            "./stub",
            "--delay",
            "0.5",
            "-d",
            "3.5",
            "--interval",
            "8ms",
            "-f",
            "main",
            firmware,
        )
        self.check_share(report, "filter_signal", 0.75)
        self.assertEqual(report["waits"], [])
        self.assertEqual(usual_variables(report, "filter_signal"), {"taps": "3000"})

    @shares_cpus
    def test_mistakes(self):
        for arguments, phrase in (
            (["--remote", "| false", "/bin/true"], "cannot connect to | false"),
            (
                ["--remote", "| head -c1 >/dev/null; echo no board >&2; sleep 1.2", "/bin/true"],
                "1.2: no board",
            ),
            (["--remote", "| gdbserver --once - /bin/false", "/bin/true"], "build ids differ"),
            (["--remote", "| false", "gone"], "cannot read gone"),
            (["--remote", "| false"], "copy of the program"),
            (["--remote", "a\nshell b", "/bin/true"], "one line"),
        ):
            self.assertSays(self.midstride("attach", *arguments, status=125).stderr, phrase)
