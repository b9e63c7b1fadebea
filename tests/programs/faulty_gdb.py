#!/usr/bin/env python3
"""Stands before the real GDB, and at a request crashes, hangs or kills the program, as FAULT says:
"crash|hang|kill-program PATTERN TIMES". The times are counted across all GDBs in the current
folder."""

import os
import pathlib
import re
import signal
import subprocess
import sys
import time


def traced_sibling():
    driver = os.getppid()
    for pid in pathlib.Path(f"/proc/{driver}/task/{driver}/children").read_text().split():
        if "TracerPid:\t0" not in pathlib.Path(f"/proc/{pid}/status").read_text():
            return int(pid)


real = [os.environ["REAL_GDB"], *sys.argv[1:]]
if "--version" in real:
    os.execvp(real[0], real)
action, pattern, times = os.environ["FAULT"].split()
gdb = subprocess.Popen(real, stdin=subprocess.PIPE, bufsize=0)
signal.signal(signal.SIGINT, signal.SIG_IGN)
for request in sys.stdin.buffer:
    if re.search(pattern.encode(), request):
        with open("faults", "a") as faults:
            is_due = faults.tell() < int(times)
            faults.write("x" * is_due)
        if is_due and action == "kill-program":
            os.kill(traced_sibling(), signal.SIGKILL)
        elif is_due:
            time.sleep(20 if action == "hang" else 0.05)
            break
    gdb.stdin.write(request)
gdb.stdin.close()
gdb.wait()
sys.exit(70)
