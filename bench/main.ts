// `npm run bench [-- SECTION...]`. Each table compares measurements of this one run.
import { cpus, totalmem } from "node:os";
import { Command } from "commander";
import { importAll } from "../test/support/scenario.ts";
import { hasPublicBenchmark, type ServerProcess } from "../test/support/server-process.ts";
import type { Measurement, Workload } from "../test/support/workload.ts";
import { measureAgent } from "./agent.ts";
import { measureExecutors } from "./executors.ts";
import { measureHostedCost, measureStartup } from "./footprint.ts";
import { measureGenerate } from "./generate.ts";
import { measureLifecycles, measurePeer } from "./lifecycle-benchmark.ts";
import { measureOperations } from "./operations.ts";
import { measureRunner } from "./runner.ts";
import { measureLifecycleCpu, measureLiveEnvironments } from "./scale.ts";
import { measureSdk } from "./sdk.ts";
import { withNewServer } from "./servers.ts";
import { measureTemplateSize } from "./template-size.ts";
import { printTable } from "./timing.ts";
import { measureTraining } from "./training.ts";

const allWorkloads = await importAll<Workload>("workloads", "workload");

/** Each section gets a new server. */
const sections: Record<string, (server: ServerProcess) => Promise<void>> = {
  live: measureLiveEnvironments,
  cpu: measureLifecycleCpu,
  size: (server) => measureTemplateSize(server, workloads),
  latency: ({ url }) => measureLifecycles(url),
  peer: ({ url }) => measurePeer(url),
  clients: ({ url }) => measureClients(url),
  operations: ({ url }) => measureOperations(url, workloads, options.all),
  training: measureTraining,
  generate: measureGenerate,
  startup: measureStartup,
  cost: measureHostedCost,
};

/** The sections that measure server CPU time. */
const SCALE_SECTIONS = ["live", "cpu", "size"];

async function measureClients(url: string): Promise<void> {
  const measurements: Measurement[] = [];
  for (const measure of [measureSdk, measureExecutors, measureAgent, ...(hasPublicBenchmark ? [measureRunner] : [])])
    measurements.push(...(await measure(url)));
  const rows = measurements.map(({ name, ms, baseline }) => ({
    case: name,
    ms,
    baseline: baseline?.name,
    ratio: baseline && ms / baseline.ms,
  }));
  printTable("The SDK, the command, the executors and the harness (median ms)", rows);
}

const program = new Command("bench")
  .argument("[sections...]", `any of ${Object.keys(sections).join(", ")}; scale is ${SCALE_SECTIONS.join(" + ")}`)
  .option("--service <names...>", "the services for the sections size and operations; by default all")
  .option("--all", "print every operation, not only the slowest", false)
  .parse();
const options = program.opts<{ service?: string[]; all: boolean }>();
const workloads = allWorkloads.filter(({ service }) => options.service?.includes(service) ?? true);
const selectedSections = (program.args.length > 0 ? program.args : Object.keys(sections))
  .flatMap((name) => (name === "scale" ? SCALE_SECTIONS : name))
  .map((name) => sections[name] ?? program.error(`Unknown section "${name}"`));

console.log(`${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}`);
if (!hasPublicBenchmark) console.log("../shared is absent: using the built-in templates in place of the public ones.");
for (const section of selectedSections) await withNewServer(section);
