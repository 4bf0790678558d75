import { formatDuration, formatPercent } from "../protocol/text.ts";
import type { TrialResult } from "../runner/formats.ts";
import { toPrintableText } from "../runner/reports/format.ts";
import type { Progress, RunOptions } from "../runner/types.ts";
import { formatCount, printNotice } from "./output.ts";
import { formatBar, isInteractive, rewriteLine } from "./progress-bar.ts";

const REDRAW_MS = 1000;

/** On a terminal, a bar with a line above it for each trial that did not pass. Elsewhere, a line for every trial. */
export class ProgressDisplay {
  /** Trials with a result, those of earlier runs included. */
  finished = 0;
  readonly #showTrials: boolean;
  readonly #jobs: number;
  #total = 0;
  #resumed = 0;
  #scored = 0;
  #passed = 0;
  #startedAt = 0;
  #expectedEnd: number | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor({ trials, jobs = 1 }: Pick<RunOptions, "trials" | "jobs">) {
    this.#showTrials = trials !== 1;
    this.#jobs = jobs;
  }

  readonly start = ({ total, results, withoutSolution }: Progress & { withoutSolution: number }): void => {
    for (const result of results) this.#tally(result);
    this.#total = total;
    this.#resumed = results.length;
    this.#startedAt = Date.now();
    if (withoutSolution > 0) printNotice(`Leaving out ${formatCount(withoutSolution, "test")} with no solution`);
    printNotice(
      this.#resumed > 0
        ? `Resuming: ${this.#resumed} of ${formatCount(total, "trial")} done`
        : `Running ${formatCount(total, "trial")}`,
    );
    if (!isInteractive()) return;
    this.#timer = setInterval(() => this.#draw(), REDRAW_MS);
    this.#draw();
  };

  readonly add = (result: TrialResult): void => {
    this.#tally(result);
    // Early in the run, the elapsed time covers `jobs` trials although few have ended.
    const msEach = (Date.now() - this.#startedAt) / Math.max(this.finished - this.#resumed, this.#jobs);
    this.#expectedEnd = Date.now() + msEach * (this.#total - this.finished);
    if (this.#timer) {
      if (!result.passed) rewriteLine(this.#describe(result), "\n");
      this.#draw();
    } else {
      printNotice(`[${this.finished}/${this.#total}] ${this.#describe(result)}`);
    }
  };

  readonly warn = (message: string): void => {
    if (this.#timer) rewriteLine("");
    printNotice(`warning: ${toPrintableText(message)}`);
  };

  stop(): void {
    if (this.#timer) rewriteLine("");
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  #tally({ passed }: TrialResult): void {
    this.finished++;
    if (passed !== null) this.#scored++;
    if (passed) this.#passed++;
  }

  #describe({ status, test, trial, durationMs, failures, errors }: TrialResult): string {
    const reason = status === "error" ? errors.at(-1) : failures[0];
    const name = this.#showTrials ? `${test}, trial ${trial}` : test;
    return toPrintableText(
      `${status.padEnd(7)} ${name} (${formatDuration(durationMs)})${reason ? `: ${reason}` : ""}`,
      300,
    );
  }

  #draw(): void {
    const parts = [
      `${formatBar(this.finished / this.#total)} ${this.finished}/${this.#total}`,
      this.#scored > 0 && `${formatPercent(this.#passed / this.#scored)} pass`,
      this.finished > this.#scored && formatCount(this.finished - this.#scored, "error"),
      this.#expectedEnd && `${formatDuration(Math.max(1000, this.#expectedEnd - Date.now()))} left`,
    ];
    rewriteLine(parts.filter(Boolean).join("  "));
  }
}
