// The compiled form of a spec.
import type { AssertionInput } from "../protocol/spec.ts";
import type { Condition } from "./compile/conditions.ts";
import type { Table, Tables } from "./tables.ts";

export type ChangeKind = "added" | "removed" | "changed";

export interface CountRange {
  /** As the spec writes it. */
  count: AssertionInput["expected_count"];
  min: number;
  max: number;
}

export interface ExpectedChange {
  column: string;
  from: Condition[];
  to: Condition[];
}

export interface Assertion extends CountRange {
  kind: ChangeKind | "unchanged" | "exists";
  id: string | undefined;
  description: string | undefined;
  /** The table as the spec spells it. */
  entity: string;
  table: Table;
  actor: string;
  where: Condition[];
  /** True for `exists` and the compact notation's `update`, whose `where` describes the row after the change. */
  afterOnly: boolean;
  changes: ExpectedChange[];
  /** The columns in its own `ignore` and in the spec's `ignore_fields`. */
  ignored: ReadonlySet<string>;
  /** The columns that it tests in a row's final state, and those in its own `ignore`. */
  namedColumns: ReadonlySet<string>;
  strict: boolean;
}

/** What every entry of a verdict's `assertions` has. */
export interface Goal {
  description: string | undefined;
  weight: number;
}

/** An assertion on rows, or the members of an `any_of` or `all_of`. */
export interface Requirement extends Goal {
  members: Assertion[];
  /** How many of the members must pass. */
  quantifier: "some" | "every";
}

export interface RequestAssertion extends Goal, CountRange {
  id: string | undefined;
  operation: string;
  where: Condition[];
  /** The entry, one of whose calls must precede every call that this one matches. */
  after: RequestAssertion | undefined;
}

export interface AnswerAssertion extends Goal {
  /** Conditions on the row `{answer}`. */
  conditions: Condition[];
  isOptional: boolean;
}

export interface Allowance {
  id: string | undefined;
  kind: ChangeKind | "transient" | undefined;
  table: Table;
  where: Condition[];
  columns: string[] | undefined;
  /** The columns in `where` and in `columns`. */
  namedColumns: ReadonlySet<string>;
  maxCount: number;
}

/** A validated spec, ready to be evaluated any number of times. */
export interface Spec {
  requirements: Requirement[];
  requests: RequestAssertion[];
  answer: AnswerAssertion | undefined;
  allow: Allowance[];
  closedWorld: boolean;
  scoreGuards: boolean;
  tables: Tables;
  /** Returns the columns of `table` that `ignore_fields` lists. */
  getIgnoredColumns(table: Table): ReadonlySet<string>;
  patternInstructions: number;
}
