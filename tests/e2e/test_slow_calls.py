"""The slow calls of busy programs: the budget, the three ways to follow calls, and the views."""

import json
import subprocess
import time

import support
from harness import Case, samples_in
from support import program, seen

SLOW = ["--slower-than", "10ms"]
PROBES = ["--from", "probe:begin", "--to", "probe:end"]


def busy(shape, seconds):
    return [program("busy.c", "-O0"), shape, seconds]


def labels_of(report):
    return {call["label"] for call in report["slowest_calls"] + report["samples"]}


class Hot(Case):
    binary = support.RELEASE

    def truth(self):
        return json.loads(self.last.stdout)

    def assertHasOnlySomeCalls(self, report, followed):
        scope = report["scope"]
        self.assertEqual(scope["followed"], followed)
        self.assertEqual((scope["calls"], scope["call_seconds"]), (None, None))
        self.assertFalse([label for label in report["labels"] if label["calls"] is not None])

    def assertFindsSlowCalls(self, report, seconds):
        """The noise of a shared machine can hide a few, and make a few more."""
        made, calls = self.truth()["slow_calls"], report["slowest_calls"]
        self.assertEqual(report["scope"]["followed"], "sampled")
        self.assertBetween(report["scope"]["calls_seen"], 0.5 * made, made + 4)
        whole = sorted(call["seconds"] for call in calls if not call["at_least"])
        self.assertBetween(whole[len(whole) // 2], 0.8 * seconds, 1.3 * seconds)

    def test_slow_calls_are_found_and_labelled_without_a_stop_at_each(self):
        command = [program("hot.c", "-O2"), "3"]
        report = self.record("-f", "serve", *SLOW, "--label", "request->key", *command)
        self.assertFindsSlowCalls(report, 0.03)
        self.assertLess(self.truth()["stopped_share"], 0.25)
        self.assertBetween(seen(report, "encode") / report["n"], 0.1, 0.55)
        self.assertEqual(report["label_groups"][0]["name"], "report:#")
        self.assertSays(self.last.stderr, "that a sample landed in", "read during the calls")

    def test_a_short_enough_interval_gives_the_count_of_slow_calls(self):
        options = ["--scope", "filter", "--slower-than", "20ms", "--interval", "1ms"]
        report = self.record("-f", "descend", *options, *busy("recursion", 1))
        self.assertFindsSlowCalls(report, 0.04)
        if "may be missing" not in " ".join(self.last.stderr.split()):  # as after a stall
            self.assertEqual(report["scope"]["calls"], report["scope"]["calls_seen"])
        options[-1] = "8ms"
        report = self.record("-f", "descend", *options, *busy("recursion", 0.6))
        self.assertHasOnlySomeCalls(report, "sampled")
        self.assertSays(self.last.stderr, "may be missing")

    def test_a_region(self):
        report = self.record(*PROBES, *SLOW, *busy("probes", 1.5))
        self.assertFindsSlowCalls(report, 0.03)
        self.assertGreater(seen(report, "reload"), 0.7 * report["n"])

    def test_the_argument_of_a_probe_is_read_at_some_entries(self):
        report = self.record(*PROBES, "--label", "(char *) $_probe_arg0", *busy("probes", 1))
        self.assertHasOnlySomeCalls(report, "some")
        self.assertBetween(report["scope"]["calls_seen"], 20, self.truth()["calls"] / 2)
        self.assertLessEqual({row["name"] for row in report["label_groups"]}, {"get #", "report #"})
        self.assertSays(self.last.stderr, "Only a random part of the calls was timed")
        self.assertSays(self.midstride("diff", *["midstride.xml"] * 2).stdout, "a run", "only some")

    def test_a_label_that_moves_is_unknown_and_never_wrong(self):
        options = ["-f", "count_down", *SLOW, "--label", "n"]
        report = self.record(*options, "--scope", "filter", *busy("countdown", 1))
        self.assertEqual(labels_of(report), {None})
        self.assertWarns(report, "changes during a call")
        report = self.record(*options, *busy("countdown", 1.5))
        self.assertHasOnlySomeCalls(report, "some")
        self.assertLessEqual(labels_of(report), {None, "30", "1"})

    def test_a_condition_means_the_value_at_the_entry(self):
        report = self.record("-f", "pick", "--if", "kind == 7", *busy("kinds", 1.5))
        self.assertHasOnlySomeCalls(report, "some")
        self.assertGreater(report["scope"]["calls_seen"], 5)
        self.assertEqual(seen(report, "others"), 0)
        self.assertGreater(self.truth()["calls"], 15000)

    def test_the_breakpoint_scope_brings_back_exact_counts(self):
        options = ["--scope", "breakpoint", "--if", "kind >= 0", "--label", "kind"]
        report = self.record("-f", "pick", *options, *busy("kinds", 0.5))
        self.assertEqual(report["scope"]["followed"], "all")
        self.assertEqual(report["scope"]["calls"], self.truth()["calls"])
        self.assertEqual(sum(support.calls_by_label(report).values()), self.truth()["calls"])
        self.assertEqual(len(report["label_groups"]), 10)

    def test_a_call_that_is_under_way_at_the_attach(self):
        stuck = self.own(*busy("stuck", "30"), stdout=subprocess.DEVNULL)
        time.sleep(0.1)
        for options in [], SLOW:
            report = self.attach("-f", "answer", *options, "-d", "0.4", stuck.pid)
            (call,) = report["slowest_calls"]
            self.assertEqual((call["at_least"], call["mostly"]["function"]), (True, "reload"))
            self.assertBetween(call["seconds"], 0.25, 0.6)
            self.assertEqual(seen(report, "reload"), report["n"])
            self.assertIsNone(report["scope"]["call_seconds"])
            self.assertSays(self.last.stderr, "at least")


class Tail(Case):
    def test_the_slowest_calls_lead_and_can_be_opened(self):
        options = ["--scope", "breakpoint", "--label", "query", "-n", "300"]
        report = self.record("-f", "answer", *options, *busy("tail", 1.2))
        truth = json.loads(self.last.stdout)
        self.assertSays(self.last.stderr, "The tail is long", "mostly in reload at busy.c")

        calls = report["slowest_calls"]
        self.assertEqual(len(calls), min(20, truth["calls"]))
        self.assertEqual(calls, sorted(calls, key=lambda call: -call["seconds"]))
        call = next(call for call in calls if call["label"].startswith("report") and call["seen"])
        self.assertEqual(call["label"], f"report {call['call'] - 1}")
        self.assertEqual(call["tid"], samples_in(report, "reload")[0]["tid"])
        self.assertBetween(call["began"], 0.01, 3)
        places = [one["mostly"]["function"] for one in calls if one["mostly"]]
        self.assertGreater(places.count("reload"), 10)

        groups = {row["name"]: row for row in report["label_groups"]}
        self.assertEqual(groups["report #"]["calls_seen"], truth["slow_calls"])
        self.assertEqual(groups["get #"]["calls_seen"], truth["calls"] - truth["slow_calls"])
        self.assertBetween(groups["report #"]["median_seconds"], 0.02, 0.03)
        self.assertEqual(len(report["labels"]), truth["calls"])
        self.assertEqual(self.report("--only", "label:report #")["n"], groups["report #"]["seen"])

        narrowed = self.report("--only", f"call:{call['call']}")
        self.assertEqual({sample["label"] for sample in narrowed["samples"]}, {call["label"]})
        self.assertEqual(narrowed["slowest_calls"], [call])
        self.assertSays(self.review(f"call {call['call']}"), call["label"], "in clock_nanosleep")
        self.assertSays(self.review("calls"), "SLOWEST CALLS", call["label"])
        self.assertSays(self.review("call 99999", status=2), "`calls` lists the slowest")
        slow = self.review("slow")
        self.assertSays(slow, "LINES THAT DIFFER", "/* the extra time */", "WAITS THAT DIFFER")

        merged = self.report("midstride.xml", "midstride.xml")
        self.assertEqual(len({call["call"] for call in merged["slowest_calls"]}), 20)
        self.assertEqual(merged["slowest_calls"][1]["seconds"], calls[0]["seconds"])
        self.assertEqual(merged["label_groups"][0]["calls_seen"] % 2, 0)
