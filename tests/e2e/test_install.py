"""The Makefile's promises, the package, the manual page and the completions."""

import os
import re
import shutil

import support
from harness import Case

COMMANDS = "run attach report review diff".split()


class Installed(Case):
    can_share_cpus = True

    def check_the_main_job(self, prefix):
        self.binary = prefix / "bin/midstride"
        result = self.midstride("run", "-i", "-f", "work", support.program("mirror.c", "-O0"))
        self.assertSays(result.stdout, "A sample is")
        self.assertIn("drawFlame", self.midstride("report", "--format", "html").stdout)
        for pattern in "man/man1/midstride.1*", "bash-*/*/midstride", "zsh/*/_midstride":
            self.assertEqual(len(list(prefix.glob(f"share/{pattern}"))), 1, pattern)


class Install(Installed):
    def make(self, *arguments):
        build = f"BUILD={os.path.relpath(support.BUILD, support.ROOT)}"
        return support.run(
            ["make", "-C", support.ROOT, build, *arguments], 120, env=self.environment
        )

    def test_install_and_uninstall(self):
        places = f"DESTDIR={self.folder}/a b", "PREFIX=/usr"
        self.assertEqual(self.make("install", *places).returncode, 0)
        self.check_the_main_job(self.folder / "a b/usr")
        self.assertEqual(self.make("uninstall", *places).returncode, 0)
        self.assertEqual([path for path in (self.folder / "a b").rglob("*") if path.is_file()], [])

    def test_plain_make_names_what_is_missing(self):
        result = self.make("CPPFLAGS=-nostdinc")
        self.assertNotEqual(result.returncode, 0)
        self.assertRegex(
            result.stderr, "apt-get install .*libexpat1-dev libjansson-dev libreadline-dev"
        )
        self.assertNotIn("Installing", result.stdout)

    def test_bench_builds_without_the_unit_tests_library(self):
        commands = self.make("bench", "ONLY=none", "NEEDS=:", "CC=echo", f"BUILD={self.folder}")
        self.assertSays(commands.stdout, "tests/tools/simulate.c")
        self.assertNotRegex(commands.stdout, "cmocka|tests/unit")


class Package(Installed):
    is_apart = True

    def test_a_clone_installs_and_packages_and_is_then_not_needed(self):
        origin = self.folder / "origin"
        for name in "src", "prompts", "docs":
            shutil.copytree(support.ROOT / name, origin / name)
        for name in "Makefile", "README.md":
            shutil.copy(support.ROOT / name, origin)
        identity = "-c", "user.name=test", "-c", "user.email=test@midstride.invalid"
        for words in ["init"], ["add", "."], [*identity, "commit", "-m", "all"]:
            self.tool("git", "-C", origin, *words)
        self.tool("git", "clone", origin.as_uri(), "clone")
        for goal in "install", "deb":
            self.tool(
                "make", "-C", "clone", "CFLAGS=", f"PREFIX={self.folder}/usr", goal, timeout=200
            )
        (package,) = (self.folder / "clone/build").glob("midstride_*.deb")
        package = package.rename(self.folder / package.name)
        shutil.rmtree(self.folder / "clone")
        shutil.rmtree(origin)

        self.check_the_main_job(self.folder / "usr")
        self.tool("dpkg-deb", "-x", package, "unpacked")
        self.check_the_main_job(self.folder / "unpacked/usr")
        depends = self.tool("dpkg-deb", "-f", package, "Depends").stdout
        self.assertSays(
            depends, "libexpat1", "libjansson4", "libreadline8", "zlib1g", "gdb (>= 12)"
        )
        self.assertSays(depends, "libdw1", "libzydis", "gdbserver")
        self.tool("lintian", "--fail-on", "error", package, timeout=200)


class Generated(Case):
    can_share_cpus = True

    def generate(self, kind, name):
        return self.write(name, self.midstride("--generate", kind).stdout)

    def options(self, command):
        return set(
            re.findall(r"^  (?:-\w,|   ) (--[\w-]+)", self.midstride(command, "-h").stdout, re.M)
        )

    def test_the_manual_has_every_option(self):
        result = self.tool("man", "--warnings", "-l", self.generate("man", "midstride.1"))
        self.assertEqual(result.stderr, "")
        for command in COMMANDS:
            self.assertSays(result.stdout, f"midstride {command}", *self.options(command))
        self.assertSays(result.stdout, "butterfly FILE:LINE|FUNCTION")

    def test_bash(self):
        def complete(*words):
            script = (
                f'. ./{self.generate("bash", "bash")}; COMP_WORDS=(midstride "$@"); COMP_CWORD=$#; '
                '_midstride; echo "${COMPREPLY[@]}"'
            )
            return set(self.tool("bash", "-c", script, "bash", *words).stdout.split())

        self.assertEqual(complete("re"), {"report", "review"})
        for command in COMMANDS:
            self.assertEqual(complete(command, "--"), self.options(command))
        self.assertEqual(complete("report", "--format", "c"), {"callgrind", "csv"})
        self.assertEqual(complete("run", "--scope", "=", "f"), {"filter"})
        self.assertEqual(complete("diff", "-o", "ba"), {"bash"})
        self.assertEqual(complete("run", "-f", "work", "--kee"), {"--keep-going"})
        self.assertEqual(complete("run", "-q", "./program", "--kee"), set())

    def test_zsh(self):
        self.generate("zsh", "_midstride")
        self.write(
            ".zshrc", "fpath=($PWD $fpath); autoload compinit; compinit -u -D; PS1='ready> '"
        )
        self.command = lambda *_: ["zsh", "-i"]
        terminal = self.terminal()
        terminal.expect("ready> ")
        for keys, completed in (
            ("midstride rev\t", "iew"),
            ("midstride report --format spe\t", "edscope"),
            ("midstride run -f work --kee\t", "p-going"),
        ):
            terminal.type(keys)
            terminal.expect(completed)
            terminal.type("\x15")
