"""Test cases for the virtual machine, where everything takes some twenty times as long."""

import os

import support
from harness import Case

assert os.environ.get("MIDSTRIDE_OWN_MACHINE"), "these tests change the kernel's settings"
PATIENCE = 200
BRIEF = "-n", "3", "--no-locals"
EXACT = "--scope", "breakpoint"


class MachineCase(Case):
    binary = support.RELEASE
    can_share_cpus = True

    def setUp(self):
        super().setUp()
        self.environment["MIDSTRIDE_GDB_TIMEOUT"] = "60s"

    def midstride(self, *arguments, **options):
        return super().midstride(*arguments, timeout=PATIENCE, **options)
