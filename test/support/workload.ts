import type { z } from "zod";
import type { ServiceName } from "../../src/protocol/services.ts";
import type { step } from "../../src/protocol/steps.ts";

export type Step = z.input<typeof step>;

/** One timed call. Each sample is played in a fresh state of the template, several times. */
export interface Sample {
  /** The operation's name, then optionally a space and what sets this sample apart. */
  name: string;
  /** Played first and not timed. What these steps save, `step` can use. */
  setup?: Step[];
  step: Step;
}

/** A paged list with more than two items at scale 1. */
export interface PagedList {
  name: string;
  createStep(limit: number, cursor?: string): Step;
  /** `cursor` is empty or absent on the last page. */
  readPage(body: never): { items: unknown[]; cursor?: string | null };
}

/** A token with which a client asks for the changes since an earlier request. */
export interface SyncToken {
  name: string;
  /** Saves the token as `token`. */
  issue: Step;
  /** Two different writes, both of which `use` would report. */
  writes: [Step, Step];
  /** Sends `{{token}}`. */
  use: Step;
}

/** What the benchmark and the conformance suite need to exercise every operation of a service. */
export interface Workload {
  service: ServiceName;
  /** The same for the same scale. Scale 1 is about the size of the public template; 100 is 100 times that. */
  template(scale: number): { defaultUser: string; clock?: string; tables: Record<string, Record<string, unknown>[]> };
  /** At least one for each operation, valid at every scale. */
  samples: Sample[];
  pagedLists?: PagedList[];
  /** Set if no operation of the vendor's API is paged. */
  hasNoPaging?: true;
  syncTokens?: SyncToken[];
}

/** A median, with what it is compared to in the same run, if anything. */
export interface Measurement {
  name: string;
  ms: number;
  baseline?: { name: string; ms: number };
}
