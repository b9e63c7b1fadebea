/* The Rule of Succession for a selection that is made on the page. It matches analysis/estimate.c. */
/* global report, selection, weightOf */
/* exported clumpsOf, estimateOf, speedupOf */
"use strict";

const ENDLESS_SHARE = 0.99;

// Stirling's series, after a shift to where it is exact enough.
function logGamma(x) {
  if (x < 8) return logGamma(x + 1) - Math.log(x);
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + 1 / (12 * x) - 1 / (360 * x ** 3) + 1 / (1260 * x ** 5);
}

function lowerTail(a, b, x) {
  let [above, below, fraction, change] = [1, 0, 1, 0];
  for (let step = 1; Math.abs(change - 1) > 1e-12; step++) {
    const m = Math.floor(step / 2);
    const term = ((step % 2 ? -(a + m) * (a + b + m) : m * (b - m)) * x) / ((a + step - 1) * (a + step));
    above = 1 + term / above;
    below = 1 / (1 + term * below);
    change = above * below;
    fraction *= change;
  }
  return Math.exp(logGamma(a + b) - logGamma(a + 1) - logGamma(b) + a * Math.log(x) + b * Math.log1p(-x)) / fraction;
}

function betaQuantile(a, b, probability) {
  let [low, high] = [0, 1];
  for (let i = 0; i < 30; i++) {
    const x = (low + high) / 2;
    const below = x < (a + 1) / (a + b + 2) ? lowerTail(a, b, x) : 1 - lowerTail(b, a, 1 - x);
    [low, high] = below < probability ? [x, high] : [low, x];
  }
  return (low + high) / 2;
}

function clumpsOf(some) {
  const clumped = some.filter((sample) => sample.clump > 1);
  const sizes = clumped.reduce((sum, sample) => sum + sample.weight * sample.clump, 0);
  return sizes ? [weightOf(clumped) / weightOf(some), sizes / weightOf(clumped)] : [0, 1];
}

// The ends of the range are null where the number of samples is unknown.
function estimateOf(seen, of, [clumped, size] = selection.clumps) {
  const share = (seen + 1) / (of + 2);
  if (!report.has_ranges) return { share, low: null, high: null };
  const rarer = Math.min(share, 1 - share);
  const among = Math.min(clumped, rarer);
  const variance = rarer * (1 - rarer);
  const part = variance / (variance + (size - 1) * (among * (1 - rarer) ** 2 + (clumped - among) * rarer ** 2));
  const [a, b] = [part * seen + 1, part * (of - seen) + 1];
  return { share, low: Math.min(share, betaQuantile(a, b, 0.05)), high: Math.max(share, betaQuantile(a, b, 0.95)) };
}

// A speedup is of the whole profile, however little of it is selected.
function speedupOf(seen, of) {
  const factor = (share) => String(Number((1 / (1 - share)).toFixed(1 / (1 - share) < 9.95 ? 1 : 0)));
  const { share, low, high } = estimateOf(seen, Math.round((of * report.whole_n) / selection.n), report.whole_clumps);
  if (!report.has_speedups || (factor(share) === "1" && Number(factor(high ?? share)) <= 1.1)) return "";
  if ((high ?? share) >= ENDLESS_SHARE) return `over ${factor(low ?? ENDLESS_SHARE)}×`;
  return `${factor(share)}×${low === null ? "" : ` (${factor(low)}–${factor(high)})`}`;
}
