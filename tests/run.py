"""Runs the unit test programs and the end-to-end tests. Arguments choose tests by name."""

import pathlib
import sys
import unittest

import support

HERE = pathlib.Path(__file__).resolve().parent


class Units(unittest.TestCase):
    pass


def add_unit_program(source):
    def test(self):
        result = support.run([support.SANITIZED.parent / "tests/unit" / source.stem], 120)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        self.assertRegex(result.stdout + result.stderr, r"PASSED +\] [1-9]")

    setattr(Units, source.stem, test)


def main():
    for source in sorted(HERE.glob("unit/test_*.c")):
        add_unit_program(source)
    loader = unittest.TestLoader()
    loader.testNamePatterns = [f"*{word}*" for word in sys.argv[1:]] or None
    suite = loader.loadTestsFromTestCase(Units)
    suite.addTests(loader.discover(str(HERE / "e2e")))
    result = unittest.TextTestRunner(stream=sys.stdout, verbosity=2).run(suite)
    failed = len({getattr(test, "test_case", test) for test, _ in result.failures + result.errors})
    print(
        f"{result.testsRun - failed - len(result.skipped)} passed, {failed} failed, "
        f"{len(result.skipped)} skipped"
    )
    sys.exit(not result.wasSuccessful() or not result.testsRun)


if __name__ == "__main__":
    main()
