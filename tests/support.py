"""Builds the test programs and runs midstride on them, for the tests and the benchmarks."""

import collections
import json
import os
import pathlib
import signal
import subprocess
import threading

TESTS = pathlib.Path(__file__).resolve().parent
ROOT = TESTS.parent
BUILD = pathlib.Path(os.environ.get("BUILD", ROOT / "build"))
GDB = os.environ.get("GDB", "gdb")
RELEASE = BUILD / "midstride"
SANITIZED = BUILD / "sanitized" / "midstride"


COMPILERS = {".c": "gcc", ".cc": "g++", ".f90": "gfortran"}
CROSS_FLAGS = os.environ.get("CROSS_FLAGS", "").split()
BUILDING = collections.defaultdict(threading.Lock)


def program(source, *flags, compiler=None):
    """Compiles tests/programs/SOURCE, with -g unless the flags say otherwise."""
    path = TESTS / "programs" / source
    label = "".join(c for c in "".join([compiler or "", *flags]) if c.isalnum()) or "plain"
    output = BUILD / "programs" / label / path.stem
    # A second build would delete the file under a test that is running the first.
    with BUILDING[output]:
        if not output.exists() or output.stat().st_mtime < path.stat().st_mtime:
            output.parent.mkdir(parents=True, exist_ok=True)
            temporary = output.with_suffix(f".{os.getpid()}")
            command = [compiler or COMPILERS[path.suffix]]
            if CROSS_FLAGS:
                command = [f"aarch64-linux-gnu-{command[0]}", *CROSS_FLAGS]
            command += ["-D_GNU_SOURCE="] * (path.suffix == ".c")
            if "-m32" in flags:  # the kernel's headers serve both widths
                command += ["-idirafter", "/usr/include/x86_64-linux-gnu"]
            command += ["-g", "-pthread", "-o", temporary, path, *flags]
            subprocess.run(command, check=True, timeout=120)
            temporary.replace(output)
    return str(output)


def gdb_has(feature):
    return f"--with-{feature}" in run([GDB, "--configuration"]).stdout


def reset_signals():
    """What is ignored here, under nohup or in a background job, is ignored by our children too."""
    for number in signal.SIGHUP, signal.SIGQUIT, signal.SIGTSTP, signal.SIGTTIN, signal.SIGTTOU:
        signal.signal(number, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])


def family(pid):
    """The process and its living descendants."""
    members = [pid]
    for task in pathlib.Path(f"/proc/{pid}/task").glob("*"):
        try:
            for child in (task / "children").read_text().split():
                members += family(int(child))
        except OSError:
            pass
    return members


def end_family(process):
    """Kills a process that we started, with all that it started."""
    if process.poll() is None:
        for pid in family(process.pid):
            try:
                os.kill(pid, signal.SIGKILL)
            except ProcessLookupError:
                pass
    process.wait()


def run(command, timeout=60, input=None, **options):
    options.setdefault("stdin", subprocess.DEVNULL if input is None else subprocess.PIPE)
    options.setdefault("stdout", subprocess.PIPE)
    options.setdefault("stderr", subprocess.PIPE)
    with subprocess.Popen(command, text=True, errors="surrogateescape", **options) as process:
        try:
            stdout, stderr = process.communicate(input, timeout=timeout)
        finally:
            end_family(process)
    return subprocess.CompletedProcess(command, process.returncode, stdout, stderr)


def json_report(binary, *arguments, **options):
    result = run([binary, "report", "--format", "json", *arguments], **options)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def seen(report, function):
    return sum(row["seen"] for row in report["functions"] if row["name"] == function)


def names(sample):
    return [frame["function"] for frame in sample["frames"]]


def calls_by_label(report):
    return {row["name"]: row["calls"] for row in report["labels"]}


def chain_of(sample):
    return [sample["blocker"], *chain_of(sample["blocker"])] if sample["blocker"] else []


def blamed(report, function):
    """The share of the samples in which some blocker is in that function."""

    def is_in(step):
        return any(name.split("::")[-1] == function for name in names(step))

    guilty = [sample for sample in report["samples"] if any(map(is_in, chain_of(sample)))]
    return sum(sample["weight"] for sample in guilty) / report["n"]
