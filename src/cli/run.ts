import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";
import { InputError } from "../protocol/input-error.ts";
import { formatPercent } from "../protocol/text.ts";
import { formatInterval, toPrintableText } from "../runner/reports/format.ts";
import { runBenchmark } from "../runner/run.ts";
import type { Estimate } from "../runner/statistics.ts";
import type { Metrics } from "../runner/summary.ts";
import type { InternalAgent, RunOptions, RunReport } from "../runner/types.ts";
import { AgentDiff } from "../sdk/client.ts";
import { withServer } from "./connect.ts";
import type { ServerOptions } from "./options.ts";
import { formatCount, printNotice, printTable } from "./output.ts";
import { type AgentFlags, createAgent, createUserModel } from "./run-agent.ts";
import { ProgressDisplay } from "./run-progress.ts";
import { type SelectionFlags, toSelection } from "./selection.ts";

type PassedOptions =
  "trials" | "jobs" | "maxTurns" | "retries" | "out" | "limit" | "shard" | "seed" | "clock" | "direct";

interface Flags extends ServerOptions, AgentFlags, SelectionFlags, Pick<RunOptions, PassedOptions> {
  instructions?: string;
  faults?: string;
  name?: string;
  minPassRate?: number;
}

const MAX_NOTICES = 3;
const CLEANUP_TIMEOUT_MS = 15_000;
/** Sums of fractions are not exact, and a rate that equals the minimum must pass. */
const ROUNDING = 1e-9;

export async function run(flags: Flags): Promise<void> {
  const agentOptions = await createAgent(flags);
  const out = flags.out ?? join("results", new Date().toISOString().slice(0, 19).replaceAll(":", "-"));
  const options = {
    ...flags,
    ...agentOptions,
    userModel: await createUserModel(flags),
    agentSettings: { ...agentOptions.agentSettings, userModel: flags.userModel },
    agentName: flags.name ?? agentOptions.agentName,
    ...toSelection(flags),
    timeoutSeconds: flags.timeout,
    instructions: flags.instructions === undefined ? undefined : readTextFile("--instructions", flags.instructions),
    faults: flags.faults === undefined ? undefined : parseFaults(flags.faults),
    out,
  };

  const report = await withServer(flags, async (client) => {
    if (flags.agentCommand) await checkServerRequiresKey(client, flags);
    return runUntilInterrupted({ ...options, client });
  });
  if (!report) return;
  printSummary(report);
  console.log(`\nReport: ${join(out, "report.html")}`);
  checkOutcome(report.summary.overall, flags.minPassRate, out);
}

function readTextFile(flag: string, path: string): string {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw new InputError(`${flag}: cannot read "${path}" (${(error as NodeJS.ErrnoException).code})`);
  }
  if (!isUtf8(bytes) || bytes.includes(0)) throw new InputError(`${flag}: "${path}" is not UTF-8 text`);
  const text = new TextDecoder().decode(bytes).replaceAll("\r\n", "\n").trim();
  if (!text) throw new InputError(`${flag}: "${path}" is empty`);
  return text;
}

/** Accepts one rule or a list of rules, inline or in a file. */
function parseFaults(value: string): RunOptions["faults"] {
  const json = /^\s*[[{]/.test(value) ? value : readTextFile("--faults", value);
  try {
    return [JSON.parse(json)].flat();
  } catch (error) {
    throw new InputError(`--faults is not valid JSON: ${(error as Error).message}`);
  }
}

/** A command is told the server's address, and no executor stands between them. */
async function checkServerRequiresKey(client: AgentDiff, { url }: Flags): Promise<void> {
  const baseUrl = client.getBaseUrl();
  const isOpen = await new AgentDiff({ baseUrl, apiKey: "" }).getCaller().then(
    () => true,
    () => false,
  );
  if (!isOpen) return;
  const risk = `the server at ${baseUrl} needs no key, so the command could read the tests' answers`;
  if (url ?? process.env.AGENT_DIFF_BASE_URL) return printNotice(`warning: ${risk}`);
  throw new InputError(`${risk}. Stop it, so that this run starts a locked one, or accept that with --url ${baseUrl}`);
}

async function runUntilInterrupted(options: RunOptions<InternalAgent>): Promise<RunReport | undefined> {
  const display = new ProgressDisplay(options);
  const controller = new AbortController();
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
  const stop = (signal: NodeJS.Signals) => {
    process.exitCode = 128 + constants.signals[signal];
    controller.abort();
    // A second signal cannot be the way to cut a cleanup short: npx repeats the terminal's Ctrl-C at once.
    setTimeout(() => process.exit(), CLEANUP_TIMEOUT_MS).unref();
  };
  for (const signal of signals) process.on(signal, stop);
  try {
    return await runBenchmark({
      ...options,
      signal: controller.signal,
      onStart: display.start,
      onResult: display.add,
      onWarning: display.warn,
    });
  } catch (error) {
    display.stop();
    if (display.finished > 0 || controller.signal.aborted) {
      printNotice(
        `Stopped with ${formatCount(display.finished, "trial")} saved. To resume, run again with --out ${options.out}`,
      );
    }
    if (!controller.signal.aborted) throw error;
    return undefined;
  } finally {
    display.stop();
    for (const signal of signals) process.off(signal, stop);
  }
}

function printSummary({ summary, results, warnings }: RunReport): void {
  const { k, services, overall, tokens, spoiledAttempts } = summary;
  const formatCell = (estimate: Estimate | null) =>
    estimate ? `${formatPercent(estimate.value).padStart(6)} (${formatInterval(estimate)})` : "-";
  const formatRow = (name: string, metrics: Metrics) => [
    name,
    String(metrics.tasks),
    ...[metrics.passRate, metrics.score, metrics.reward, ...(k > 1 ? [metrics.passK] : [])].map(formatCell),
    String(metrics.timeouts),
    String(metrics.errors),
  ];
  printTable([
    ["Service", "Tasks", "Pass rate", "Score", "Reward", ...(k > 1 ? [`pass^${k}`] : []), "Timeouts", "Errors"],
    ...Object.entries(services).map(([name, metrics]) => formatRow(name, metrics)),
    ...(Object.keys(services).length > 1 ? [formatRow("all", overall)] : []),
  ]);
  console.log("\nIn brackets: 95% intervals, by bootstrap over tasks.");
  if (tokens.input > 0)
    console.log(`Used ${formatCount(tokens.input, "input token")} and ${formatCount(tokens.output, "output token")}.`);
  if (spoiledAttempts > 0)
    console.log(
      `Discarded ${formatCount(spoiledAttempts, "attempt")} for infrastructure errors; the metrics exclude them.`,
    );
  for (const warning of warnings) console.log(`Warning: ${toPrintableText(warning)}`);
  const notices = [...Map.groupBy(results, ({ notice }) => notice ?? "")].filter(([notice]) => notice);
  for (const [notice, group] of notices.sort(([, a], [, b]) => b.length - a.length).slice(0, MAX_NOTICES)) {
    console.log(`In ${formatCount(group.length, "trial")}: ${toPrintableText(notice)}`);
  }
}

function checkOutcome({ errors, passRate }: Metrics, minPassRate: number | undefined, out: string): void {
  if (errors > 0)
    throw new InputError(`${formatCount(errors, "trial")} could not be scored; run again with --out ${out} to retry`);
  if (passRate && minPassRate !== undefined && passRate.value < minPassRate - ROUNDING) {
    throw new InputError(
      `the pass rate of ${formatPercent(passRate.value)} is below the minimum of ${formatPercent(minPassRate)}`,
    );
  }
}
