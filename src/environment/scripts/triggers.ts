import { LRUCache } from "lru-cache";
import { compileTrigger, type Trigger } from "../../assertions/index.ts";
import type { ActorScript } from "../../protocol/actor-scripts.ts";
import type { Row } from "../../protocol/diff.ts";
import { HttpError, withErrorContext } from "../../protocol/http-error.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { truncateText } from "../../protocol/text.ts";
import { getTableShapes } from "../../service-kit/registry.ts";
import type { Service } from "../../service-kit/service.ts";
import type { Actor } from "../change-log/change-log.ts";
import { readClock } from "../lifecycle/clock.ts";
import type { EnvironmentInstance } from "../lifecycle/instance.ts";
import type { EnvironmentStorage } from "../storage.ts";
import type { PendingScript } from "./state.ts";

/** By service names and assertion. */
const triggers = new LRUCache<string, Trigger>({ max: 200 });

function getTrigger(when: Record<string, unknown>, services: Service[]): Trigger {
  const key = JSON.stringify([services.map(({ name }) => name), when]);
  const trigger = triggers.get(key) ?? compileTrigger(when, getTableShapes(services));
  triggers.set(key, trigger);
  return trigger;
}

/** Validates scripts against an environment's services. Their users are checked when an environment is created. */
export async function checkActorScripts(scripts: ActorScript[], services: Service[]): Promise<void> {
  for (const [index, { service, when, delay, repeat }] of scripts.entries()) {
    if (!services.some(({ name }) => name === service)) {
      throw new HttpError(400, `actors[${index}].service: the environment has no ${service}`);
    }
    if (typeof when !== "string") await withErrorContext(`actors[${index}].when`, () => getTrigger(when, services));
    else if (delay || repeat) throw new HttpError(400, `actors[${index}]: a time in "when" takes no delay or repeat`);
  }
}

/** Queues the scripts that the transaction after `startPosition` triggers, once for each matching row. */
export function triggerScripts(
  storage: EnvironmentStorage,
  instance: EnvironmentInstance,
  actor: Actor,
  startPosition: number,
): void {
  const { scripts = [], scriptState } = instance;
  if (!scriptState) return;
  const diff = storage.changeLog.computeDiff(startPosition);
  const now = readClock(instance.clock);
  const triggered = scripts.map(({ when, delay, repeat = 1, steps }, scriptIndex): PendingScript[] => {
    const remainingCount = repeat - (scriptState.triggerCounts[scriptIndex] ?? 0);
    if (typeof when === "string" || remainingCount === 0) return [];
    const { seconds = delay?.requests === undefined ? 0 : undefined, requests } = delay ?? {};
    return getTrigger(when, storage.services)(diff, actor)
      .slice(0, remainingCount)
      .map((row) => ({
        scriptIndex,
        variables: selectVariables(row, JSON.stringify(steps)),
        dueTime: seconds === undefined ? undefined : now + seconds * 1000,
        remainingRequests: requests,
      }));
  });
  if (triggered.flat().length === 0) return;
  instance.scriptState = {
    triggerCounts: scriptState.triggerCounts.map((count, index) => count + (triggered[index]?.length ?? 0)),
    pending: [...scriptState.pending, ...triggered.flat()],
  };
  storage.state.save();
}

/** Returns as text the columns of `row` that `stepsJson` has a placeholder for. */
function selectVariables(row: Row, stepsJson: string): Record<string, string> {
  const entries = Object.entries(row)
    .filter(([column]) => stepsJson.includes(`{{${column}}}`))
    .map(([column, value]) => {
      const text = typeof value === "string" ? value : value === null ? "" : JSON.stringify(value);
      return [column, truncateText(text, LIMITS.triggerValueCharacters).toWellFormed()];
    });
  return Object.fromEntries(entries);
}
