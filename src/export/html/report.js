/* The heading and the keys, and what starts the page. */
/* global report, samples, byId, element, duration, plural, blockersOf, selection, chip, select, unselect,
   followAddress, drawTables, drawHistogram, drawSlowestCalls, drawTimeline, startTimeline, drawFlame,
   moveInFlame, showSamples, stepSamples */
"use strict";

function addSummary() {
  const { scope, n } = report;
  const times = scope.call_seconds;
  const sentences = [
    plural(n, report.has_ranges ? "sample" : "part") +
      (n === report.whole_n ? "" : `, narrowed from ${report.whole_n} (${report.narrowed_by})`) +
      (scope.calls === null || n !== report.whole_n ? "" : ` over ${plural(scope.calls, "call")}`) +
      (scope.seconds === null ? "" : `, ${duration(scope.seconds)} ${scope.function ? "in scope" : "of thread time"}`),
    report.following?.slice(0, -1),
    times && `Calls: median ${duration(times.median)}, p99 ${duration(times.p99)}, max ${duration(times.max)}`,
    report.time_use?.slice(0, -1),
    report.idle && `Not counted: ${plural(report.idle, "idle thread")}`,
  ];
  document.title = `${report.subject} - midstride`;
  byId("subject").textContent = report.subject;
  byId("summary").textContent = `${sentences.filter(Boolean).join(". ")}.`;
  byId("finding").textContent = report.finding.join(" ");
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
  if (event.ctrlKey || event.metaKey || event.altKey || event.target === byId("search")) return;
  const action = {
    n: () => stepSamples(1),
    p: () => stepSamples(-1),
    s: () => byId("samples").focus(),
    "/": () => byId("search").focus(),
    Escape: () => selection.chips.length && unselect(...selection.chips.at(-1)),
  }[event.key];
  if (action) {
    event.preventDefault();
    action();
  }
}

function drawAll() {
  if (byId("search").value.trim() !== (chip("search") ?? "")) byId("search").value = chip("search") ?? "";
  drawTables();
  drawFlame();
  drawTimeline();
  drawHistogram();
  drawSlowestCalls();
  showSamples();
}

function start() {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const setDark = (isDark) => {
    document.documentElement.classList.toggle("dark", isDark);
    drawTimeline();
  };
  prefersDark.onchange = () => setDark(prefersDark.matches);
  prefersDark.onchange();
  byId("theme").onclick = () => setDark(!document.documentElement.classList.contains("dark"));
  addSummary();
  byId("main").hidden = byId("selection").hidden = !samples.length;
  if (!samples.length) return;
  followAddress(drawAll);
  startTimeline();
  byId("search").oninput = ({ target }) => (target.value.trim() ? select("search", target.value.trim()) : unselect("search"));
  byId("next").onclick = () => stepSamples(1);
  byId("previous").onclick = () => stepSamples(-1);
  byId("noise").onchange = () => stepSamples(0);
  byId("reset").onclick = () => unselect("stack");
  byId("read").onclick = () => byId("samples").focus();
  byId("flame").onkeydown = moveInFlame;
  document.onkeydown = onKey;
}

start();
