/* The page's one selection: a list of chips, which lives in the address. Every view is drawn from it. */
/* global report, samples, byId, element, durationRange, plural, weightOf, clumpsOf, facets, placesByKey,
   placesOnStack, matchesOf, ticksWithin, isInBar */
/* exported selection, chip, rangeOf, select, unselect, selectedWithout, followAddress */
"use strict";

const selection = { chips: [], samples: [], n: 0, clumps: [0, 1] };
let drawViews = null;

const chip = (kind) => selection.chips.find(([other]) => other === kind)?.[1] ?? null;
const rangeOf = (value) => [0, 1].map((end) => Number(value.split("_")[end]) || 0);
const rangeName = (value) => durationRange(...rangeOf(value));

const kinds = {
  ...facets,
  stack: {
    title: "under",
    name: (path) => placesByKey.get(path.split(".").pop())?.name ?? path,
    testFor: (path) => {
      const keys = path.split(".");
      return (sample) => keys.every((key, depth) => placesOnStack(sample)[depth]?.functionKey === key);
    },
  },
  search: { name: (text) => `"${text}"`, testFor: (text) => matchesOf(text).sample },
  time: { name: rangeName, testFor: (range) => (sample) => ticksWithin(sample, rangeOf(range)) > 0 },
  took: { title: "calls of", name: rangeName, testFor: (range) => (sample) => isInBar(sample, rangeOf(range)) },
};

function testOf([kind, value]) {
  return kinds[kind].testFor?.(value) ?? ((sample) => kinds[kind].keysOf(sample).includes(value));
}

// What the other chips leave, for a view that must still show what could be chosen instead.
function selectedWithout(kind) {
  const tests = selection.chips.filter(([other]) => other !== kind).map(testOf);
  return samples.filter((sample) => tests.every((test) => test(sample)));
}

function drawChips() {
  const buttons = selection.chips.map(([kind, value]) => {
    const text = `${kinds[kind].title ?? kind} ${kinds[kind].name(value)}`;
    const onclick = () => unselect(kind, value);
    return element("button", { type: "button", className: "chip", title: `Remove: ${text}`, onclick }, text);
  });
  byId("chips").replaceChildren(...buttons);
  byId("chosen").textContent = buttons.length
    ? `${selection.n.toLocaleString("en")} of ${plural(report.n, "sample")}:`
    : `All ${plural(report.n, "sample")}. A row, a frame, a bar or a drag on the timeline selects some.`;
  byId("main").classList.toggle("narrowed", buttons.length > 0);
}

// Views are drawn anew, so the focus goes to the control that stands for the same thing.
function keepingFocus(draw) {
  const { activeElement: before } = document;
  const home = before.parentElement?.closest("[id]");
  draw();
  if (before.isConnected && !before.disabled) return;
  const twins = [...(home?.querySelectorAll("button") ?? [])].filter((it) => !it.disabled);
  const twin = twins.find((it) => it.value === before.value && it.value) ?? twins.find((it) => it.tabIndex === 0);
  (twin ?? byId("selection")).focus({ preventScroll: true });
}

function readAddress() {
  selection.chips = [...new URLSearchParams(location.hash.slice(1))].filter(([kind]) => Object.hasOwn(kinds, kind));
  const range = chip("time");
  for (const sample of samples) sample.weight = range === null ? sample.ticks : ticksWithin(sample, rangeOf(range));
  selection.samples = selectedWithout(null);
  selection.n = weightOf(selection.samples);
  selection.clumps = clumpsOf(selection.samples);
  keepingFocus(() => {
    drawChips();
    drawViews();
  });
}

function setChips(chips, replaces = false) {
  history[replaces ? "replaceState" : "pushState"](null, "", `#${new URLSearchParams(chips)}`);
  readAddress();
}

// Each letter of a search is not a step of its own in the history.
function select(kind, value) {
  const others = selection.chips.filter(([other, its]) => other !== kind || (kinds[kind].adds && its !== value));
  setChips([...others, [kind, value]], kind === "search" && chip(kind) !== null);
}

function unselect(kind, value = null) {
  const others = selection.chips.filter(([other, its]) => other !== kind || (value !== null && its !== value));
  if (others.length < selection.chips.length) setChips(others);
}

function followAddress(draw) {
  drawViews = draw;
  window.onpopstate = readAddress;
  readAddress();
}
