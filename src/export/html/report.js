/* global report, samples, sources, byId, element, basename, placeOf, locationOf, duration, percent,
   plural, blockersOf, chooseSamples, stepSamples, drawFlame, zoomOut, moveInFlame */
"use strict";

const FIRST_ROWS = 6;
const MORE_ROWS = 100;
const HISTOGRAM_BARS = 30;
const ENDLESS_SPEEDUP = 100;

const factor = (speedup) => String(Number(speedup.toFixed(speedup < 9.95 ? 1 : 0)));

function speedupOf({ speedup, speedup_low: low, speedup_high: high }) {
  if (speedup === null) return "";
  if ((high ?? speedup) >= ENDLESS_SPEEDUP) return `over ${factor(low ?? ENDLESS_SPEEDUP)}×`;
  return `${factor(speedup)}×${low === null ? "" : ` (${factor(low)}–${factor(high)})`}`;
}

function rangeBar(row) {
  const share = element("span", { className: "share" });
  const span = element("span", { className: "span" });
  share.style.width = `${100 * row.estimate}%`;
  span.style.cssText = `left:${100 * row.low}%;width:${100 * (row.high - row.low)}%`;
  return element("div", { className: "range" }, share, span);
}

function showSamples(description, test, levelOf) {
  chooseSamples(description, test, levelOf);
  if (getComputedStyle(byId("samples")).position !== "sticky") byId("samples").focus();
}

// An item has the report's row, its label, and either a test for samples or one for places.
function tableRow({ row, label, detail = "", test, atPlace }) {
  const levelOf = atPlace && ((sample) => sample.frames.findIndex((frame) => atPlace(placeOf(frame))));
  const onclick = () => showSamples(`with ${label}`, test || ((sample) => levelOf(sample) >= 0), levelOf);
  const decimals = (row.high ?? 0) < 0.0295 ? 1 : 0;
  const [share, low, high] = [row.estimate, row.low, row.high].map((value) => percent(value, decimals));
  const seconds = (report.scope.seconds * row.seen) / row.of;
  const text = element("span", { className: "code" }, label, element("span", { className: "dim code" }, `  ${detail}`));
  const button = element("button", { type: "button", title: `${label}  ${detail}`, onclick }, text);
  return element(
    "tr",
    {},
    element("td", {}, button),
    element("td", { className: "optional", title: `${row.seen} of ${row.of}` }, rangeBar(row)),
    element("td", {}, row.low === null ? `${share}%` : `${share}% (${low}–${high})`),
    element("td", { className: "optional" }, report.scope.seconds === null || !row.of ? "" : duration(seconds)),
    element("td", {}, speedupOf(row)),
  );
}

const heading = (text, pixels, className = "") => element("th", { className, style: `width:${pixels}px` }, text);

function addRows(home, head, items, rowOf) {
  const body = element("tbody");
  const more = element("button", { type: "button", className: "more" });
  const show = (count) => {
    body.append(...items.slice(body.rows.length, body.rows.length + count).map(rowOf));
    more.textContent = `${items.length - body.rows.length} more`;
    more.hidden = body.rows.length === items.length;
  };
  more.onclick = () => show(MORE_ROWS);
  show(FIRST_ROWS);
  byId(home).append(element("section", {}, element("table", {}, element("thead", {}, head), body), more));
}

function addTable(home, title, items) {
  if (!items.length) return;
  const head = element(
    "tr",
    {},
    element("th", {}, element("h2", {}, title)),
    heading("", 120, "optional"),
    heading(items[0].row.low === null ? "share" : "share (90%)", 112),
    heading(report.scope.seconds === null ? "" : "time", 62, "optional"),
    heading(items[0].row.speedup === null ? "" : "if removed", 112),
  );
  addRows(home, head, items, tableRow);
}

function placesInScope() {
  const places = new Set();
  for (const sample of samples) sample.frames.slice(0, sample.inScope).forEach((frame) => places.add(placeOf(frame)));
  return [...places];
}

function addCodeTables() {
  const key = (place) => JSON.stringify([place.function, place.file, place.line]);
  const places = placesInScope();
  const byLine = new Map(places.map((place) => [key(place), place]));
  const byName = new Map(places.map((place) => [place.function, place]));
  const lines = report.lines.filter((row) => byLine.has(key(row))).map((row) => {
    const place = byLine.get(key(row));
    const source = (sources.get(place.file) || new Map()).get(place.line) || "";
    return {
      row,
      mine: place.mine,
      label: `${locationOf(place)} ${place.name}`,
      detail: source.trim(),
      atPlace: (other) => other.line === row.line && other.file === row.file && other.function === row.function,
    };
  });
  const functions = report.functions.filter((row) => byName.has(row.name)).map((row) => ({
    row,
    label: byName.get(row.name).name,
    atPlace: (place) => place.function === row.name,
  }));
  const own = lines.filter((line) => line.mine);
  addTable("causes", "Your lines", own);
  addTable(own.length ? "groups" : "causes", "Functions", functions);
  addTable("groups", own.length ? "Other lines" : "Lines", lines.filter((line) => !line.mine));
}

function addBlockers() {
  const key = (place) => JSON.stringify([place.function, place.file, place.line]);
  const byLine = new Map(report.places.map((place) => [key(place), place]));
  const all = report.blockers.map((row) => ({ row, place: byLine.get(key(row)) }));
  const own = all.filter(({ place }) => place.mine && place.file);
  addTable("causes", "Blocked by", (own.length ? own : all).map(({ row, place }) => ({
    row,
    label: `${locationOf(place)} ${place.name}`,
    detail: ((sources.get(place.file) || new Map()).get(place.line) || "").trim(),
    test: (sample) => blockersOf(sample).some((it) => it.frames.some((frame) => key(placeOf(frame)) === key(row))),
  })));
}

function callsOf(group) {
  if (!group.calls_seen) return "";
  const count = plural(group.calls_seen, "call") + (report.scope.calls === null ? " seen" : "");
  if (group.max_seconds === null) return count;
  return `${count}, median ${duration(group.median_seconds)}, max ${duration(group.max_seconds)}`;
}

function addTables() {
  const items = (rows, labelOf, has) =>
    rows.map((row, index) => ({ row, label: labelOf(row), test: (sample) => has(sample, row, index) }));
  const onePath = (target) => (/^\/[^,]{30,}$/.test(target) ? `…/${basename(target)}` : target || "");
  addTable("causes", "Labels", report.label_groups.map((row) => ({
    row,
    label: row.name,
    detail: callsOf(row),
    test: (sample) => sample.group === row.name,
  })));
  addTable("causes", "Processes", items(
    report.processes.length > 1 ? report.processes : [],
    (row) => row.name + (row.differs ? `: differs in ${row.differs.function}` : ""),
    (sample, row) => sample.file === row.file && (sample.process === null || sample.pid === row.pid),
  ));
  addCodeTables();
  addBlockers();
  addTable("causes", "Waiting on", items(
    report.waits,
    (row) => `${row.kind || row.syscall} ${onePath(row.target)}`,
    (sample, row) => sample.waiting && sample.syscall === row.syscall && sample.target === row.target,
  ));
  addTable("causes", "Values that repeat", items(
    report.values,
    (row) => `${row.name} = ${row.value}`,
    (sample, row, index) => sample.values.includes(index),
  ));
  addTable("causes", "Tags", items(report.tags, (row) => row.name, (sample, row) => sample.tags.includes(row.name)));
  addTable("groups", "Threads", items(
    report.threads.length > report.processes.length ? report.threads : [],
    (row) => `${row.name || ""} ${row.tid}`,
    (sample, row) => sample.pid === row.pid && sample.tid === row.tid,
  ));
}

function addCallTimes() {
  const bins = report.call_times;
  if (!bins.length) return;
  const shortest = Math.max(bins[0][0] * 0.98, 1e-6);
  const ratio = (Math.max(report.longest, shortest) * 1.02) / shortest;
  const edge = (bar) => shortest * ratio ** (bar / HISTOGRAM_BARS);
  const barOf = (seconds) =>
    Math.min(HISTOGRAM_BARS - 1, Math.floor((HISTOGRAM_BARS * Math.log(Math.max(seconds / shortest, 1))) / Math.log(ratio)));
  const counts = new Array(HISTOGRAM_BARS).fill(0);
  for (const [seconds, count] of bins) counts[barOf(seconds)] += count;
  const bars = counts.map((count, bar) => {
    const span = `${duration(edge(bar))} to ${duration(edge(bar + 1))}`;
    const onclick = () => showSamples(`in calls of ${span}`, (sample) => sample.took !== null && barOf(sample.took) === bar);
    const button = element("button", { type: "button", title: `${plural(count, "call")} of ${span}`, disabled: !count, onclick });
    button.style.setProperty("--height", count ? `${Math.max(4, (100 * count) / Math.max(...counts))}%` : "0");
    return button;
  });
  const marks = [0, HISTOGRAM_BARS / 2, HISTOGRAM_BARS].map((bar) => element("span", {}, duration(edge(bar))));
  byId("calls").append(element("div", { className: "histogram" }, bars), element("div", { className: "axis dim" }, marks));
  byId("calls").firstChild.textContent = report.scope.calls === null ? "Times of the timed calls" : "Call times";
  byId("calls").hidden = false;
}

function slowCallRow(call) {
  const place = call.mostly ? `${call.mostly.function} ${locationOf(call.mostly)}` : "";
  const label = `call ${call.call}${call.label === null ? "" : ` ${call.label}`}`;
  const onclick = () => showSamples(`in call ${call.call}`, (sample) => sample.call === call.call);
  const text = element("span", { className: "code" }, label, element("span", { className: "dim code" }, `  ${place}`));
  return element(
    "tr",
    {},
    element("td", {}, element("button", { type: "button", title: `${label}  ${place}`, disabled: !call.seen, onclick }, text)),
    element("td", { className: "optional" }, call.began === null ? "" : duration(call.began)),
    element("td", {}, `${call.at_least ? "at least " : ""}${duration(call.seconds)}`),
  );
}

function addSlowestCalls() {
  if (report.slowest_calls.length < 2 && !report.slowest_calls[0]?.at_least) return;
  const head = element(
    "tr",
    {},
    element("th", {}, element("h2", {}, "Slowest calls")),
    heading("began", 112, "optional"),
    heading("took", 112),
  );
  addRows("slowest", head, report.slowest_calls, slowCallRow);
}

function addSummary() {
  const { scope, n } = report;
  const times = scope.call_seconds;
  const sentences = [
    plural(n, report.functions[0]?.low === null ? "part" : "sample") +
      (n === report.whole_n ? "" : `, narrowed from ${report.whole_n}`) +
      (scope.calls === null ? "" : ` over ${plural(scope.calls, "call")}`) +
      (scope.seconds === null ? "" : `, ${duration(scope.seconds)} ${scope.function ? "in scope" : "of thread time"}`),
    report.following?.slice(0, -1),
    times && `Calls: median ${duration(times.median)}, p99 ${duration(times.p99)}, max ${duration(times.max)}`,
    report.time_use?.slice(0, -1),
    report.idle && `Not counted: ${plural(report.idle, "idle thread")}`,
  ];
  document.title = `${report.subject} - midstride`;
  byId("subject").textContent = report.subject;
  byId("summary").textContent = `${sentences.filter(Boolean).join(". ")}.`;
  const note = (lead, text) => element("p", { className: "note" }, element("b", {}, lead), text);
  const inBlocker = (hint) => (hint.blocker ? `In the ${hint.blocker}, ` : "");
  const isStuck = samples.some((sample) => blockersOf(sample).some((blocker) => blocker.deadlock));
  byId("notes").append(
    ...report.warnings.map((warning) => note("Warning: ", warning)),
    ...(isStuck ? [note("Deadlock: ", "threads wait for each other in a circle. Their samples show it.")] : []),
    ...(report.time_explained ? [note("", report.time_explained)] : []),
    ...report.hints.map((hint) => note(`${inBlocker(hint)}${hint.evidence} is on ${hint.seen} of ${hint.of} samples. `, hint.question)),
  );
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const isTyping = event.target === byId("search");
  const action = {
    n: () => stepSamples(1),
    p: () => stepSamples(-1),
    "/": () => byId("search").focus(),
    Escape: zoomOut,
  }[event.key];
  if (action && !isTyping) {
    event.preventDefault();
    action();
  }
}

function start() {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const followSystem = () => document.documentElement.classList.toggle("dark", prefersDark.matches);
  prefersDark.onchange = followSystem;
  followSystem();
  byId("theme").onclick = () => document.documentElement.classList.toggle("dark");
  addSummary();
  byId("main").hidden = !samples.length;
  if (!samples.length) return;
  addTables();
  addCallTimes();
  addSlowestCalls();
  drawFlame();
  chooseSamples("in all, in random order", () => true);
  byId("next").onclick = () => stepSamples(1);
  byId("previous").onclick = () => stepSamples(-1);
  byId("noise").onchange = () => stepSamples(0);
  byId("reset").onclick = zoomOut;
  byId("flame").onkeydown = moveInFlame;
  document.onkeydown = onKey;
}

start();
