"""A test case that runs midstride and its programs as an ordinary user, even when we are root."""

import os
import pathlib
import tempfile

from harness import Case

NOBODY = 65534


class OrdinaryCase(Case):
    """That user may not reach the build, so whatever it runs is first brought into the folder."""

    gives_up_root = os.geteuid() == 0

    def setUp(self):
        super().setUp()
        self.become = []
        if self.gives_up_root:
            folder = tempfile.TemporaryDirectory(dir="/tmp")
            self.addCleanup(folder.cleanup)
            os.chown(folder.name, NOBODY, NOBODY)
            self.folder, self.environment["HOME"] = pathlib.Path(folder.name), folder.name
            self.binary = self.bring(self.binary)
            self.become = ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]

    def command(self, *arguments):
        return [*self.become, *super().command(*arguments)]

    def own(self, *command, **options):
        return super().own(*self.become, *command, cwd=self.folder, **options)
