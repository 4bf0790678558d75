import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { isRepairedSuite } from "../../protocol/repaired-suites.ts";
import { formatDuration, formatPercent, truncateText } from "../../protocol/text.ts";
import { getTestKey, type Manifest, type Transcript, type TrialResult } from "../formats.ts";
import { type Estimate, sum } from "../statistics.ts";
import { countPasses, type Metrics, type Summary, summarizeResults } from "../summary.ts";
import type { RunReport } from "../types.ts";
import {
  countScored,
  describeTrials,
  renderBar,
  renderOutcomeMap,
  renderPassKChart,
  renderTagCharts,
  renderTimeChart,
} from "./charts.ts";
import { formatInterval } from "./format.ts";
import { Markup, markup } from "./markup.ts";
import { renderTrial } from "./trial-view.ts";

const readAsset = (name: string) => readFileSync(new URL(`assets/${name}`, import.meta.url), "utf8");

/** Yields the page in chunks, so that only one task's transcripts are in memory at a time. */
export function* renderHtmlReport(
  manifest: Manifest,
  { summary, results }: RunReport,
  readTranscript: (result: TrialResult) => Transcript | undefined,
): Generator<string> {
  const tasks = [...Map.groupBy(results, getTestKey).values()];
  const suites = Map.groupBy(results, ({ suite }) => suite);
  const hasSeveralSuites = suites.size > 1;
  const suiteMetrics = Array.from(suites, ([name, group]): [string, Metrics] => [
    name,
    summarizeResults(group).overall,
  ]);
  const style = ["../../../theme.css", "charts.css", "tasks.css"].map(readAsset).join("");
  const script = readAsset("page.js");
  const scriptHash = createHash("sha256").update(script).digest("base64");
  yield markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'">
<title>${manifest.agent} · Agent Diff</title><style>${new Markup(style)}</style></head><body><main>
${renderHeading(manifest, summary, results, tasks.length)}${renderTiles(summary, results)}
${hasSeveralSuites && renderMetricsTable("Suite", suiteMetrics, summary.k)}${renderMetricsTable("Service", Object.entries(summary.services), summary.k)}
<div class="charts">${renderOutcomeMap(tasks, hasSeveralSuites)}${renderPassKChart(results, summary.k)}${renderTimeChart(results)}${renderTagCharts(results)}</div>
${renderFilters(summary, [...suites.keys()])}<div class="tasks card">`.text;
  for (const [index, trials] of tasks.entries()) yield renderTask(trials, index, hasSeveralSuites, readTranscript).text;
  yield markup`<p id="none" class="empty" hidden>No task matches.</p></div></main><script>${new Markup(script)}</script></body></html>`
    .text;
}

function renderHeading(manifest: Manifest, { k, overall }: Summary, results: TrialResult[], taskCount: number): Markup {
  const suites = [...new Set(results.map(({ suite }) => suite))];
  const mixesRepairedTests = suites.some(isRepairedSuite) && !suites.every(isRepairedSuite);
  const started = results.map(({ startedAt }) => startedAt).sort()[0] ?? "";
  const facts = [
    suites.join(", "),
    `${taskCount} tasks × ${k}`,
    `limits of ${manifest.maxTurns} turns and ${manifest.timeoutSeconds} s`,
    ...Object.entries(manifest.settings ?? {}).map(
      ([name, value]) => `${name} ${truncateText(typeof value === "string" ? value : JSON.stringify(value), 60)}`,
    ),
    `${started.slice(0, 16).replace("T", " ")} UTC`,
  ];
  return markup`<header><p class="brand">Agent Diff</p><h1>${manifest.agent}</h1><p class="muted">${facts.join(" · ")}</p></header>
${manifest.warnings?.map((warning) => markup`<p class="banner">${warning}</p>`)}
${mixesRepairedTests && markup`<p class="banner">The overall figures include repaired tests, which are not comparable with published scores. The table by suite separates them.</p>`}
${overall.errors > 0 && markup`<p class="banner">The infrastructure failed in ${overall.errors} of ${results.length} trials. They are excluded from the metrics; run again to retry them.</p>`}`;
}

function renderTiles({ k, overall, tokens }: Summary, results: TrialResult[]): Markup {
  const tile = (label: string, value: string, detail: string) =>
    markup`<div class="card"><span class="muted">${label}</span><strong>${value}</strong><small class="muted">${detail}</small></div>`;
  const rate = (label: string, estimate: Estimate | null) =>
    estimate && tile(label, formatPercent(estimate.value), `95% interval ${formatInterval(estimate)}`);
  const compact = new Intl.NumberFormat("en-US", { notation: "compact" }).format;
  const time = formatDuration(sum(results.map(({ passed, durationMs }) => (passed === null ? 0 : durationMs))));
  return markup`<section class="tiles">${[
    rate("Pass rate", overall.passRate),
    rate("Assertion score", overall.score),
    rate("Reward", overall.reward),
    k > 1 && rate(`pass^${k}`, overall.passK),
    tile("Agent time", time, `${overall.timeouts} of ${overall.trials} scored trials timed out`),
    tokens.input > 0 &&
      tile(
        "Tokens",
        compact(tokens.input + tokens.output),
        `${compact(tokens.input)} in, ${compact(tokens.output)} out${overall.errors > 0 ? ", unscored trials included" : ""}`,
      ),
  ]}</section>`;
}

function renderMetricsTable(title: string, groups: [string, Metrics][], k: number): Markup {
  const cell = (estimate: Estimate | null) =>
    markup`<td>${estimate ? markup`${formatPercent(estimate.value)} <small class="muted">${formatInterval(estimate)}</small>` : "–"}</td>`;
  const row = ([name, metrics]: [string, Metrics]) => markup`<tr><th>${name}</th><td>${metrics.tasks}</td>
<td class="wide">${renderBar(metrics.passRate)}</td>${[metrics.passRate, metrics.score, metrics.reward].map(cell)}${k > 1 && cell(metrics.passK)}</tr>`;
  return markup`<section class="card scroll"><table class="services"><thead><tr><th>${title}</th><th>Scored tasks</th><th class="wide"></th>
<th>Pass rate</th><th>Score</th><th>Reward</th>${k > 1 && markup`<th>pass^${k}</th>`}</tr></thead>
<tbody>${groups.map(row)}</tbody></table></section>`;
}

function renderFilters({ services }: Summary, suites: string[]): Markup {
  return markup`<div class="filters"><h2>Tasks <span id="shown" class="muted"></span></h2>
<input id="search" type="search" placeholder="Search names and prompts" aria-label="Search">
<select id="suite" aria-label="Suite" ${suites.length < 2 && "hidden"}><option value="">All suites</option>${suites.map((name) => markup`<option value="${name}">${name}</option>`)}</select>
<select id="service" aria-label="Service"><option value="">All services</option>${Object.keys(services).map((name) => markup`<option>${name}</option>`)}</select>
<select id="outcome" aria-label="Outcome"><option value="">All outcomes</option><option value="passed">Always passed</option>
<option value="failed">Failed at least once</option><option value="flaky">Passed and failed</option><option value="timeout">Timed out</option>
<option value="effects">Side effects</option><option value="attempts">Attempts</option><option value="transient">Transient effects</option><option value="error">Not scored</option></select></div>`;
}

function renderTask(
  trials: TrialResult[],
  index: number,
  showsSuite: boolean,
  readTranscript: (result: TrialResult) => Transcript | undefined,
): Markup {
  const { test, name, service, suite, tags } = trials[0] as TrialResult;
  const transcripts = trials.map(readTranscript);
  const outcomes = listOutcomes(trials);
  const shownFirst = trials.find(({ passed }) => passed === false) ?? trials[0];
  const labels = [suite, ...Object.entries(tags).map(([tag, value]) => `${tag}: ${value}`)];
  return markup`<details class="task" id="task-${index}" data-suite="${suite}" data-service="${service}" data-outcomes="${outcomes.join(" ")}">
<summary><span class="marks">${trials.map(({ status }) => markup`<i class="mark ${status}" title="${status}"></i>`)}</span>
<code>${test}</code><span class="name">${name !== test && name}</span>${outcomes.includes("effects") && markup`<span class="chip warn">side effects</span>`}
${isRepairedSuite(suite) && markup`<span class="chip repaired">repaired</span>`}<span class="muted origin">${showsSuite ? suite : service}</span>
<span class="tally" title="${describeTrials(trials)}">${countScored(trials) > 0 ? `${countPasses(trials)}/${countScored(trials)}` : "–"}</span></summary>
<div class="body"><p class="prompt">${transcripts.find(Boolean)?.prompt}</p><p>${labels.map((label) => markup`<span class="chip">${label}</span> `)}</p>
${trials.map((result, trialIndex) => renderTrial(result, transcripts[trialIndex], result === shownFirst))}</div></details>\n`;
}

function listOutcomes(trials: TrialResult[]): string[] {
  const failed = trials.some(({ passed }) => passed === false);
  const applies = {
    passed: !failed && countPasses(trials) > 0,
    failed,
    flaky: failed && countPasses(trials) > 0,
    timeout: trials.some(({ status }) => status === "timeout"),
    error: trials.some(({ status }) => status === "error"),
    attempts: trials.some(({ attempts }) => attempts?.length),
    transient: trials.some(({ transientEffects }) => transientEffects?.length),
    effects: trials.some(({ sideEffects }) => Object.values(sideEffects ?? {}).some((rows) => rows.length > 0)),
  };
  return Object.entries(applies).flatMap(([outcome, isTrue]) => (isTrue ? [outcome] : []));
}
