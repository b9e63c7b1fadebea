/* The flame graph of the selected samples. To zoom to a frame is to select the samples under it. */
/* global report, byId, element, locationOf, percent, plural, placesOnStack, matchesOf, selection, chip, select, unselect */
/* exported drawFlame, moveInFlame */
"use strict";

const ROW_PIXELS = 20;
const NARROWEST = 0.002;
const MOST_BOXES = 5000;
let boxes = [];

function newNode(parent, place) {
  return { parent, place, depth: parent ? parent.depth + 1 : 0, weight: 0, waiting: 0, children: new Map() };
}

// A node `leadsToMatch` if it or one above it has what was searched for.
function buildTree() {
  const top = newNode(null, { function: "all", name: "all" });
  const matching = chip("search") === null ? new Set() : matchesOf(chip("search")).places;
  for (const sample of selection.samples) {
    const places = placesOnStack(sample);
    for (let node = top, depth = 0, step = sample; ; depth++) {
      if (step.blocker && places[depth - 1] === report.places[step.blocker.marker]) step = step.blocker;
      node.weight += sample.weight;
      node.waiting += step.waiting ? sample.weight : 0;
      if (depth === places.length) break;
      const place = places[depth];
      if (!node.children.has(place.functionKey)) node.children.set(place.functionKey, newNode(node, place));
      node = node.children.get(place.functionKey);
      node.matches ||= matching.has(place);
      for (let it = node; node.matches && it && !it.leadsToMatch; it = it.parent) it.leadsToMatch = true;
    }
  }
  return top;
}

function describeNode(node) {
  const waiting = node.waiting ? `, ${percent(node.waiting / node.weight)}% of them waiting` : "";
  const home = node.parent ? locationOf(node.place).replace(/:\d+$/, "") : "";
  return `${node.weight} of ${plural(selection.n, "sample")}${waiting}: ${node.place.name}  ${home}`;
}

function pathOf(node) {
  const keys = [];
  for (; node.parent; node = node.parent) keys.push(node.place.functionKey);
  return keys.reverse().join(".");
}

function addBox(node, left, zoomedDepth) {
  const classes = [node.place.mine && "mine", node.matches && "match", node.depth < zoomedDepth && "above"];
  const point = () => (byId("pointed").textContent = describeNode(node));
  const width = node.weight / selection.n;
  const button = element(
    "button",
    {
      type: "button",
      className: classes.filter(Boolean).join(" "),
      title: node.place.function,
      ariaLabel: describeNode(node),
      tabIndex: node.depth === zoomedDepth ? 0 : -1,
      style: `left:${100 * left}%;width:${100 * width}%;top:${node.depth * ROW_PIXELS}px;--wait:${(100 * node.waiting) / node.weight}%`,
      onclick: () => (node.parent ? select("stack", pathOf(node)) : unselect("stack")),
      onfocus: point,
      onmouseenter: point,
    },
    node.place.name,
  );
  boxes.push({ node, left, button });
}

function drawFlame() {
  const zoomedDepth = chip("stack")?.split(".").length ?? 0;
  boxes = [];
  if (selection.n) addBox(buildTree(), 0, zoomedDepth);
  for (let next = 0; next < boxes.length && boxes.length < MOST_BOXES; next++) {
    let left = boxes[next].left;
    for (const child of [...boxes[next].node.children.values()].sort((a, b) => b.weight - a.weight)) {
      if (child.weight / selection.n >= NARROWEST || child.leadsToMatch) addBox(child, left, zoomedDepth);
      left += child.weight / selection.n;
    }
  }
  const flame = byId("flame");
  flame.replaceChildren(...boxes.map((box) => box.button));
  flame.style.height = `${((boxes.at(-1)?.node.depth ?? 0) + 1) * ROW_PIXELS}px`;
  const inView = boxes.find((box) => box.node.matches)?.node.depth ?? zoomedDepth;
  flame.scrollTop = inView * ROW_PIXELS - flame.clientHeight / 2;
  byId("reset").disabled = !zoomedDepth;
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
