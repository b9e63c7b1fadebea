/* exported report, samples, variables, sources, byId, element, basename, placeOf, locationOf,
   duration, percent, plural, weightOf, blockersOf */
"use strict";

const byId = (id) => document.getElementById(id);

// A frame is the number of its place, and then those of its variables. Samples are in random order.
const { report, samples, variables } = JSON.parse(byId("data").textContent);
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

function duration(seconds) {
  const [unit, value] =
    seconds >= 0.9995 ? ["s", seconds] : seconds >= 0.0009995 ? ["ms", seconds * 1e3] : ["µs", seconds * 1e6];
  return `${value.toFixed(value < 9.95 ? 1 : 0)} ${unit}`;
}
