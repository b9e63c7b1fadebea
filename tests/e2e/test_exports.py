"""Each export, read by its real reader, gives our own counts."""

import collections
import csv
import json
import re

import support
from harness import INSERT, Case

FLAMEGRAPH = "/usr/share/perl5/Devel/NYTProf/flamegraph.pl"
SCHEMA = support.BUILD / "node_modules/speedscope/dist/release/file-format-schema.json"
# Recursion, direct and mutual; a root that is also called, as in a cut stack; and odd names.
KNOTTY = """main;walk;walk;walk;leaf 4
main;walk;odd;walk;odd 3
walk;odd;leaf 2
main;std::map<int, char>::at;(anonymous namespace)::größe 1
"""


class Exports(Case):
    can_share_cpus = True

    def each_profile(self, format):
        for profile in INSERT, self.write("knotty", KNOTTY):
            self.midstride("report", "--format", format, "-o", "out", profile)
            yield self.report(profile)

    def ours(self, report, *keys):
        return {row["name"]: tuple(row[key] for key in keys) for row in report["functions"]}

    def annotated(self, inclusive):
        result = self.tool(
            "callgrind_annotate", f"--inclusive={inclusive}", "--threshold=100", "--auto=no", "out"
        )
        self.assertEqual(result.stderr, "")
        count = r"\s*(\d+)(?: \(.*?%\))?"
        rows = re.findall(rf"^{count} {count} +([^:\n]+):(.*) \[[^[]*\]$", result.stdout, re.M)
        return {(file, name): (int(samples), int(waiting)) for samples, waiting, file, name in rows}

    def test_callgrind(self):
        for report in self.each_profile("callgrind"):
            self.assertNotIn("calls=0", (self.folder / "out").read_text())
            theirs = {name: costs for (_, name), costs in self.annotated("yes").items()}
            self.assertEqual(theirs.pop("(all samples)")[0], report["n"])
            self.assertEqual(theirs, self.ours(report, "seen", "waiting"))
            self.assertEqual(
                {name: (own,) for (_, name), (own, _) in self.annotated("no").items() if own},
                {name: own for name, own in self.ours(report, "self").items() if own[0]},
            )

    def test_callgrind_keeps_statics_of_one_name_apart(self):
        stacks = self.write(
            "statics", f"main (m.c:1);f ({self.folder}/a.c:2) 3\nmain (m.c:1);f (b.c:2) 1\n"
        )
        self.midstride("report", "--format", "callgrind", "-o", "out", stacks)
        costs = self.annotated("yes")
        self.assertEqual(
            {file: cost for (file, name), cost in costs.items() if name == "f"},
            {f"/.{self.folder}/a.c": (3, 0), "b.c": (1, 0)},
        )

    def test_pprof(self):
        def top(*options):
            text = self.tool(
                "go", "tool", "pprof", "-top", "-nodefraction=0", *options, "out"
            ).stdout
            rows = re.findall(r"^ *(\d+) +\S+% +\S+% +(\d+) +\S+% +(.*)$", text, re.M)
            return {name: (int(own), int(whole)) for own, whole, name in rows}

        for report in self.each_profile("pprof"):
            self.assertEqual(top(), self.ours(report, "self", "seen"))
            self.assertEqual(
                {name: (whole,) for name, (_, whole) in top("-sample_index=waiting").items()},
                {name: count for name, count in self.ours(report, "waiting").items() if count[0]},
            )

    def test_speedscope(self):
        for report in self.each_profile("speedscope"):
            self.tool("/usr/bin/jsonschema", "-i", "out", SCHEMA)
            file = json.loads((self.folder / "out").read_text())
            frames, (profile,) = file["shared"]["frames"], file["profiles"]
            self.assertEqual(len(frames), len(report["functions"]))
            self.assertEqual(
                [[frames[index]["name"] for index in stack] for stack in profile["samples"]],
                [support.names(sample)[::-1] for sample in report["samples"]],
            )
            self.assertEqual(profile["weights"], [sample["weight"] for sample in report["samples"]])
            self.assertEqual(profile["endValue"], report["n"])

    def boxes(self):
        result = self.tool("perl", FLAMEGRAPH, "--minwidth=0", "out")
        self.assertEqual(result.stderr, "")
        boxes = re.findall(r"<title>(.*) \((\d+) samples", result.stdout)
        return sorted((name, int(count)) for name, count in boxes)

    def test_folded(self):
        for report in self.each_profile("folded"):
            paths = collections.Counter({("all",): report["n"]})
            for sample in report["samples"]:
                for level in range(len(sample["frames"])):
                    paths[tuple(support.names(sample)[level:])] += sample["weight"]
            drawn = str.maketrans("<>", "()")  # as flamegraph.pl draws them
            self.assertEqual(
                self.boxes(), sorted((p[0].translate(drawn), n) for p, n in paths.items())
            )
            self.assertEqual(self.ours(self.report("out"), "seen"), self.ours(report, "seen"))

    def test_folded_names_that_readers_would_split(self):
        stacks = self.write("odd", "hash<[u8; 32]>;step 2 5\n")
        self.midstride("report", "--format", "folded", "-o", "out", stacks)
        self.assertEqual(self.boxes(), [("all", 5), ("hash([u8: 32])", 5), ("step_2", 5)])

    def rows(self, *arguments):
        self.midstride("report", "--format", "csv", "-o", "out", *arguments)
        with open(self.folder / "out", newline="") as file:
            return list(csv.DictReader(file))

    def test_csv(self):
        lines = self.report("--only", "sys:fdatasync", INSERT)["lines"]
        self.assertGreater(len(lines), 2)
        for row, line in zip(self.rows("--only", "sys:fdatasync", INSERT), lines, strict=True):
            self.assertEqual({key: type(line[key])(cell) for key, cell in row.items()}, line)
        rows = self.rows(self.write("odd", 'main;=1+2 (@a,"b".c:3) 1\n'))
        self.assertEqual((rows[0]["function"], rows[0]["file"]), ("'=1+2", '\'@a,"b".c'))

    def test_the_review_exports_what_it_has_narrowed_to(self):
        for format in "text json folded callgrind speedscope pprof csv html".split():
            self.review("only label:1", f"export {format} a b", files=[INSERT])
            self.midstride("report", "--only", "label:1", "--format", format, "-o", "out", INSERT)
            exported = (self.folder / "a b").read_bytes()
            self.assertGreater(len(exported), 200)
            self.assertTrue((self.folder / "out").read_bytes().startswith(exported), format)
        self.assertSays(self.review("export svg a", files=[INSERT], status=2), "folded|callgrind")

    def test_warnings_go_to_standard_error_and_pprof_not_to_a_terminal(self):
        result = self.midstride("report", "--format", "folded", "--only", "fsync", INSERT)
        self.assertEqual(result.stdout, "")
        self.assertSays(result.stderr, "Did you mean fdatasync?")
        terminal = self.terminal("report", "--format", "pprof", INSERT)
        terminal.expect("with -o")
        self.assertEqual(terminal.status(), 2)


class Gate(Case):
    can_share_cpus = True

    def gate(self, status, *options):
        stacks = self.write("stacks", "main;operator= 5\nmain;draw 15\n")
        return self.midstride("report", *options, stacks, status=status)

    def test_it_fails_only_above_the_exact_lower_bound(self):
        # The 5th percentile of Beta(5, 16) is 10.41%.
        result = self.gate(1, "--fail-above", "main=100", "--fail-above", "operator==10.4")
        self.assertSays(result.stderr, "operator= is on 5 of 20", "limit of 10.4%")
        self.assertIn("WHERE", result.stdout)
        self.assertEqual(self.gate(0, "--fail-above", "fn:operator==10.5%").stderr, "")

    def test_a_pattern_that_matches_nothing_passes_and_no_samples_do_not(self):
        self.assertSays(self.gate(0, "--fail-above", "darw=0").stderr, "Did you mean draw?")
        self.gate(3, "--exclude", "main", "--fail-above", "draw=50")
        for typed in "draw", "=5", "draw=101", "draw=", "draw=-1", "draw=nan":
            self.assertSays(self.gate(2, "--fail-above", typed).stderr, "PATTERN=PERCENT")
