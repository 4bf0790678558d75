import { formatDuration, formatPercent } from "../../protocol/text.ts";
import type { TrialResult } from "../formats.ts";
import type { Estimate } from "../statistics.ts";
import { countPasses, estimatePassK, groupScoredTrials } from "../summary.ts";
import { type Markup, markup } from "./markup.ts";

const TIME_BINS = 20;
const MAX_BARS = 8;
const MAX_TAG_CHARTS = 6;

/** A rate as a bar, with its interval as a whisker. */
export function renderBar(estimate: Estimate | null): Markup {
  if (!estimate) return markup``;
  const [value, low, span] = [estimate.value, estimate.low, estimate.high - estimate.low].map((rate) =>
    (rate * 100).toFixed(1),
  );
  return markup`<div class="bar"><i style="width:${value}%"></i><b style="left:${low}%;width:${span}%"></b></div>`;
}

export function countScored(trials: TrialResult[]): number {
  return trials.filter(({ passed }) => passed !== null).length;
}

export function describeTrials(trials: TrialResult[]): string {
  const scoredCount = countScored(trials);
  const unscored = scoredCount < trials.length ? `, and ${trials.length - scoredCount} not scored` : "";
  return `${countPasses(trials)} of ${scoredCount} passed${unscored}`;
}

/** A square for each task, linked to its details. */
export function renderOutcomeMap(tasks: TrialResult[][], hasSeveralSuites: boolean): Markup {
  const squares = tasks.map((trials, index) => {
    const { test, service, suite } = trials[0] as TrialResult;
    const passes = countPasses(trials);
    const scored = countScored(trials);
    const kind = scored === 0 ? "error" : passes === scored ? "passed" : passes === 0 ? "failed" : "flaky";
    const label = `${test}: ${describeTrials(trials)}`;
    return {
      label: hasSeveralSuites ? suite : service,
      square: markup`<a class="mark ${kind}" href="#task-${index}" title="${label}" aria-label="${label}"></a>`,
    };
  });
  const groups = [...Map.groupBy(squares, ({ label }) => label)].sort(([a], [b]) => a.localeCompare(b));
  const legend = Object.entries({
    passed: "passed",
    flaky: "passed and failed",
    failed: "failed",
    error: "not scored",
  });
  return markup`<section class="card full"><h2>Every task <span class="legend muted">${legend.map(([kind, text]) => markup`<span><i class="mark ${kind}"></i>${text}</span>`)}</span></h2>
<div class="map">${groups.map(([label, group]) => markup`<span>${label}</span><div>${group.map(({ square }) => square)}</div>`)}</div></section>`;
}

export function renderPassKChart(results: TrialResult[], trials: number): Markup {
  if (trials < 2) return markup``;
  const tasks = [...groupScoredTrials(results).values()];
  const steps = Math.min(trials, MAX_BARS);
  const ks = Array.from({ length: steps }, (_, step) => 1 + Math.round((step * (trials - 1)) / (steps - 1)));
  return renderBarChart(
    "Chance that all k trials pass",
    ks.map((k) => [`k = ${k}`, estimatePassK(tasks, k)]),
  );
}

/** The pass rate by each tag that has a few values. */
export function renderTagCharts(results: TrialResult[]): Markup[] {
  const names = new Set(results.flatMap(({ tags }) => Object.keys(tags)));
  const groupings = [...names].map((name) => {
    const tagged = results.filter(({ tags }) => Object.hasOwn(tags, name));
    return { name, groups: [...Map.groupBy(tagged, ({ tags }) => String(tags[name]))] };
  });
  const chartable = groupings.filter(({ groups }) => groups.length > 1 && groups.length <= MAX_BARS);
  return chartable.slice(0, MAX_TAG_CHARTS).map(({ name, groups }) => {
    groups.sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
    return renderBarChart(
      `Pass rate by ${name}`,
      groups.map(([value, group]) => [value, estimatePassK([...groupScoredTrials(group).values()], 1)]),
    );
  });
}

function renderBarChart(title: string, rows: [string, Estimate | null][]): Markup {
  const lines = rows.map(
    ([label, estimate]) =>
      estimate && markup`<span>${label}</span>${renderBar(estimate)}<span>${formatPercent(estimate.value)}</span>`,
  );
  return markup`<section class="card"><h2>${title}</h2><div class="bars">${lines}</div></section>`;
}

export function renderTimeChart(results: TrialResult[]): Markup {
  const scored = results.filter(({ passed }) => passed !== null);
  const maxDurationMs = scored.reduce((max, { durationMs }) => Math.max(max, durationMs), 1);
  const getBinIndex = ({ durationMs }: TrialResult) =>
    Math.min(Math.floor((durationMs / maxDurationMs) * TIME_BINS), TIME_BINS - 1);
  const bins = Array.from({ length: TIME_BINS }, (_, bin) => scored.filter((result) => getBinIndex(result) === bin));
  const maxBinSize = Math.max(1, ...bins.map((bin) => bin.length));
  const columns = bins.map((bin, index) => {
    const passes = countPasses(bin);
    const part = (kind: string, count: number) =>
      markup`<i class="${kind}" style="height:${((count / maxBinSize) * 100).toFixed(1)}%"></i>`;
    const label = `From ${formatDuration((index * maxDurationMs) / TIME_BINS)}: ${passes} passed, ${bin.length - passes} failed`;
    return markup`<div title="${label}">${part("failed", bin.length - passes)}${part("passed", passes)}</div>`;
  });
  const axis = ["0", formatDuration(maxDurationMs / 2), formatDuration(maxDurationMs)].map(
    (label) => markup`<span>${label}</span>`,
  );
  return markup`<section class="card"><h2>Trials by time taken</h2><div class="columns">${columns}</div><div class="axis muted">${axis}</div></section>`;
}
