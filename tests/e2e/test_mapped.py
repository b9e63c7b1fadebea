"""Code is what the process has mapped, whatever its path names now."""

import os
import subprocess
import time
import unittest

import harm
from ordinary import OrdinaryCase
from support import names, program, seen

LOADER = "/lib64/ld-linux-x86-64.so.2"


def library(*flags):
    return program("mapped_lib.c", "-O0", "-shared", "-fPIC", *flags)


class Mapped(OrdinaryCase):
    """An ordinary user cannot open /proc/PID/map_files."""

    has_system_debug_files = True
    can_share_cpus = True
    options = "-n", "5", "--interval=10ms", "--no-locals", "--scope", "breakpoint"

    def load(self, case, *flags, path=None, prefix=()):
        self.library = self.folder / "work.so"
        if not self.library.exists():
            self.bring(library(*flags), "work.so")
        command = *prefix, self.bring(program("mapped.c", "-O0")), case, path or self.library
        self.process = self.own(*command, stdout=subprocess.PIPE, text=True)
        self.assertEqual(harm.line_from(self.process), "ready\n")

    def check(self, *options, function="lib_work"):
        pid = self.process.pid
        code = harm.code_of(pid)
        options += "--calls", "8", "-d", "10", "-f", function
        report = self.attach(*self.options, *options, pid)
        harm.assert_left_in_peace(pid)
        self.assertTrue(code.items() <= harm.code_of(pid).items(), "its code has changed")
        time.sleep(0.05)
        self.process.terminate()
        output = self.process.communicate(timeout=30)[0]
        self.assertEqual((output, self.process.returncode), ("ok\n", 0))
        self.assertEqual((report["scope"]["calls"], seen(report, function)), (8, report["n"]))
        self.assertGreater(report["scope"]["call_seconds"]["median"], 0.015)
        self.assertIn(["lib_work", "own_work", "main"], [names(s)[-3:] for s in report["samples"]])
        self.assertEqual(seen(report, "main"), report["n"])
        return report

    def rebuild(self, *flags):
        self.load("rebuilt", *flags)
        self.bring(library(*flags, "-DNEWER"), "newer.so").replace(self.library)
        self.check()

    def test_a_replaced_library(self):
        self.rebuild("-Wl,--build-id")

    def test_a_replaced_library_without_a_build_id(self):
        self.rebuild("-Wl,--build-id=none")

    def test_a_deleted_library(self):
        self.load("deleted")
        self.assertFalse(self.library.exists())
        self.check()

    def test_its_static_functions_are_found_by_build_id(self):
        whole = library("-Wl,--build-id")
        (self.folder / "debug").mkdir()
        self.tool("objcopy", "--only-keep-debug", whole, "debug/symbols")
        self.tool("strip", "-o", "work.so", whole)
        self.tool("chmod", "-R", "a+rX", "debug", "work.so")
        self.load("deleted")
        self.check("--debug-dir", "debug", function="lib_rest")

    def test_a_library_from_a_memfd(self):
        self.load("memfd")
        self.library.unlink()
        self.check()

    def test_a_library_that_a_chroot_hides(self):
        prefix = ["unshare", "-r"] if self.become or os.geteuid() else []
        self.skip_unless_it_runs("user namespaces are forbidden here", *self.become, *prefix)
        self.load("chroot", prefix=prefix)
        self.check()

    def test_a_relative_path_and_a_change_of_folder(self):
        # For us, the same path names another build.
        (self.folder / "its").mkdir()
        (self.folder / "its").chmod(0o755)
        self.bring(library("-Wl,--build-id"), "its/work.so")
        self.load("chdir", "-Wl,--build-id", "-DNEWER", path="./work.so", prefix=["env", "-Cits"])
        self.assertGreater(seen(self.check(), "lib_rest"), 0)

    def test_text_that_the_program_copied_onto_anonymous_memory(self):
        self.load("copied")
        with open(f"/proc/{self.process.pid}/maps") as maps:
            self.assertNotRegex(maps.read(), r" r-xp .*/mapped\n")
        self.check(function="own_work")

    def test_a_program_that_the_loader_starts(self):
        by_loader = self.bring(program("by_loader.c", "-O1"))
        report = self.record(*self.options, "-f", "work", LOADER, by_loader)
        self.assertEqual((self.last.stdout, report["scope"]["calls"]), ("ok\n", 20))
        self.assertEqual((report["n"], seen(report, "work"), seen(report, "main")), (5, 5, 5))

    def test_a_program_that_we_may_not_read_runs_on(self):
        mirror = self.bring(program("mirror.c", "-O0"))
        mirror.chmod(0o711 if self.gives_up_root else 0o111)
        for scope in [], ["-f", "work"]:
            with self.subTest(scope):
                result = self.midstride("run", *scope, mirror, "trap", status=125)
                self.assertEqual(result.stdout, "signals 1\n")
                self.assertSays(result.stderr, "may not be read")


@unittest.skipUnless(os.geteuid() == 0, "the tests above ran as the current user")
class MappedAsRoot(Mapped):
    gives_up_root = False
    test_a_program_that_we_may_not_read_runs_on = None  # root may read anything
