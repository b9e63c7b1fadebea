/* The panel that shows the selected samples, one at a time. */
/* global variables, sources, byId, element, placeOf, locationOf, duration, plural, blockersOf, matchesOf, selection */
/* exported showSamples, stepSamples */
"use strict";

const CONTEXT_LINES = 3;
const MOST_FRAMES = 2000;
let position = 0;

function sourceAround(place) {
  const lines = sources.get(place.file);
  const rows = [];
  for (let line = place.line - CONTEXT_LINES; lines && line <= place.line + CONTEXT_LINES; line++) {
    if (lines.has(line)) {
      const className = line === place.line ? "here" : "";
      rows.push(element("span", { className }, `${String(line).padStart(4)}  ${lines.get(line)}`));
    }
  }
  return rows.length ? [element("pre", {}, rows)] : [];
}

const valueRow = ([name, value]) => element("div", { className: "code value" }, `${name} = ${value}`);

function frameView(frame, level, open) {
  const place = placeOf(frame);
  const summary = element(
    "summary",
    { className: place.mine ? "code mine" : "code", title: place.function },
    `#${level} `,
    element("b", {}, place.name),
    element("span", { className: "dim" }, ` ${locationOf(place)}`),
  );
  const values = frame.slice(1).map((number) => variables[number]);
  const shown = values.filter(([, , isNoise]) => !isNoise || byId("noise").checked);
  const parts = [...sourceAround(place), ...shown.map(valueRow)];
  const body = element("div", {}, parts.length ? parts : element("span", { className: "dim" }, "No source or values."));
  return element("details", { open: open && parts.length > 0 }, summary, body);
}

const waitOf = (sample) => `${sample.waiting ? "waiting in" : "in"} ${sample.kind || sample.syscall} ${sample.target || ""}`;

function blockerView(blocker) {
  const parts = [`Blocked by ${blocker.relation} ${blocker.thread || ""} ${blocker.tid || blocker.pid}`];
  if (blocker.deadlock) parts.push("which closes a deadlock");
  else if (blocker.syscall) parts.push(waitOf(blocker));
  if (blocker.unfollowed) parts.push("which was not followed; use --children, or give its id to attach too");
  const own = blocker.frames.findIndex((frame) => placeOf(frame).mine && placeOf(frame).file);
  const frames = blocker.frames.slice(0, blocker.deadlock ? 0 : MOST_FRAMES);
  return [element("h3", {}, parts.join(", ")), ...frames.map((frame, level) => frameView(frame, level, level === own))];
}

function headingOf(sample) {
  const parts = [`Sample ${sample.id}${sample.weight > 1 ? ` (counts ${sample.weight} times)` : ""}`];
  if (sample.call) parts.push(`call ${sample.call}${sample.took === null ? "" : ` (${sample.atLeast ? "at least " : ""}${duration(sample.took)})`}`);
  if (sample.at !== null) parts.push(`at ${duration(sample.at)}`);
  if (sample.process) parts.push(`process ${sample.pid} ${sample.process}`);
  if (sample.tid !== sample.pid) parts.push(`thread ${sample.thread || ""} ${sample.tid}`);
  if (sample.label) parts.push(`label ${sample.label}`);
  if (sample.syscall) parts.push(waitOf(sample));
  return element("h3", {}, parts.concat(sample.tags.map((tag) => `tag ${tag}`)).join(", "));
}

// The frame that the latest chip is about, or -1.
function levelAskedFor(sample) {
  const [kind, value] = selection.chips.at(-1) ?? [];
  if (kind === "stack") return sample.inScope - value.split(".").length;
  if (kind === "search") return sample.frames.findIndex(matchesOf(value).frame);
  return sample.frames.findIndex((frame) => kind && placeOf(frame)[`${kind}Key`] === value);
}

function sampleView(sample) {
  const wanted = levelAskedFor(sample);
  const own = sample.frames.findIndex((frame) => placeOf(frame).mine && placeOf(frame).file);
  const frames = sample.frames
    .slice(0, MOST_FRAMES)
    .map((frame, level) => frameView(frame, level, [wanted, own, sample.inScope - 1].includes(level)));
  const left = sample.frames.length - frames.length;
  const end = left ? `… and ${plural(left, "more frame")}` : sample.cut ? "… the stack is cut here" : "";
  const blockers = blockersOf(sample).flatMap(blockerView);
  return [headingOf(sample), sample.watches.map(valueRow), frames, element("p", { className: "dim" }, end), blockers].flat();
}

function stepSamples(step) {
  const chosen = selection.samples;
  if (byId("sample").contains(document.activeElement)) byId("samples").focus({ preventScroll: true });
  position = Math.max(0, Math.min(chosen.length - 1, position + step));
  byId("position").textContent = chosen.length ? `${position + 1} of ${plural(chosen.length, "stack")}` : "none";
  byId("sample").replaceChildren(element("div", {}, chosen.length ? sampleView(chosen[position]) : []));
  byId("samples").scrollTop = 0;
}

function showSamples() {
  position = 0;
  stepSamples(0);
}
