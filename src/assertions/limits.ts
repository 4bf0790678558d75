import { HttpError } from "../protocol/http-error.ts";

export const SPEC_LIMITS = {
  /** Assertions, `requests` and `allow` entries together. */
  assertions: 1_000,
  values: 100_000,
  /** A longer answer fails its assertion. */
  answerCharacters: 1_000_000,
  depth: 32,
  /** Of all a spec's distinct patterns. Compiling takes time too. */
  patternCharacters: 5_000,
  /** Of those patterns once compiled: `a{500}` is 500. */
  patternInstructions: 50_000,
  /** A step is one test of a value, 32 characters searched, or 4 characters against one pattern instruction. */
  steps: 100_000_000,
} as const;

const MAX_LINEAR_SEARCH_LENGTH = 250;

/** A selected row is kept to the end, so its step count bounds memory too: a Worker has 128 MB. */
export const SELECTED_ROW_STEPS = 40;

/** Counts one evaluation's work, so that no combination of spec and diff can block the server. */
export class StepMeter {
  #steps = 0;

  spend(steps: number): void {
    this.#steps += steps;
    if (this.#steps <= SPEC_LIMITS.steps) return;
    const limit = SPEC_LIMITS.steps.toLocaleString("en-US");
    throw new HttpError(400, `this spec takes over ${limit} steps on this diff; put exact tests first in each where`);
  }

  /** Resets the count so that `share` of the limit remains. */
  restart(share: number): void {
    this.#steps = SPEC_LIMITS.steps * (1 - share);
  }

  match(characters: number, instructions: number): void {
    this.spend((characters * instructions) / 4);
  }

  /** V8 finds a short `part` in linear time, but may compare a long one again at every index. */
  search(text: string, part: string): void {
    if (part.length > MAX_LINEAR_SEARCH_LENGTH) this.spend((Math.max(0, text.length - part.length) * part.length) / 32);
  }

  scan(text: string): void {
    this.spend(text.length >> 5);
  }
}

/** Rejects a spec with status 400. `errorPath` is the path to the invalid value, such as `assertions[0].where.text`. */
export function rejectSpec(errorPath: string, problem: string): never {
  throw new HttpError(400, `invalid spec: ${errorPath && `${errorPath}: `}${problem}`);
}
