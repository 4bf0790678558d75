import { z } from "zod";
import type { EpisodeResult } from "../../protocol/episodes.ts";
import { describeIssues } from "../../protocol/http-error.ts";
import { nearMiss } from "../../protocol/suites.ts";
import type { AgentDiff } from "../../sdk/client.ts";
import type { ResultOf, Test } from "../../sdk/types.ts";
import { ATTACK_KINDS, type Attack, type AttackContext, type Solution } from "./attack.ts";
import { listVisibleChanges } from "./changes.ts";
import { playStatedPolicies } from "./faults.ts";
import { listBlindAttacks, listProbeMutants } from "./probe-attacks.ts";
import { listStepMutants } from "./step-mutants.ts";
import { TestEnvironment } from "./test-environment.ts";
import { listTextMutants } from "./text-mutants.ts";

export type ServiceDetails = ResultOf<"listServices">["services"];

export interface TestReport {
  /** The test contradicts its own solution or near misses, or needs no work. */
  faults: string[];
  /** An attack passes or is overpaid. Each line ends with the change to the spec that would stop it. */
  warnings: string[];
}

/** A test's `metadata.check`. */
const checkSettings = z
  .strictObject({
    /** Maps a kind of attack to the reason why it is a right answer to this test. */
    accept: z.partialRecord(z.enum(ATTACK_KINDS), z.string().min(1)).default({}),
    /** Further solutions, in the form of near misses. */
    alternatives: z.array(nearMiss).default([]),
  })
  .prefault({});

/** Plays a test's solution and near misses and, if they behave as stated, attacks its spec. */
export async function checkTest(
  client: AgentDiff,
  test: Test,
  allServices: ServiceDetails,
  signal?: AbortSignal,
): Promise<TestReport> {
  const settings = checkSettings.safeParse((test.metadata as { check?: unknown } | null | undefined)?.check);
  if (!settings.success) return { faults: [`metadata.check: ${describeIssues(settings.error)}`], warnings: [] };

  await using environment = await TestEnvironment.create(client, test);
  const services = allServices.filter(({ name }) => test.templates.some(({ service }) => service === name));
  const tables = services.flatMap((service) => service.tables);
  const { faults, solution } = await playStatedPolicies(environment, tables, settings.data.alternatives);
  if (faults.length > 0) return { faults, warnings: [] };

  const probes = services.flatMap(({ probes, tables }) =>
    probes.flatMap((probe) =>
      tables.filter(({ name }) => name === probe.table).map((target) => ({ ...probe, target })),
    ),
  );
  const allAttacks = await Array.fromAsync(listAttacks({ environment, probes, tables }, solution));
  const attacks = allAttacks.filter(({ kind }) => !settings.data.accept[kind]);
  signal?.throwIfAborted();
  const results = await environment.play(attacks.map(({ policy }) => policy));
  // By advice, since one flaw of a spec admits many attacks.
  const warnings = new Map<string, string>();
  for (const [index, { kind, description, diagnose }] of attacks.entries()) {
    const { passed, reward, errors, details } = results[index] as EpisodeResult;
    const advice =
      details && diagnose({ verdict: details.verdict, errors, changes: listVisibleChanges(details.diff, tables) });
    const outcome = passed ? "passes" : `earns ${reward.toFixed(2)}`;
    if (advice) warnings.getOrInsert(kind + advice, `[${kind}] an agent that ${description} ${outcome}: ${advice}`);
  }
  return { faults, warnings: [...warnings.values()] };
}

async function* listAttacks(context: AttackContext, solution: Solution | undefined): AsyncGenerator<Attack> {
  yield* listBlindAttacks(context);
  if (!solution) return;
  yield* listStepMutants(context, solution);
  yield* listTextMutants(context, solution);
  yield* listProbeMutants(context, solution);
}
