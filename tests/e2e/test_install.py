"""The Makefile's promises."""

import os

import support
from harness import Case


class Install(Case):
    can_share_cpus = True

    def make(self, *arguments):
        return support.run(
            [
                "make",
                "-C",
                support.ROOT,
                f"BUILD={os.path.relpath(support.BUILD, support.ROOT)}",
                *arguments,
            ],
            120,
            env=self.environment,
        )

    def test_install_and_uninstall(self):
        places = f"DESTDIR={self.folder}/a b", "PREFIX=/usr"
        self.assertEqual(self.make("install", *places).returncode, 0)
        self.binary = self.folder / "a b/usr/bin/midstride"
        self.assertSays(self.midstride("run", "-i", "sleep", "0.05").stdout, "A sample is")
        self.assertEqual(self.make("uninstall", *places).returncode, 0)
        self.assertEqual([path for path in (self.folder / "a b").rglob("*") if path.is_file()], [])

    def test_plain_make_names_what_is_missing(self):
        result = self.make("CPPFLAGS=-nostdinc")
        self.assertNotEqual(result.returncode, 0)
        self.assertRegex(
            result.stderr, "apt-get install .*libexpat1-dev libjansson-dev libreadline-dev"
        )
        self.assertNotIn("Installing", result.stdout)
