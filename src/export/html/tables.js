/* The tables of shares. Each counts the selected samples by one facet. */
/* global report, samples, byId, element, duration, percent, plural, estimateOf, speedupOf, facets, placesByKey,
   selection, select, callsIn */
/* exported heading, rowButton, tableOf, drawTables */
"use strict";

const FIRST_ROWS = 6;
const MORE_ROWS = 100;

const heading = (text, pixels, className = "") => element("th", { className, style: `width:${pixels}px` }, text);

function rowButton(kind, key, label, detail, hasSamples) {
  const text = element("span", { className: "code" }, label, element("span", { className: "dim code" }, `  ${detail}`));
  const properties = { type: "button", value: `${kind} ${key}`, title: `${label}  ${detail}`, disabled: !hasSamples };
  return element("td", {}, element("button", { ...properties, onclick: () => select(kind, key) }, text));
}

// A list of one section, or of none if there are no items.
function tableOf(title, headings, items, rowOf) {
  const head = element("tr", {}, element("th", {}, element("h2", {}, title)), headings);
  const body = element("tbody");
  const more = element("button", { type: "button", className: "more" });
  const show = (count) => {
    body.append(...items.slice(body.rows.length, body.rows.length + count).map(rowOf));
    more.textContent = `${items.length - body.rows.length} more`;
    more.hidden = body.rows.length === items.length;
  };
  more.onclick = () => show(MORE_ROWS);
  show(FIRST_ROWS);
  return items.length ? [element("section", {}, element("table", {}, element("thead", {}, head), body), more)] : [];
}

function rangeBar({ share, low, high }) {
  return element(
    "div",
    { className: "range" },
    element("span", { className: "share", style: `width:${100 * share}%` }),
    low === null ? [] : element("span", { className: "span", style: `left:${100 * low}%;width:${100 * (high - low)}%` }),
  );
}

// A row's `seconds` are measured ones, or null for none. Without them, the samples give the time.
function shareRow({ kind, key, seen, of = selection.n, detail = facets[kind].detail?.(key) ?? "", seconds }) {
  const estimate = estimateOf(seen, of);
  const decimals = (estimate.high ?? 0) < 0.0295 ? 1 : 0;
  const [share, low, high] = [estimate.share, estimate.low, estimate.high].map((value) => percent(value, decimals));
  const sampled = report.interval_seconds === null || !of ? null : (report.interval_seconds * selection.n * seen) / of;
  const time = seconds === undefined ? sampled : seconds;
  return element(
    "tr",
    {},
    rowButton(kind, key, facets[kind].name(key), detail, seen),
    element("td", { className: "optional", title: `${seen} of ${of}` }, rangeBar(estimate)),
    element("td", {}, estimate.low === null ? `${share}%` : `${share}% (${low}–${high})`),
    element("td", { className: "optional" }, time === null ? "" : duration(time)),
    element("td", { className: "speedup" }, speedupOf(seen, of)),
  );
}

function shareTable(title, rows) {
  const headings = [
    heading("", 120, "optional"),
    heading(report.has_ranges ? "share (90%)" : "share", 104),
    heading(report.interval_seconds === null ? "" : "time", 62, "optional"),
    heading(report.has_speedups ? "if removed" : "", 112, "speedup"),
  ];
  return tableOf(title, headings, rows, shareRow);
}

// Most seen first. Keys come outermost first, and keep that order where they tie.
function tally(kind) {
  const counts = new Map();
  for (const sample of selection.samples) {
    for (const key of facets[kind].keysOf(sample)) counts.set(key, (counts.get(key) ?? 0) + sample.weight);
  }
  return [...counts].map(([key, seen]) => ({ kind, key, seen })).sort((a, b) => b.seen - a.seen);
}

// Calls were timed, so their own times stand here, and put the rows in order.
function labelRows() {
  if (selection.chips.length) {
    const longest = new Map();
    for (const [{ group, took }] of callsIn(selection.samples)) longest.set(group, Math.max(took, longest.get(group) ?? 0));
    const detailOf = (key) => (longest.has(key) ? `max ${duration(longest.get(key))}` : "");
    return tally("label").map((row) => ({ ...row, seconds: null, detail: detailOf(row.key) }));
  }
  const rows = report.label_groups.map((group, index) => {
    const count = plural(group.calls_seen, "call") + (report.scope.calls === null ? " seen" : "");
    const times = group.max_seconds === null ? "" : `, median ${duration(group.median_seconds)}, max ${duration(group.max_seconds)}`;
    const seconds = report.n === report.whole_n && report.scope.calls !== null ? report.label_seconds[index] : null;
    return { kind: "label", key: group.name, seen: group.seen, seconds, detail: group.calls_seen ? count + times : "" };
  });
  return rows.sort((a, b) => b.seconds - a.seconds);
}

// A tag that was given by eye is counted among the samples that were looked at.
function tagRows() {
  if (selection.chips.length) return tally("tag").filter(({ key }) => report.tags.find((it) => it.name === key).of === report.n);
  return report.tags.map(({ name, seen, of }) => ({ kind: "tag", key: name, seen, of }));
}

const countOf = (kind) => new Set(samples.map((sample) => facets[kind].keysOf(sample)[0])).size;
const [processCount, threadCount] = ["process", "thread"].map(countOf);
const isOwn = ({ key }) => placesByKey.get(key).mine && placesByKey.get(key).file;

function drawTables() {
  const [lines, blockers] = ["line", "blocker"].map(tally);
  const own = lines.filter(isOwn);
  const functions = shareTable("Functions", tally("function"));
  byId("causes").replaceChildren(
    ...shareTable("Labels", labelRows()),
    ...shareTable("Processes", processCount > 1 ? tally("process") : []),
    ...(own.length ? shareTable("Your lines", own) : functions),
    ...shareTable("Blocked by", blockers.some(isOwn) ? blockers.filter(isOwn) : blockers),
    ...shareTable("Values in the blockers", tally("blocker-value")),
    ...shareTable("Waiting on", tally("wait")),
    ...shareTable("Values that repeat", tally("value")),
    ...shareTable("Tags", tagRows()),
  );
  byId("groups").replaceChildren(
    ...(own.length ? functions : []),
    ...shareTable(own.length ? "Other lines" : "Lines", lines.filter((row) => !isOwn(row))),
    ...shareTable("Threads", threadCount > processCount ? tally("thread") : []),
  );
}
