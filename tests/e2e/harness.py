"""A test case with a folder of its own, which runs the sanitized build unless told otherwise."""

import collections
import contextlib
import fcntl
import os
import pathlib
import re
import select
import shlex
import signal
import struct
import subprocess
import tempfile
import termios
import time
import unittest

import support

SANITIZER_STATUS = 99
QUERY = support.TESTS / "data/format-1.xml"
INSERT = support.TESTS / "data/format-1-waits.xml"
BLOCKED = support.TESTS / "data/blockers.xml"


class Case(unittest.TestCase):
    binary = support.SANITIZED
    can_share_cpus = False  # with another test, because nothing in it depends on timing
    is_apart = False  # so it runs only when it is named
    # Most machines lack libc6-dbg, and reading it takes GDB longer than most recordings last.
    has_system_debug_files = False

    def setUp(self):
        folder = tempfile.TemporaryDirectory(dir=support.BUILD)
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": folder.name,
            "LANG": "C.UTF-8",
            "TERM": "xterm",
            "ASAN_OPTIONS": f"exitcode={SANITIZER_STATUS}",
            "UBSAN_OPTIONS": f"exitcode={SANITIZER_STATUS}",
        }

    def command(self, *arguments):
        arguments = [str(word) for word in arguments]
        if arguments[:1] in (["run"], ["attach"]) and "--gdb" not in arguments:
            arguments[1:1] = ["--gdb", support.GDB]
        if arguments[:1] in (["run"], ["attach"]) and not self.has_system_debug_files:
            arguments[1:1] = ["--gdb-command", "set debug-file-directory /nonexistent"]
        return [str(self.binary), *arguments]

    def midstride(self, *arguments, status=0, **options):
        result = support.run(
            self.command(*arguments), cwd=self.folder, env=self.environment, **options
        )
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def report(self, *arguments, **options):
        return support.json_report(
            self.binary, *arguments, cwd=self.folder, env=self.environment, **options
        )

    def write(self, name, text):
        (self.folder / name).write_bytes(text.encode(errors="surrogateescape"))
        return name

    def bring(self, path, name=None, mode="755"):
        # By another process: a file that we write cannot be run while another test's fork holds it.
        copy = self.folder / (name or pathlib.Path(path).name)
        result = support.run(["install", "-m", mode, path, copy])
        self.assertEqual(result.returncode, 0, result.stderr)
        return copy

    def script(self, name, text, mode="755"):
        draft = self.folder / self.write("draft", text)
        self.bring(draft, name, mode)
        draft.unlink()
        return f"./{name}"

    def tool(self, *command, **options):
        """What another program prints. It must succeed."""
        options.setdefault("env", self.environment)
        result = support.run(command, cwd=self.folder, **options)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result

    def record(self, *arguments, **options):
        """Returns the JSON report, and keeps the run's result in self.last."""
        self.last = self.midstride("run", *arguments, **options)
        return self.report()

    def attach(self, *arguments, **options):
        self.last = self.midstride("attach", *arguments, **options)
        return self.report()

    def begin(self, *arguments, **options):
        driver = self.start("attach", *arguments, stderr=subprocess.PIPE, text=True, **options)
        self.assertIn("attached.", driver.stderr.readline())
        return driver

    def own(self, *command, **options):
        process = subprocess.Popen(command, **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(support.end_family, process)
        return process

    def review(self, *commands, files=(), status=0):
        words = [word for command in commands for word in ("-e", command)]
        result = self.midstride("review", *words, *files, status=status)
        return result.stderr if status else result.stdout

    def skip_unless_it_runs(self, reason, *prefix):
        result = support.run([*prefix, "true"])
        if result.returncode != 0:
            self.skipTest(f"{reason}: {result.stderr.strip()}")

    def need_mounts(self):
        mount = 'mount -t tmpfs none "$0"'
        reason = "no mount namespace can be made here"
        self.skip_unless_it_runs(reason, "unshare", "--mount", "sh", "-c", mount, self.folder)

    def assertSays(self, text, *phrases):
        for phrase in phrases:
            self.assertIn(phrase, " ".join(text.split()))

    def assertWarns(self, report, *phrases):
        self.assertSays(" ".join(report["warnings"]), *phrases)

    def assertBetween(self, value, low, high):
        self.assertTrue(low <= value <= high, f"{value} is not between {low} and {high}")

    def start(self, *arguments, command=None, **options):
        process = subprocess.Popen(
            command or self.command(*arguments),
            cwd=self.folder,
            env=self.environment,
            start_new_session=True,
            **options,
        )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(support.end_family, process)
        return process

    def terminal(self, *arguments, rows=50, columns=100, shell=False):
        """With `shell`, it is typed to one that has job control, and leaves the terminal alone."""
        ours, theirs = os.openpty()
        self.addCleanup(os.close, ours)
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        process = self.start(
            *arguments,
            command=["dash", "-i"] if shell else None,
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(theirs)
        if shell:
            os.write(ours, shlex.join(self.command(*arguments)).encode() + b"\n")
        return Terminal(process, ours)


def shares_cpus(test):
    """For one test of a class whose others depend on timing."""
    test.can_share_cpus = True
    return test


class Terminal:
    def __init__(self, process, descriptor):
        self.process, self.descriptor = process, descriptor
        self.all, self.position = b"", 0

    def type(self, keys):
        os.write(self.descriptor, keys.encode())

    def echoes(self):
        return bool(termios.tcgetattr(self.descriptor)[3] & termios.ECHO)

    def read(self, end):
        with contextlib.suppress(OSError):
            if select.select([self.descriptor], [], [], max(0, end - time.monotonic()))[0]:
                more = os.read(self.descriptor, 65536)
                self.all += more
                return bool(more)
        return False

    def expect(self, pattern):
        """Returns what came up to the pattern's end."""
        end = time.monotonic() + 30
        while not (found := re.compile(pattern.encode()).search(self.all, self.position)):
            assert self.read(end), f"no {pattern!r} in {self.all[self.position:]!r}"
        start, stop = self.position, found.end()
        self.position = stop
        return self.all[start:stop].decode(errors="replace")

    def status(self):
        end = time.monotonic() + 30
        while self.read(end):
            pass
        return self.process.wait(10)


def as_under_nohup_in_a_script():
    for number in signal.SIGHUP, signal.SIGINT, signal.SIGQUIT:
        signal.signal(number, signal.SIG_IGN)


def variables(sample, function):
    """Those of the innermost frame of that function."""
    frame = next(frame for frame in sample["frames"] if frame["function"] == function)
    return {variable["name"]: variable["value"] for variable in frame["variables"]}


def samples_in(report, function):
    found = [sample for sample in report["samples"] if function in support.names(sample)]
    assert found, f"no sample is in {function}"
    return found


def usual_variables(report, function):
    """The commonest value of each. A sample can be from before one is set, or after its use."""
    weights = collections.defaultdict(collections.Counter)
    for sample in samples_in(report, function):
        for name, value in variables(sample, function).items():
            weights[name][value] += sample["weight"]
    return {name: values.most_common(1)[0][0] for name, values in weights.items()}
