/* The timed calls: their histogram, and the slowest of them. */
/* global report, samples, byId, element, locationOf, duration, durationRange, plural, weightOf, placeOf,
   selection, chip, select, selectedWithout, heading, rowButton, tableOf */
/* exported callsIn, isInBar, drawHistogram, drawSlowestCalls */
"use strict";

const HISTOGRAM_BARS = 30;

// The calls that these samples are in, each with its samples.
function callsIn(some) {
  const calls = new Map();
  for (const sample of some) {
    if (sample.call === null || sample.took === null) continue;
    if (!calls.has(sample.call)) calls.set(sample.call, []);
    calls.get(sample.call).push(sample);
  }
  return [...calls.values()];
}

// The profile counts calls in narrow bins. A sample goes with its call's bin, so that a bar opens what it counts.
function binnedTime(sample) {
  if (sample.took === null || sample.atLeast) return null;
  const isNearer = (seconds, best) => Math.abs(seconds - sample.took) < Math.abs(best - sample.took);
  sample.binned ??= report.call_times.reduce(
    (best, [seconds]) => (isNearer(seconds, best) ? seconds : best),
    report.call_times[0]?.[0] ?? sample.took,
  );
  return sample.binned;
}

function isInBar(sample, [from, to]) {
  return binnedTime(sample) !== null && binnedTime(sample) >= from && binnedTime(sample) < to;
}

function histogramEdges() {
  const times = [...report.call_times.map(([seconds]) => seconds), ...samples.map(binnedTime).filter((it) => it !== null)];
  if (!times.length) return [];
  const shortest = Math.max(times.reduce((a, b) => Math.min(a, b)) * 0.98, 1e-7);
  const ratio = (times.reduce((a, b) => Math.max(a, b), shortest) * 1.02) / shortest;
  const edge = (_, bar) => Number((shortest * ratio ** (bar / HISTOGRAM_BARS)).toPrecision(5));
  return Array.from({ length: HISTOGRAM_BARS + 1 }, edge);
}

const edges = histogramEdges();

function drawHistogram() {
  byId("calls").hidden = !edges.length;
  if (!edges.length) return;
  const hasAll = report.call_times.length > 0 && selection.chips.every(([kind]) => kind === "took");
  const sampled = callsIn(selectedWithout("took"));
  const bars = edges.slice(1).map((to, bar) => {
    const range = [bar ? edges[bar] : 0, to];
    const calls = sampled.filter(([first]) => isInBar(first, range));
    const bins = hasAll ? report.call_times.filter(([seconds]) => seconds >= range[0] && seconds < to) : [];
    return { range, calls, count: Math.max(calls.length, bins.reduce((sum, [, count]) => sum + count, 0)) };
  });
  const height = (count) => (count ? `${Math.max(4, (100 * count) / Math.max(...bars.map((bar) => bar.count)))}%` : "0");
  const buttons = bars.map(({ range, calls, count }, bar) => {
    const value = range.join("_");
    const seen = `${calls.length} with ${plural(weightOf(calls.flat()), "sample")}`;
    return element("button", {
      type: "button",
      value,
      className: chip("took") === value ? "chosen" : "",
      title: `${plural(count, "call")} of ${durationRange(edges[bar], range[1])}; ${seen}`,
      style: `--all:${height(count)};--sampled:${height(calls.length)}`,
      disabled: !calls.length,
      onclick: () => select("took", value),
    });
  });
  const marks = [0, HISTOGRAM_BARS / 2, HISTOGRAM_BARS].map((bar) => element("span", {}, duration(edges[bar], 1)));
  const title = !hasAll ? "Times of the calls that these samples are in" : report.scope.calls === null ? "Times of the timed calls" : "Call times";
  byId("calls").replaceChildren(
    element("h2", {}, title, element("span", { className: "dim" }, hasAll ? " (dark: those with samples)" : "")),
    element("div", { className: "histogram" }, buttons),
    element("div", { className: "axis dim" }, marks),
  );
}

function slowestCalls() {
  const listed = new Map(report.slowest_calls.map((call) => [call.call, call]));
  if (!selection.chips.length) return [...listed.values()];
  const describe = (its) => {
    const { call, label, took, atLeast, began, frames } = its.reduce((a, b) => (b.weight > a.weight ? b : a));
    const mostly = frames.map(placeOf).find((place) => place.mine && place.file);
    return listed.get(call) ?? { call, label, seconds: took, at_least: atLeast, began, seen: true, mostly };
  };
  return callsIn(selection.samples).map(describe).sort((a, b) => b.seconds - a.seconds);
}

function slowCallRow(call) {
  const label = `call ${call.call}${call.label === null ? "" : ` ${call.label}`}`;
  const place = call.mostly ? `${call.mostly.function} ${locationOf(call.mostly)}` : "";
  return element(
    "tr",
    {},
    rowButton("call", String(call.call), label, place, call.seen),
    element("td", { className: "optional" }, call.began === null ? "" : duration(call.began)),
    element("td", {}, `${call.at_least ? "at least " : ""}${duration(call.seconds)}`),
  );
}

function drawSlowestCalls() {
  const calls = report.slowest_calls.length > 1 || report.slowest_calls[0]?.at_least ? slowestCalls() : [];
  byId("slowest").replaceChildren(
    ...tableOf("Slowest calls", [heading("began", 112, "optional"), heading("took", 112)], calls, slowCallRow),
  );
}
