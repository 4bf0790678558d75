import { useContext, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Diff, TableShape } from "../../protocol/diff.ts";
import type { LoggedRequest } from "../../protocol/environments.ts";
import type { ActorChange } from "../../protocol/runs.ts";
import type { ServiceName } from "../../protocol/services.ts";
import type { Verdict } from "../../protocol/verdict.ts";
import { LocationContext, withQuery } from "../router.ts";
import { type NameLoader, type NameSource, useNameLoader } from "../tables/name-loader.ts";
import { type Change, Schema, type Writers } from "./changes.ts";

/** The diff and requests of a run or an environment, as the API returns them. */
export interface ActivityData {
  shapes: TableShape[];
  services: ServiceName[];
  diff: Diff;
  requests: LoggedRequest[];
  /** A stored result has these. Until then, only the requests name other actors. */
  actorChanges?: ActorChange[];
  nameSource: NameSource;
}

/** The parts of a verdict that a stored result and a preview share. */
export type Grading = Pick<Verdict, "failures" | "assertions" | "attempts" | "transientEffects"> & {
  rewardBreakdown: Verdict["rewardBreakdown"] | null;
};

/** `ActivityData`, with the rows and the requests linked to each other. */
export interface ActivityModel extends Writers {
  schema: Schema;
  changes: Map<string, Change>;
  requests: LoggedRequest[];
  /** The ids of the side effects. */
  unexpected: Set<string>;
  /** For the id of each row that an actor other than the agent wrote, all who wrote it. */
  actors: Map<string, string[]>;
  /** Finds the names of rows that are not in the diff. */
  names: NameLoader;
}

export function useActivityModel(
  { shapes, services, diff, requests, actorChanges, nameSource }: ActivityData,
  sideEffects?: Diff | null,
): ActivityModel {
  const schema = useMemo(() => new Schema(shapes, services), [shapes, services.join()]);
  const changes = useMemo(() => new Map(schema.changesIn(diff).map((change) => [change.id, change])), [schema, diff]);
  const writers = useMemo(() => schema.writersIn(requests), [schema, requests]);
  const unexpected = useMemo(
    () => new Set(sideEffects ? schema.changesIn(sideEffects).map(({ id }) => id) : []),
    [schema, sideEffects],
  );
  const actors = useMemo(
    () =>
      actorChanges
        ? new Map(actorChanges.map(({ key, actors, ...origin }) => [schema.getEntryId({ ...origin, ...key }), actors]))
        : getRequestActors(requests, writers),
    [schema, actorChanges, writers],
  );
  return { schema, changes, requests, ...writers, unexpected, actors, names: useNameLoader(nameSource) };
}

function getRequestActors(requests: LoggedRequest[], { writers }: Writers): ActivityModel["actors"] {
  const actorsBySequence = new Map(requests.map(({ sequence, actor }) => [sequence, actor]));
  const actors: ActivityModel["actors"] = new Map();
  for (const [id, sequences] of writers) {
    const names = new Set(sequences.map((sequence) => actorsBySequence.get(sequence) ?? "agent"));
    if (names.size > 1 || !names.has("agent")) actors.set(id, [...names]);
  }
  return actors;
}

// The URL selects a row or a request, so that the link can be shared and Back returns from it.
export const linkToRow = (id: string): string => withQuery({ row: id, request: null });
export const linkToRequest = (sequence: number): string => withQuery({ request: sequence, row: null });

/** A filter over rows or requests. A navigation that selects an item clears the filter, which could hide it. */
export function useFilter(kind: "row" | "request", none: string): [string, (filter: string) => void] {
  const address = useContext(LocationContext);
  const pointing = useRef<URL | undefined>(undefined);
  if (address.searchParams.has(kind)) pointing.current = address;
  const [selected, select] = useState({ filter: none, since: pointing.current });
  return [
    selected.since === pointing.current ? selected.filter : none,
    (filter) => select({ filter, since: pointing.current }),
  ];
}

/** A ref that scrolls its element into view and focuses it, on each navigation that selects it. */
export function useTarget<Element extends HTMLElement>(isTarget: boolean): { current: Element | null } {
  const address = useContext(LocationContext);
  const element = useRef<Element>(null);
  useLayoutEffect(() => {
    if (!isTarget || visited === address) return;
    visited = address;
    element.current?.scrollIntoView({ block: "center" });
    element.current?.focus({ preventScroll: true });
  }, [isTarget, address]);
  return element;
}

/** Prevents a target from taking the focus again when a filter hides it and then shows it. */
let visited: URL | undefined;
