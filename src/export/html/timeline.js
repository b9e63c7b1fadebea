/* A lane for each thread, with its calls as bars and its samples as marks. It is a canvas, which
   stays quick with any number of samples. */
/* global report, samples, byId, element, duration, facets, selection, chip, rangeOf, select, callsIn */
/* exported ticksWithin, drawTimeline, startTimeline */
"use strict";

const LANE_PIXELS = 22;
const MOST_LANES = 16;
const LEAST_DRAG_PIXELS = 4;
const interval = report.interval_seconds ?? 0;

// A loop's runs follow one another, while merged files lie side by side.
const runStarts = new Map();
{
  const ends = new Map();
  const lengths = new Map();
  for (const { run, file, at } of samples) lengths.set(run, [file, Math.max(at, lengths.get(run)?.[1] ?? 0)]);
  for (const [run, [file, length]] of [...lengths].sort(([a], [b]) => a - b)) {
    runStarts.set(run, ends.get(file) ?? 0);
    ends.set(file, runStarts.get(run) + Math.max(length, report.runs[run - 1]?.wall_seconds ?? 0));
  }
}

// A stack that counts several times stands for ticks that are an interval apart, within its call.
const dated = samples.filter((sample) => sample.at !== null);
for (const sample of dated) {
  const callEnd = sample.began === null || sample.took === null ? Infinity : Math.max(sample.at, sample.began + sample.took);
  const end = Math.min(sample.at + (sample.ticks - 1) * interval, callEnd);
  sample.span = [sample.at, end].map((time) => time + runStarts.get(sample.run));
}

function ticksWithin({ span, ticks }, [from, to]) {
  if (!span || span[1] < from || span[0] > to) return 0;
  if (span[0] === span[1]) return ticks;
  const tickAt = (time) => ((time - span[0]) / (span[1] - span[0])) * (ticks - 1);
  return Math.floor(tickAt(Math.min(to, span[1]))) - Math.ceil(tickAt(Math.max(from, span[0]))) + 1;
}

// Where a profile lacks a call's start, its bar reaches from its first sample to its last.
const callBars = callsIn(dated).map((its) => {
  const [{ began, took, run }] = its;
  const span = its.reduce(([from, to], it) => [Math.min(from, it.span[0]), Math.max(to, it.span[1])], its[0].span);
  return { sample: its[0], span: began === null ? span : [began, began + took].map((time) => time + runStarts.get(run)) };
});
const wholeSpan = [...dated, ...callBars].reduce(
  ([from, to], { span }) => [Math.min(from, span[0]), Math.max(to, span[1])],
  [Infinity, 0],
);

const laneKeyOf = (sample) => facets.thread.keysOf(sample)[0];
const shownSpan = () => (chip("time") === null ? wholeSpan : rangeOf(chip("time")));
let lanes = new Map();

// The threads with the most selected samples get lanes, and the rest share the last one.
function chooseLanes() {
  const weights = new Map(dated.map((sample) => [laneKeyOf(sample), 0]));
  for (const sample of selection.samples) {
    if (sample.span) weights.set(laneKeyOf(sample), weights.get(laneKeyOf(sample)) + sample.weight);
  }
  const keys = [...weights.keys()].sort((a, b) => weights.get(b) - weights.get(a)).slice(0, MOST_LANES);
  keys.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  lanes = new Map(keys.map((key, lane) => [key, lane]));
  const button = (key) => {
    const name = facets.thread.name(key);
    return element("button", { type: "button", value: key, title: name, onclick: () => select("thread", key) }, name);
  };
  const rest = weights.size > keys.length ? [element("span", {}, `${weights.size - keys.length} more`)] : [];
  byId("lanes").replaceChildren(...keys.map(button), ...rest);
}

const laneOf = (sample) => lanes.get(laneKeyOf(sample)) ?? MOST_LANES;
const stateOf = (sample) => (sample.blocker ? "--blocked" : sample.waiting ? "--waiting" : "--running");

function drawTimeline() {
  byId("timeline").hidden = !(wholeSpan[1] > wholeSpan[0]);
  if (byId("timeline").hidden) return;
  chooseLanes();
  const canvas = byId("marks");
  const [from, to] = shownSpan();
  const height = byId("lanes").children.length * LANE_PIXELS;
  canvas.style.height = `${height}px`;
  const width = canvas.clientWidth;
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const pen = canvas.getContext("2d");
  const style = getComputedStyle(canvas);
  const colours = new Map(["--blocked", "--waiting", "--running", "--dim"].map((name) => [name, style.getPropertyValue(name)]));
  const mark = (span, sample, top, tall, colour) => {
    const [left, right] = span.map((time) => ((time - from) / (to - from)) * (width - 2));
    pen.fillStyle = colours.get(colour);
    pen.fillRect(left, laneOf(sample) * LANE_PIXELS + top, Math.max(2, right - left - 1), tall);
  };
  const chosen = new Set(selection.samples);
  const chosenCalls = new Set(selection.samples.map((sample) => sample.call));
  pen.scale(devicePixelRatio, devicePixelRatio);
  for (const isChosen of [false, true]) {
    pen.globalAlpha = isChosen ? 1 : 0.15;
    for (const { span, sample } of callBars) if (chosenCalls.has(sample.call) === isChosen) mark(span, sample, 15, 4, "--dim");
    for (const sample of dated) if (chosen.has(sample) === isChosen) mark(sample.span, sample, 2, 11, stateOf(sample));
  }
  const digits = Math.max(0, Math.min(5, Math.ceil(Math.log10(to / (to - from)))));
  byId("moments").replaceChildren(...[from, (from + to) / 2, to].map((time) => element("span", {}, duration(time, digits))));
}

function startTimeline() {
  const [canvas, brush] = ["marks", "brush"].map(byId);
  const xOf = (event) => Math.max(0, Math.min(canvas.clientWidth, event.clientX - canvas.getBoundingClientRect().left));
  const timeAt = (x) => shownSpan()[0] + (x / (canvas.clientWidth - 2)) * (shownSpan()[1] - shownSpan()[0]);
  let start = null;
  canvas.onpointerdown = (event) => {
    start = xOf(event);
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    brush.hidden = start === null;
    brush.style.cssText = `left:${Math.min(start, xOf(event))}px;width:${Math.abs(xOf(event) - start)}px`;
  };
  canvas.onpointercancel = () => {
    start = null;
    brush.hidden = true;
  };
  canvas.onpointerup = (event) => {
    if (start === null) return;
    const ends = [start, xOf(event)].sort((a, b) => a - b);
    const [early, late] = [ends[0] - 2, ends[1] + 2].map(timeAt);
    const isUnder = ({ span, sample }) => laneOf(sample) === Math.floor(event.offsetY / LANE_PIXELS) && span[0] <= late && span[1] >= early;
    const call = callBars.find(isUnder);
    canvas.onpointercancel();
    if (ends[1] - ends[0] >= LEAST_DRAG_PIXELS) select("time", ends.map((x) => timeAt(x).toFixed(6)).join("_"));
    else if (call) select("call", String(call.sample.call));
  };
  window.onresize = drawTimeline;
}
