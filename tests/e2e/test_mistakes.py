"""Each mistake gets its exit status, and a message with the next step."""

import support
from harness import Case
from support import program


def mirror(*flags):
    return program("mirror.c", "-O0", *flags)


class Mistakes(Case):
    can_share_cpus = True

    def refuses(self, arguments, status, *phrases):
        result = self.midstride(*arguments, status=status)
        self.assertSays(result.stderr, *phrases)
        return result

    def test_no_usable_gdb(self):
        old = self.script(
            "old", "#!/bin/sh\necho 'GNU gdb (GDB) Red Hat Enterprise Linux 8.2-19.el8'\n"
        )
        mute = self.script(
            "mute", "#!/bin/sh\necho 'GNU gdb 13.1'\n[ $1 = --version ] || exec sleep 20\n"
        )
        self.environment["MIDSTRIDE_GDB_TIMEOUT"] = "200ms"
        for gdb, phrase in (
            ("no-such-gdb", "apt install gdb"),
            (old, "too old"),
            (self.script("eleven", "#!/bin/sh\necho 'GNU gdb (GDB) 11.2'\n"), "Install GDB 12"),
            ("/bin/true", "not a working GDB"),
            (mute, "did not answer"),
        ):
            result = self.refuses(
                ["run", "--gdb", gdb, mirror(), "describe"], 125, phrase, "--gdb PATH"
            )
            self.assertEqual(result.stdout, "")

    def test_a_program_that_cannot_be_run(self):
        self.script("here", "#!/bin/sh\n")
        for name, status, phrase in (
            ("./missing", 127, "Check the path"),
            ("here", 127, "put ./ before"),
            (self.script("dos", "#!/bin/sh\r\n"), 127, "Unix line ends"),
            (self.script("text", "", "644"), 126, "chmod +x"),
            ("/", 126, "a folder"),
        ):
            self.refuses(["run", "-f", "work", name], status, name, phrase)
        self.assertFalse((self.folder / "midstride.xml").exists())

    def test_a_misspelt_function(self):
        result = self.refuses(
            ["run", "-f", "await_singals", mirror(), "describe"],
            125,
            "no function await_singals",
            "Did you mean await_signals?",
        )
        self.assertIn("argument", result.stdout)
        self.assertEqual(self.report()["n"], 0)
        self.refuses(
            ["run", "-f", "other.c:work", mirror()], 125, "no debug info puts it in other.c"
        )

    def test_a_name_stays_a_name(self):
        for name in 'work"\n-gdb-exit', "work if 1", "-line 3":
            result = self.refuses(["run", "--function", name, mirror(), "trap"], 125, "no function")
            self.assertEqual(result.stdout, "signals 1\n")

    def test_a_stripped_program(self):
        self.refuses(["run", "-f", "work", mirror("-s")], 125, "is stripped", "-g")
        report = self.record("--interval=5ms", mirror("-s"), "work", "100")
        own = [row for row in report["functions"] if row["name"].startswith("mirror+0x")]
        self.assertBetween(len(own), 3, 8)
        self.assertGreater(own[2]["seen"], report["n"] * 0.7)

    def test_a_function_never_called(self):
        self.refuses(
            ["run", "--loop", "auto", "-f", "never", mirror()], 0, "never was never called"
        )
        report = self.report()
        self.assertEqual((report["n"], report["scope"]["calls"], report["samples"]), (0, 0, []))
        self.assertSays(self.review("next", status=2), "no samples")

    def test_too_few_samples(self):
        self.refuses(["run", "-q", "-f", "work", mirror()], 0, "of 100 samples", "--loop")

    def test_an_unwritable_output_is_found_before_the_run(self):
        for path in "missing/a.xml", ".", "/proc/a.xml":
            result = self.refuses(
                ["run", "-o", path, mirror(), "describe"], 125, f"cannot write {path}", "-o"
            )
            self.assertEqual(result.stdout, "")

    def test_an_output_that_fails_late_is_saved_elsewhere(self):
        self.environment["TMPDIR"] = str(self.folder)
        self.refuses(["run", "-o", "/dev/full", mirror()], 125, "No space left", "instead")
        self.assertGreater(self.report(*self.folder.glob("midstride-*.xml"))["n"], 0)

    def test_bad_options(self):
        for options, phrase in (
            ("-n 0", "from 1 to"),
            ("-n 1e3", "whole number"),
            ("--loop often", "or auto"),
            ("--interval 5parsecs", "such as 500us"),
            ("-d 0", "above zero"),
            ("--max-depth -1", "'-1'"),
            ("--scope all", "auto|breakpoint|filter"),
            ("--fuction work", "Did you mean --function?"),
            ("--sample 5", "Did you mean --samples?"),
            ("-z", "no option -z"),
            ("--quiet=1", "takes no value"),
            ("--slower-than 1ms", "name one with -f"),
            ("-f mirror.c:12", "NAME or FILE:NAME"),
            ("--gdb-command nonsense", "Undefined command"),
            ("--prepare false", "failed with status 1"),
        ):
            with self.subTest(options):
                self.refuses(["run", *options.split(), mirror()], 125, phrase)
        self.refuses(["run"], 125, "needs a program")
        self.refuses(["run", "-n"], 125, "needs a value")
        self.refuses(["report", "--format", "yaml"], 2, "text|json")
        self.refuses(["reprot"], 2, "Did you mean report?")
        self.refuses([], 2, "Usage")

    def test_bad_profiles(self):
        good = (support.TESTS / "data/format-1.xml").read_text()
        for text, phrase in (
            ("", "it is empty"),
            ("\x7fELF\1\2", "not a midstride profile"),
            ("<html/>", "<html/>"),
            ("<!-- a page --><html/>", "starts with <html>"),
            (good.replace('format="1"', 'format="2"'), "newer midstride"),
            (good.replace('weight="1"', 'weight="x"'), 'weight="x"'),
            (good.replace('<frame place="1"', '<frame place="9999"'), "damaged"),
            (good.replace("</sample>", "</frame>"), "mismatched tag"),
            ('<!DOCTYPE m [<!ENTITY a "b">]><midstride/>', "DOCTYPE"),
            ('<midstride format="1">' + "<a>" * 99, "nested"),
        ):
            self.script("bad.xml", text)
            self.refuses(["report", "bad.xml"], 2, "bad.xml", phrase)
        self.refuses(["review"], 2, "cannot read midstride.xml", "midstride run")
        self.refuses(["report", "."], 2, "Is a directory")

    def test_help_and_version(self):
        self.assertRegex(self.midstride("--version").stdout, r"^midstride \d+\.\d+\.\d+\n$")
        for command, option in ("run", "--loop N|auto"), ("report", "--format"), ("review", "-e,"):
            self.assertIn(command, self.midstride("--help").stdout)
            text = self.midstride(command, "--help").stdout
            self.assertIn(option, text)
            self.assertLessEqual(max(map(len, text.splitlines())), 80)
