import type { TrialResult } from "../formats.ts";
import { sum } from "../statistics.ts";
import type { RunReport } from "../types.ts";
import { type Markup, markup } from "./markup.ts";

/** A test case for each trial. One that could not be scored is an `error`, and not a `failure`. */
export function renderJunitReport({ results, summary }: RunReport): string {
  const suites = [...Map.groupBy(results, ({ suite }) => suite)].map(
    ([name, group]) => markup`  <testsuite name="${name}" ${renderTotals(group)}>
${group.map((result) => renderTestCase(result, summary.k))}  </testsuite>\n`,
  );
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="agent-diff" ${renderTotals(results)}>
${suites}</testsuites>\n`.text;
}

function renderTotals(results: TrialResult[]): Markup {
  const failures = results.filter(({ passed }) => passed === false).length;
  const errors = results.filter(({ passed }) => passed === null).length;
  const seconds = sum(results.map(({ durationMs }) => durationMs)) / 1000;
  return markup`tests="${results.length}" failures="${failures}" errors="${errors}" time="${seconds}"`;
}

function renderTestCase(result: TrialResult, trials: number): Markup {
  const title = result.test === result.name ? result.name : `${result.test}: ${result.name}`;
  const name = trials > 1 ? `${title} (trial ${result.trial})` : title;
  const [tag, lines] = result.passed === null ? ["error", result.errors] : ["failure", result.failures];
  const problem =
    !result.passed && markup`<${tag} type="${result.status}" message="${lines[0]}">${lines.join("\n")}</${tag}>`;
  return markup`    <testcase classname="${result.suite}" name="${name}" time="${result.durationMs / 1000}">${problem}</testcase>\n`;
}
