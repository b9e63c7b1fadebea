/* global report, samples, byId, element, placeOf, locationOf, percent, plural, weightOf, blockersOf,
   chooseSamples */
/* exported drawFlame, zoomOut, moveInFlame */
"use strict";

const ROW_PIXELS = 20;
const NARROWEST = 0.002;
const MOST_BOXES = 5000;

function newNode(parent, place) {
  const depth = parent ? parent.depth + 1 : 0;
  return { parent, place, depth, weight: 0, waiting: 0, children: new Map(), samples: new Set() };
}

// From the function in scope inward, and then each blocker behind its marker.
function placesOf(sample) {
  const inward = (frames, count) => frames.slice(0, count).reverse().map(placeOf);
  const onTop = blockersOf(sample).flatMap((it) => [report.places[it.marker], ...inward(it.frames, it.started)]);
  return inward(sample.frames, sample.inScope).concat(onTop);
}

function buildTree() {
  const top = newNode(null, { function: "all", name: "all" });
  for (const sample of samples) {
    const places = placesOf(sample);
    for (let node = top, depth = 0; ; depth++) {
      node.weight += sample.weight;
      node.waiting += sample.waiting ? sample.weight : 0;
      node.samples.add(sample);
      if (depth === places.length) break;
      const place = places[depth];
      if (!node.children.has(place.function)) node.children.set(place.function, newNode(node, place));
      node = node.children.get(place.function);
    }
  }
  return top;
}

const flameRoot = buildTree();
let zoomed = flameRoot;
let boxes = [];

const searched = () => byId("search").value.trim().toLowerCase();
const placeMatches = (place, text) => text !== "" && place.function.toLowerCase().includes(text);

function describeNode(node) {
  const waiting = node.waiting ? `, ${percent(node.waiting / node.weight)}% of them waiting` : "";
  const home = node.parent ? locationOf(node.place).replace(/:\d+$/, "") : "";
  return `${node.weight} of ${plural(report.n, "sample")}${waiting}: ${node.place.name}  ${home}`;
}

function zoomTo(node) {
  zoomed = node;
  drawFlame();
  boxes.find((box) => box.node === node).button.focus({ preventScroll: true });
  chooseSamples(
    node.parent ? `under ${node.place.name}` : "in all",
    (sample) => node.samples.has(sample),
    (sample) => sample.inScope - node.depth,
  );
}

const zoomOut = () => zoomTo(flameRoot);

function addBox(node, left, width) {
  const text = searched();
  const classes = [
    node.place.mine && "mine",
    node.parent && placeMatches(node.place, text) && "match",
    node.depth < zoomed.depth && "above",
  ];
  const point = () => (byId("pointed").textContent = describeNode(node));
  const button = element(
    "button",
    {
      type: "button",
      className: classes.filter(Boolean).join(" "),
      title: node.place.function,
      tabIndex: node === zoomed ? 0 : -1,
      onclick: () => zoomTo(node),
      onfocus: point,
      onmouseenter: point,
    },
    node.place.name,
  );
  button.setAttribute("aria-label", describeNode(node));
  button.style.cssText =
    `left:${100 * left}%;width:${100 * width}%;top:${node.depth * ROW_PIXELS}px;` +
    `--wait:${(100 * node.waiting) / node.weight}%`;
  boxes.push({ node, left, width, button });
}

function drawFlame() {
  boxes = [];
  for (let node = zoomed.parent; node; node = node.parent) addBox(node, 0, 1);
  boxes.reverse();
  addBox(zoomed, 0, 1);
  for (let next = zoomed.depth; next < boxes.length && boxes.length < MOST_BOXES; next++) {
    let left = boxes[next].left;
    for (const child of [...boxes[next].node.children.values()].sort((a, b) => b.weight - a.weight)) {
      const width = child.weight / zoomed.weight;
      if (width >= NARROWEST) addBox(child, left, width);
      left += width;
    }
  }
  const height = (boxes[boxes.length - 1].node.depth + 1) * ROW_PIXELS;
  byId("flame").replaceChildren(...boxes.map((box) => box.button));
  byId("flame").style.height = `${height}px`;
  byId("reset").disabled = zoomed === flameRoot;
}

function moveInFlame(event) {
  const at = boxes.findIndex((box) => box.button === event.target);
  if (at < 0 || !event.key.startsWith("Arrow")) return;
  const node = boxes[at].node;
  const inRow = (box) => (box && box.node.depth === node.depth ? box : null);
  const target = {
    ArrowUp: boxes.find((box) => box.node === node.parent),
    ArrowDown: boxes.find((box) => box.node.parent === node),
    ArrowLeft: inRow(boxes[at - 1]),
    ArrowRight: inRow(boxes[at + 1]),
  }[event.key];
  event.preventDefault();
  if (target) {
    event.target.tabIndex = -1;
    target.button.tabIndex = 0;
    target.button.focus();
  }
}

function search() {
  const text = searched();
  const matching = new Set(report.places.filter((place) => placeMatches(place, text)));
  const levelOf = (sample) =>
    sample.frames.findIndex((frame, level) => level < sample.inScope && matching.has(placeOf(frame)));
  const test = (sample) => text === "" || placesOf(sample).some((place) => matching.has(place));
  const weight = weightOf(samples.filter(test));
  byId("matched").textContent = text ? `${weight} of ${report.n} match (${percent(weight / report.n)}%)` : "";
  chooseSamples(text ? `with "${text}"` : "in all", test, levelOf);
  drawFlame();
}

byId("search").oninput = search;
