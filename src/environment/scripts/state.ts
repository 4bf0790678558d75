import type { ActorScript } from "../../protocol/actor-scripts.ts";

/** A script that has been triggered and has not run yet. It is due as soon as either of its delays has elapsed. */
export interface PendingScript {
  scriptIndex: number;
  /** The triggering row's values that the steps use. */
  variables: Record<string, string>;
  dueTime?: number;
  remainingRequests?: number;
}

/** Restore points share it, so it is replaced and never mutated. */
export interface ScriptState {
  /** By script index. */
  readonly triggerCounts: readonly number[];
  /** In trigger order. */
  readonly pending: readonly PendingScript[];
}

export function createScriptState(scripts: ActorScript[]): ScriptState {
  const pending = scripts.flatMap(({ when }, scriptIndex) =>
    typeof when === "string" ? [{ scriptIndex, variables: {}, dueTime: Date.parse(when) }] : [],
  );
  return { triggerCounts: scripts.map(() => 0), pending };
}

/** Returns the due script with the earliest time, and among equals the first that was triggered. */
export function findDueScript({ pending }: ScriptState, now: number): PendingScript | undefined {
  const getTime = ({ dueTime = now }: PendingScript): number => Math.min(dueTime, now);
  return pending
    .filter(({ dueTime = Infinity, remainingRequests }) => dueTime <= now || remainingRequests === 0)
    .toSorted((first, second) => getTime(first) - getTime(second))[0];
}

/** Returns the state after one more request by the agent: `state` itself if no delay counts requests. */
export function countAgentRequest(state: ScriptState): ScriptState {
  if (!state.pending.some(({ remainingRequests }) => remainingRequests)) return state;
  const pending = state.pending.map((item) =>
    item.remainingRequests ? { ...item, remainingRequests: item.remainingRequests - 1 } : item,
  );
  return { ...state, pending };
}
