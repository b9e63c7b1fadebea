"""Runs this folder's tests inside the virtual machine. Arguments choose tests by name."""

import pathlib
import sys
import unittest

HERE = pathlib.Path(__file__).resolve().parent
sys.path += [str(HERE.parent), str(HERE.parent / "e2e")]
import run  # noqa: E402

loader = unittest.TestLoader()
loader.testNamePatterns = [f"*{word}*" for word in sys.argv[1:]] or None
outcomes = run.run_all(list(run.flattened(loader.discover(str(HERE)))), lanes=2)
passed = outcomes.count("passed")
print(f"{passed} passed, {len(outcomes) - passed} failed")
