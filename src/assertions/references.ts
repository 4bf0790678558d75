import type { Row } from "../protocol/diff.ts";
import { toCanonicalJson } from "../protocol/rows.ts";
import { StepMeter } from "./limits.ts";
import { readPath } from "./values.ts";

/** A column of the rows that an assertion matched. */
export interface Reference {
  id: string;
  path: string[];
}

/** The rows that one evaluation has matched so far, for references, and its step count. */
export class EvaluationState {
  readonly meter = new StepMeter();
  #matched = new Map<string, Row[]>();
  readonly #indexes = new Map<string, Map<object, unknown>>();

  record(id: string, matched: { row: Row }[]): void {
    const rows = matched.map(({ row }) => row);
    this.#matched.set(id, rows);
    this.#indexes.delete(id);
  }

  /** Returns the recorded rows, for `restore`. */
  snapshot(): Map<string, Row[]> {
    return new Map(this.#matched);
  }

  restore(snapshot: Map<string, Row[]>): void {
    this.#matched = snapshot;
    this.#indexes.clear();
  }

  getRows(id: string): Row[] {
    return this.#matched.get(id) ?? [];
  }

  /** Builds an index of an assertion's rows once, so that each test against them is a look-up. */
  getIndex<Index>(owner: object, id: string, build: (rows: Row[]) => Index): Index {
    const indexes = this.#indexes.getOrInsertComputed(id, () => new Map());
    return indexes.getOrInsertComputed(owner, () => build(this.getRows(id))) as Index;
  }

  getKey(value: unknown): string {
    const key = toCanonicalJson(value);
    this.meter.spend(KEY_STEPS + key.length / 4);
    return key;
  }
}

const KEY_STEPS = 10;

/** Tests whether values equal the referenced columns of one and the same row. Null equals nothing. */
export function buildReferenceCheck(references: Reference[]): (values: unknown[], state: EvaluationState) => boolean {
  const id = references[0]?.id ?? "";
  return (values, state) => {
    const keys = state.getIndex(
      references,
      id,
      (rows) => new Set(rows.map((row) => state.getKey(references.map(({ path }) => readPath(row, path))))),
    );
    return !values.includes(null) && keys.has(state.getKey(values));
  };
}

const WORD = /[\p{L}\p{N}]+/gu;

/** Whether the text has a referenced value, and not just as part of a longer word: ENG-12 does not mention ENG-1. */
export function mentionsReference(text: string, reference: Reference, state: EvaluationState): boolean {
  const mentions = state.getIndex(reference, reference.id, (rows) => {
    state.meter.spend(rows.length * KEY_STEPS);
    const values = rows.map((row) => readPath(row, reference.path));
    return new Mentions(values.filter((value) => typeof value === "string" || typeof value === "number").map(String));
  });
  state.meter.spend((text.length * (1 + mentions.lengthCount)) / 4);
  return mentions.findIn(text).length > 0;
}

/** Finds any of many strings in a text, in time that does not grow with their number. */
export class Mentions {
  readonly #values: Set<string>;
  readonly #lengths: number[];

  constructor(values: string[]) {
    this.#values = new Set(values.filter((value) => value !== ""));
    this.#lengths = [...new Set(Array.from(this.#values, (value) => value.length))].sort((a, b) => b - a);
  }

  get lengthCount(): number {
    return this.#lengths.length;
  }

  findIn(text: string): string[] {
    return [...new Set(this.#search(text, false))];
  }

  /** Like `findIn`, but skips a value that occurs only inside a longer one, as "Sam" does in "Sam Lin". */
  findLongestIn(text: string): string[] {
    return [...this.#search(text, true)];
  }

  *#search(text: string, skipsNested: boolean): Generator<string> {
    const insideWord = new Uint8Array(text.length + 1);
    for (const { 0: word, index } of text.matchAll(WORD)) insideWord.fill(1, index + 1, index + word.length);
    for (let start = 0; start < text.length; start++) {
      if (insideWord[start]) continue;
      for (const length of this.#lengths) {
        if (insideWord[start + length] !== 0) continue;
        const candidate = text.slice(start, start + length);
        if (!this.#values.has(candidate)) continue;
        yield candidate;
        if (!skipsNested) continue;
        start += length - 1;
        break;
      }
    }
  }
}
