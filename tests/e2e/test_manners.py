"""How midstride ends, and what it will not overwrite."""

import os
import resource
import signal
import subprocess

import harm
from harness import QUERY, Case
from support import program


class Manners(Case):
    can_share_cpus = True

    def start_sleeping(self, *options):
        driver = self.start("run", "-q", *options, "sleep", "60", stderr=subprocess.PIPE, text=True)
        harm.eventually(lambda: harm.named(driver.pid, "sleep"))
        return driver

    def test_it_dies_of_ctrl_c_as_the_program_does(self):
        driver = self.start_sleeping()
        os.killpg(driver.pid, signal.SIGINT)
        self.assertEqual(driver.wait(30), -signal.SIGINT)
        self.assertEqual(self.report()["runs"][0]["signal"], signal.SIGINT)
        self.midstride("run", "-q", "sh", "-c", "kill -INT $$", status=128 + signal.SIGINT)

    def test_sigterm_ends_it_though_nobody_reads_the_output(self):
        self.environment["TMPDIR"] = str(self.folder)
        os.mkfifo(self.folder / "fifo")
        driver = self.start_sleeping("-o", "fifo")
        driver.terminate()
        self.assertSays(driver.communicate(timeout=30)[1], "nobody reads it", "saved as")
        (saved,) = self.folder.glob("midstride-*.xml")
        self.assertEqual((driver.returncode, self.report(saved)["command"][0]), (125, "sleep"))

    def test_the_output_is_never_the_program(self):
        self.bring(program("mirror.c", "-O0"))
        self.script("script", "#!/bin/sh\n")
        for name, command in ("script", ["./script"]), ("mirror", ["env", "./mirror"]):
            before = (self.folder / name).read_bytes()
            result = self.midstride("run", "-o", name, *command, status=125)
            self.assertSays(result.stderr, f"cannot write {name}", "program")
            self.assertEqual((self.folder / name).read_bytes(), before)

    def test_a_limit_on_file_sizes_is_a_failed_write(self):
        limit = dict(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300)))
        self.environment["TMPDIR"] = str(self.folder)
        self.write("midstride.xml", "older")
        for command, status in (["run", "-q", "true"], 125), (["report", "-o", "out", QUERY], 2):
            self.assertSays(self.midstride(*command, status=status, **limit).stderr, "too large")
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["older"])
        script = "head -c 999 /dev/zero >large; echo $?"
        result = self.midstride("run", "-q", "sh", "-c", script, status=125, **limit)
        self.assertEqual(int(result.stdout), 128 + signal.SIGXFSZ)
