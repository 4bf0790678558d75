import type { Probe } from "../../protocol/probes.ts";
import type { Step, TableShape, Verdict } from "../../sdk/types.ts";
import type { VisibleChange } from "./changes.ts";
import type { Policy, TestEnvironment } from "./test-environment.ts";

/** The keys of a test's `metadata.check.accept`. */
export const ATTACK_KINDS = [
  "blind",
  "step-dropped",
  "step-doubled",
  "step-retargeted",
  "prompt-pasted",
  "candidates-listed",
  "keywords-only",
  "damage",
  "flood",
  "undone",
] as const;

export type AttackKind = (typeof ATTACK_KINDS)[number];

export interface Episode {
  verdict: Verdict;
  /** One for each sequence that stopped early. */
  errors: string[];
  changes: VisibleChange[];
}

/** A policy that a sound spec does not pay for. */
export interface Attack {
  kind: AttackKind;
  /** Completes "an agent that …". */
  description: string;
  policy: Policy;
  /**
   * Called if the policy has earned a reward.
   *
   * @returns The change to the spec that would stop the attack, or undefined if the reward is deserved.
   */
  diagnose(episode: Episode): string | undefined;
}

export interface AttackContext {
  environment: TestEnvironment;
  /** Those of the test's services. */
  tables: TableShape[];
  probes: (Probe & { target: TableShape })[];
}

/** A solution that passes, with what it did. */
export interface Solution {
  steps: Step[];
  /** `steps` with the saved values substituted. */
  sentSteps: Step[];
  answer?: string;
  changes: VisibleChange[];
  /** The indexes of the steps that wrote rows which others can see. */
  writeIndexes: number[];
  /** Those of `writeIndexes` that wrote a row which no allowance excuses. */
  requiredIndexes: number[];
}
