/* The page's data, and how its parts are written. */
/* exported report, samples, variables, sources, byId, element, basename, placeOf, locationOf, sourceOf,
   duration, durationRange, percent, plural, weightOf, blockersOf, shortPaths */
"use strict";

const byId = (id) => document.getElementById(id);

// A frame is the number of its place, and then those of its variables. Samples are in random order.
const { report, samples, variables } = JSON.parse(byId("data").textContent);
// A range of time can select a part of a sample's ticks, which is then its weight.
for (const sample of samples) sample.ticks = sample.weight;
const sources = new Map(report.sources.map(([file, lines]) => [file, new Map(lines)]));
const placeOf = (frame) => report.places[frame[0]];
const weightOf = (some) => some.reduce((sum, sample) => sum + sample.weight, 0);
const blockersOf = (sample) => (sample.blocker ? [sample.blocker, ...blockersOf(sample.blocker)] : []);

// Strings among the children become text nodes, never markup.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat()) made.append(child);
  return made;
}

const basename = (path) => path.slice(path.lastIndexOf("/") + 1);
const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const percent = (share, decimals = 0) => (100 * share).toFixed(decimals);

function locationOf(place) {
  if (place.file) return `${basename(place.file)}:${place.line}`;
  const module = basename(place.module || "");
  return place.function.startsWith(module) ? "" : module;
}

const sourceOf = (place) => (sources.get(place.file)?.get(place.line) ?? "").trim();

function duration(seconds, moreDigits = 0) {
  const [unit, value] =
    seconds >= 0.9995 ? ["s", seconds] : seconds >= 0.0009995 ? ["ms", seconds * 1e3] : ["µs", seconds * 1e6];
  return `${value.toFixed((value < 9.95 ? 1 : 0) + moreDigits)} ${unit}`;
}

// With enough digits to tell the ends apart.
function durationRange(from, to) {
  let digits = 0;
  while (digits < 6 && duration(from, digits) === duration(to, digits)) digits++;
  return `${duration(from, digits)} to ${duration(to, digits)}`;
}

// Maps each path to the shortest end of it that no other one has.
function shortPaths(paths) {
  const endsOf = (path) => path.split("/").map((_, start, parts) => parts.slice(start).join("/")).reverse();
  const counts = new Map();
  for (const path of paths) for (const end of endsOf(path)) counts.set(end, (counts.get(end) ?? 0) + 1);
  const shorten = (path) => {
    const end = endsOf(path).find((it) => counts.get(it) === 1) ?? path;
    return path.length > 30 && end.length + 2 < path.length ? `…/${end}` : path;
  };
  return new Map([...paths].map((path) => [path, shorten(path)]));
}
