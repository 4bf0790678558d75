import { formatPercent } from "../protocol/text.ts";
import { type Comparison, compareRuns, type TaskChange } from "../runner/compare.ts";
import { toPrintableText } from "../runner/reports/format.ts";
import type { Tally } from "../runner/statistics.ts";
import { formatCount, printTable } from "./output.ts";

const VERDICTS = {
  better: "The later run is better, beyond noise",
  worse: "The later run is worse, beyond noise",
  noise: "The difference is within noise",
};

export function compare(before: string, after: string, flags: { json?: boolean; failIfWorse?: boolean }): void {
  const comparison = compareRuns(before, after);
  if (flags.json) console.log(JSON.stringify(comparison, null, 2));
  else print(comparison);
  if (flags.failIfWorse && comparison.verdict === "worse") process.exitCode = 1;
}

function print({ tasks, passRate, difference, pValue, verdict, regressed, improved, leftOut }: Comparison): void {
  printChanges("Regressed", regressed);
  printChanges("Improved", improved);
  const [value, low, high] = [difference.value, difference.low, difference.high].map(points);
  console.log(
    `Pass rate on ${formatCount(tasks, "task")}: ${formatPercent(passRate.before)} -> ${formatPercent(passRate.after)}`,
  );
  console.log(`Difference: ${value} points (95% interval ${low} to ${high})`);
  console.log(`${VERDICTS[verdict]} (${pValue < 0.001 ? "p < 0.001" : `p = ${pValue.toFixed(3)}`}).`);
  const { onlyBefore, onlyAfter, edited } = leftOut;
  if (onlyBefore + onlyAfter + edited > 0) {
    console.log(`Left out: ${onlyBefore} scored only before, ${onlyAfter} only after, ${edited} edited in between.`);
  }
}

function printChanges(title: string, changes: TaskChange[]): void {
  if (changes.length === 0) return;
  const tally = ({ passes, trials }: Tally) => `${passes}/${trials}`;
  console.log(`${title}: ${formatCount(changes.length, "task")}`);
  printTable(
    changes.map(({ suite, test, before, after, failure }) => [
      `  ${toPrintableText(suite, 40)}`,
      toPrintableText(test, 50),
      `${tally(before)} -> ${tally(after)}`,
      toPrintableText(failure ?? "", 100),
    ]),
  );
  console.log();
}

function points(share: number): string {
  return `${share < 0 ? "" : "+"}${(share * 100).toFixed(1)}`;
}
