/* What samples can be counted and selected by. A facet gives each sample its keys, which are
   strings, so that they can stand in the address. */
/* global report, samples, variables, placeOf, locationOf, sourceOf, blockersOf, shortPaths */
/* exported facets, placesByKey, placesOnStack, matchesOf */
"use strict";

// A function goes by the number of its first place, and so does a line.
const placesByKey = new Map();
{
  const firsts = new Map();
  const keyOf = (identity, number) => firsts.get(identity) ?? firsts.set(identity, String(number)).get(identity);
  report.places.forEach((place, number) => {
    place.functionKey = keyOf(JSON.stringify([place.function]), number);
    place.lineKey = keyOf(JSON.stringify([place.function, place.file, place.line]), number);
    placesByKey.set(String(number), place);
  });
}

const inward = (frames, count) => frames.slice(0, count).reverse().map(placeOf);
const placesInScope = (sample) => inward(sample.frames, sample.inScope);
const placesOfBlockers = (sample) => blockersOf(sample).flatMap((it) => inward(it.frames, it.started));

// From the function in scope inward, and then each blocker behind its marker.
function placesOnStack(sample) {
  sample.stack ??= placesInScope(sample).concat(
    blockersOf(sample).flatMap((it) => [report.places[it.marker], ...inward(it.frames, it.started)]),
  );
  return sample.stack;
}

const targets = shortPaths(new Set(samples.map((sample) => sample.target).filter((it) => /^\/[^,]*$/.test(it))));
const waitKey = (sample) => `${sample.kind || sample.syscall} ${sample.target ?? ""}`;
const waitNames = new Map(
  samples.filter((it) => it.waiting).map((it) => [waitKey(it), waitKey({ ...it, target: targets.get(it.target) ?? it.target })]),
);

const processKey = (file, pid) => [file, pid].filter(Boolean).join(" ");
const processOf = (sample) => processKey(sample.file, sample.process === null ? null : sample.pid);
const threadOf = (sample) => processKey(sample.file, sample.tid);
const threadNames = new Map(samples.map((it) => [threadOf(it), `${it.thread || "thread"} ${it.tid}`]));

function processName(key) {
  const row = report.processes.find((it) => [processKey(it.file, it.pid), processKey(it.file)].includes(key));
  return row ? row.name + (row.differs ? `: differs in ${row.differs.function}` : "") : key;
}

const ofPlace = (describe) => (key) => (placesByKey.has(key) ? describe(placesByKey.get(key)) : key);
const lineName = ofPlace((place) => `${locationOf(place)} ${place.name}`.trim());
const ifKnown = (key) => (key === null ? [] : [String(key)]);
const valueName = (values) => (key) => (values[key]?.name ? `${values[key].name} = ${values[key].value}` : key);

// A sample has several keys of a facet that `adds`, so several of those can be selected at once.
const facets = {
  line: {
    keysOf: (sample) => placesInScope(sample).filter((place) => place.file).map((place) => place.lineKey),
    name: lineName,
    detail: ofPlace(sourceOf),
    adds: true,
  },
  function: {
    keysOf: (sample) => placesInScope(sample).map((place) => place.functionKey),
    name: ofPlace((place) => place.name),
    adds: true,
  },
  blocker: {
    keysOf: (sample) => placesOfBlockers(sample).map((place) => place.lineKey),
    name: lineName,
    detail: ofPlace(sourceOf),
    adds: true,
  },
  value: {
    keysOf: (sample) => sample.values.map(String),
    name: valueName(report.values),
    adds: true,
  },
  "blocker-value": {
    keysOf: (sample) => sample.blockerValues.map(String),
    name: valueName(report.blocker_values),
    adds: true,
  },
  tag: { keysOf: (sample) => sample.tags, name: String, adds: true },
  wait: { keysOf: (sample) => (sample.waiting ? [waitKey(sample)] : []), name: (key) => waitNames.get(key) ?? key },
  label: { keysOf: (sample) => ifKnown(sample.group), name: String },
  call: { keysOf: (sample) => ifKnown(sample.call), name: String },
  thread: { keysOf: (sample) => [threadOf(sample)], name: (key) => threadNames.get(key) ?? key },
  process: { keysOf: (sample) => [processOf(sample)], name: processName },
};

for (const facet of Object.values(facets)) {
  const known = new Map();
  const compute = facet.keysOf;
  facet.keysOf = (sample) => known.get(sample) ?? known.set(sample, [...new Set(compute(sample))]).get(sample);
}

// Tests for whatever has the text in it: a name, a file, source, a value, a wait, a label or a thread.
function matchesOf(text) {
  const has = (...words) => words.some((it) => typeof it === "string" && it.toLowerCase().includes(text.toLowerCase()));
  const places = new Set(report.places.filter((it) => has(it.function, it.file && `${it.file}:${it.line}`, sourceOf(it))));
  const values = variables.map(([name, value]) => has(`${name} = ${value}`));
  const frame = (it) => places.has(placeOf(it)) || it.some((number, index) => index > 0 && values[number]);
  const step = (it) =>
    has(it.syscall, it.kind, it.target, it.label, it.thread, it.process, ...it.tags, ...it.watches.flat()) ||
    it.frames.slice(0, it.inScope).some(frame);
  return { places, frame, sample: (it) => step(it) || blockersOf(it).some(step) };
}
