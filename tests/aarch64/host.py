"""Cross-builds the test programs, and runs guest.py in a virtual machine without a network."""

import concurrent.futures
import os
import pathlib
import re
import shutil
import subprocess
import sys
import threading

sys.path[:0] = [str(pathlib.Path(__file__).resolve().parent.parent)]
import support  # noqa: E402

HERE = support.TESTS / "aarch64"
ROOT = support.BUILD / "root"
LONGEST_RUN = 20 * 60
# With random addresses, QEMU translates GDB's code anew at each start, which doubles the time.
KERNEL_OPTIONS = "console=ttyAMA0 loglevel=0 panic=-1 norandmaps mitigations=off init_on_alloc=0"
UNUSED = re.compile(r"^usr/(include|share/(doc|man|info|locale))/|\.a$")
# The machine has no compiler, so whatever its tests ask of support.program must be here.
PROGRAMS = [
    *((source,) for source in ("calls.c", "jit.c", "repeated.c", "sandboxed.c")),
    *((source, "-O0") for source in ("game.c", "notice.c", "pool.c", "scope.cc", "traps.c")),
    *((f"{name}_aarch64.c", "-O1") for name in ("injected", "instructions", "restarts")),
    *((source, "-O2") for source in ("blocked.c", "family.c", "scope.cc", "values.cc")),
    ("vectors_aarch64.c", "-O2"),
    ("sensitive.c", "-O1"),
    ("scope.cc", "-O2", "-static"),
    ("clones.c", "-O2", "-g0"),
    ("game.c", "-O2", "-g0", "-fno-asynchronous-unwind-tables", "-fno-unwind-tables"),
]


def files_in(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*"))


def pack(folder, names, archive):
    command = ["cpio", "--create", "--format=newc", "--owner=0:0", "--quiet"]
    subprocess.run(command, cwd=folder, input="\n".join(names).encode(), stdout=archive, check=True)


def make_initramfs(path):
    """The project keeps its paths, which the programs' debug info has."""
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        programs = list(pool.map(lambda recipe: support.program(*recipe), PROGRAMS))
    programs.append(support.program("thread_local.c", "-O1", "-DLIBRARY", "-shared", "-fPIC"))
    programs.append(support.program("thread_local.c", "-O1", programs[-1]))
    ours = {support.RELEASE, *map(pathlib.Path, programs), *support.TESTS.rglob("*")}
    ours |= {parent for file in ours for parent in file.parents if parent.name}
    shutil.copy(HERE / "init.sh", ROOT / "init")
    with open(path, "wb") as archive:
        pack(ROOT, [name for name in files_in(ROOT) if not UNUSED.search(name)], archive)
        pack("/", sorted(str(file)[1:] for file in ours), archive)


def boot(initramfs, words):
    """Returns the last line of the tests' output."""
    settings = f'PROJECT="{support.ROOT}" BUILD="{support.BUILD}" ONLY="{" ".join(words)}"'
    command = [
        *"qemu-system-aarch64 -M virt -cpu max,pauth-impdef=on -smp 2 -m 2G -nic none".split(),
        *"-display none -monitor none -serial stdio -no-reboot".split(),
        *("-kernel", support.BUILD / "kernel", "-initrd", initramfs),
        *("-append", f"{KERNEL_OPTIONS} MIDSTRIDE_OWN_MACHINE=1 {settings}"),
    ]
    last = ""
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, errors="replace"
    ) as machine:
        watchdog = threading.Timer(LONGEST_RUN, machine.kill)
        watchdog.start()
        try:
            for line in machine.stdout:
                if "reboot: Power down" not in line:
                    print(last := line.rstrip(), flush=True)
        finally:
            watchdog.cancel()
            machine.kill()
    return last


def main():
    initramfs = support.BUILD / "initramfs"
    make_initramfs(initramfs)
    last = boot(initramfs, sys.argv[1:])
    if not re.fullmatch(r"\d+ passed, \d+ failed", last):
        sys.exit("The virtual machine ended before its tests did.")
    sys.exit(not re.fullmatch(r"[1-9]\d* passed, 0 failed", last))


if __name__ == "__main__":
    main()
