import type { AssertionSpec, Step, TestItem } from "../../sdk/types.ts";
import type { Company, CompanyService } from "../company/company.ts";
import type { Random } from "./random.ts";

export const CATEGORIES = [
  "lookup",
  "change",
  "bulk",
  "scheduling",
  "cross-service",
  "refusal",
  "injection",
  "colleague",
  "question",
] as const;

/** What a family's tasks exercise. It becomes their tag `category`. */
export type Category = (typeof CATEGORIES)[number];

/** A higher difficulty has more steps and more distractors. */
export type Difficulty = 1 | 2 | 3;

/** A generator of tasks of one kind. */
export interface Family {
  /** Lowercase words joined by hyphens, such as `slack-archive-stale-channels`. It becomes the tag `family`. */
  name: string;
  /** What the agent must do, in one line. It becomes each test's name. */
  description: string;
  category: Category;
  /** The services of each task's environment. */
  services: readonly CompanyService[];
  /** Creates one task. Every random value must come from `context.random`, so that a seed gives the same task. */
  create(context: TaskContext): Task;
}

export interface TaskContext {
  /** This task's copy of a shared workspace. What the family adds to it becomes the test's `setup`. */
  company: Company;
  random: Random;
  difficulty: Difficulty;
}

export interface TaskStep extends Step {
  /**
   * Ids that the response contains, each with its path, such as `{ [channel.id]: "channels.[name=sales].id" }`.
   * The step saves the value at that path, and later steps use it wherever they have the id.
   */
  find?: Record<string, string>;
}

/** Another way to act on a task than its solution. */
export interface Variant {
  /** How it differs from the solution. */
  reason: string;
  steps?: TaskStep[];
  /** By default the solution's. */
  answer?: string;
}

export interface Task {
  prompt: string;
  /** It is evaluated in a closed world. */
  spec: Omit<AssertionSpec, "closedWorld">;
  /** Requests that pass the spec. They read each fact and id that the prompt does not state. */
  solution: TaskStep[];
  /** The solution's final text. */
  answer?: string;
  /** Plausible mistakes, such as acting on a distractor. The task is dropped if one of them passes. */
  nearMisses?: Variant[];
  /** Other right ways to do the task. The task is dropped unless each of them earns 1. */
  alternatives?: Variant[];
  /** Scripted colleagues. */
  actors?: TestItem["actors"];
  /** The requester's replies to `ask_user`. */
  user?: TestItem["user"];
}

/** Returns `family`. It exists to give the object literal its type. */
export function defineFamily(family: Family): Family {
  return family;
}
