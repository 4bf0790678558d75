// Decides which family, difficulty and workspace each task has, before any is created.
import { InputError } from "../../protocol/input-error.ts";
import type { Difficulty, Family } from "./family.ts";
import { Random } from "./random.ts";

export type Split = "train" | "test";

export interface PlanOptions {
  /** The prefix of the suites' and templates' names. */
  name: string;
  seed: number;
  count: number;
  /** The share of `count` that is in the test split, from 0 to 1. */
  testShare: number;
  tasksPerWorkspace: number;
  families: Family[];
  /** Those of `families` that only the test split has. */
  heldOut: Family[];
  difficulties: Difficulty[];
}

export interface TaskPlan {
  /** Unique among both splits. */
  id: string;
  family: Family;
  difficulty: Difficulty;
  isHeldOut: boolean;
  random: Random;
}

export interface WorkspacePlan {
  /** The name of its template in each service. */
  name: string;
  split: Split;
  random: Random;
  tasks: TaskPlan[];
}

export function countTasks({ count, testShare }: PlanOptions): Record<Split, number> {
  const test = Math.round(count * testShare);
  return { train: count - test, test };
}

/** @throws InputError if a split would have no family, or a held-out family no task. */
export function validatePlan(options: PlanOptions): void {
  const { families, heldOut } = options;
  const { train, test } = countTasks(options);
  if (train > 0 && families.length === heldOut.length)
    throw new InputError("--hold-out leaves no family for the train split");
  if (test < heldOut.length) {
    throw new InputError(
      `--hold-out selects ${heldOut.length} of the families, but the test split has ${test} of the tasks; raise --count or --test-share`,
    );
  }
}

/** Yields the train split's workspaces, then the test split's. A larger `count` only appends tasks to each split. */
export function* planWorkspaces(options: PlanOptions): Generator<WorkspacePlan> {
  const { name, seed, tasksPerWorkspace } = options;
  for (const [split, count] of Object.entries(countTasks(options)) as [Split, number][]) {
    const tasks = planTasks(options, split);
    for (let index = 0; index * tasksPerWorkspace < count; index++) {
      const length = Math.min(tasksPerWorkspace, count - index * tasksPerWorkspace);
      yield {
        name: `${name}-${split}-${index + 1}`,
        split,
        random: new Random(seed, split, "workspace", index),
        tasks: Array.from({ length }, () => tasks.next().value),
      };
    }
  }
}

/** Yields rounds of one task from each family. Each family's difficulty advances by one with each round. */
function* planTasks({ seed, families, heldOut, difficulties }: PlanOptions, split: Split): Generator<TaskPlan, never> {
  const shared = families.filter((family) => !heldOut.includes(family));
  for (let round = 0; ; round++) {
    // The held-out families come first, so that a short test split has each of them.
    const order = [...(split === "test" ? heldOut : []), ...new Random(seed, split, "round", round).shuffle(shared)];
    for (const family of order) {
      const offset = new Random(seed, split, family.name).int(0, difficulties.length - 1);
      yield {
        id: `${family.name}-${split}-${round + 1}`,
        family,
        difficulty: difficulties[(round + offset) % difficulties.length] as Difficulty,
        isHeldOut: heldOut.includes(family),
        random: new Random(seed, split, family.name, round),
      };
    }
  }
}
