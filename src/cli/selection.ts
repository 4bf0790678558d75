import type { Selection } from "../runner/types.ts";

/** The options with which `run` and `export` select tests. */
export interface SelectionFlags extends Pick<Selection, "limit" | "shard"> {
  suite?: string[];
  test?: string[];
  tag?: [string, string][];
  split?: string;
}

export function toSelection(flags: SelectionFlags): Selection {
  const { suite = [], test, limit, shard } = flags;
  return { suites: suite, tests: test, tags: groupTags(flags), limit, shard };
}

function groupTags({ tag = [], split }: SelectionFlags): Record<string, string[]> {
  const pairs = split === undefined ? tag : [...tag, ["split", split] as const];
  const groups = Map.groupBy(pairs, ([name]) => name);
  return Object.fromEntries([...groups].map(([name, group]) => [name, group.map(([, value]) => value)]));
}
