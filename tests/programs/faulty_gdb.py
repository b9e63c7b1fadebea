#!/usr/bin/env python3
"""Stands before the real GDB, and at a request crashes, hangs or signals midstride, as FAULT says:
"crash|hang|linger|SIGNAME|kill-program PATTERN TIMES". The times are counted across all GDBs in the
current folder."""

import os
import re
import signal
import subprocess
import sys
import time

real = [os.environ["REAL_GDB"], *sys.argv[1:]]
if "--version" in real:
    os.execvp(real[0], real)
action, pattern, times = os.environ["FAULT"].split()
gdb = subprocess.Popen(real, stdin=subprocess.PIPE, bufsize=0)
signal.signal(signal.SIGINT, signal.SIG_IGN)
for request in sys.stdin.buffer:
    if attach := re.search(rb"-target-attach (\d+)", request):
        program = int(attach[1])
    if re.search(pattern.encode(), request):
        with open("faults", "a") as faults:
            is_due = faults.tell() < int(times)
            faults.write("x" * is_due)
        if is_due and action.startswith("SIG"):
            os.kill(os.getppid(), signal.Signals[action])
        elif is_due and action == "kill-program":
            os.kill(program, signal.SIGKILL)
        elif is_due and action == "linger":
            gdb.stdin.write(request)
            request = sys.stdin.buffer.readline()
            time.sleep(0.5)
        elif is_due:
            time.sleep(20 if action == "hang" else 0.05)
            break
    gdb.stdin.write(request)
gdb.stdin.close()
gdb.wait()
sys.exit(70)
