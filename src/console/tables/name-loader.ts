import { useMemo } from "preact/hooks";
import type { ResponseOf } from "../../protocol/routes.ts";
import type { RunSummary } from "../../protocol/runs.ts";
import type { RowReference } from "../../protocol/views.ts";
import { callPlatform, hasStatus } from "../api.ts";

export type NamedRow = ResponseOf<"findNames">["rows"][number];

/** Where names are read. A run's come from its templates once its environment is gone. */
export interface NameSource {
  envId?: string;
  templateId?: string;
  /** Names are read again when it changes. */
  revision?: number;
  run?: Pick<RunSummary, "services" | "templateNames" | "createdAt">;
}

const MAX_BATCH_SIZE = 1000;
const BATCH_DELAY_MS = 10;

/** Finds the names of referenced rows. It caches them, and requests those of one render together. */
export class NameLoader {
  readonly #source: NameSource;
  readonly #cache = new Map<string, Promise<NamedRow>>();
  #batch?: { references: RowReference[]; rows: Promise<NamedRow[]> };

  constructor(source: NameSource) {
    this.#source = source;
  }

  load(reference: RowReference): Promise<NamedRow> {
    const key = JSON.stringify(reference);
    const row = this.#cache.get(key) ?? this.#enqueue(reference);
    this.#cache.set(key, row);
    return row;
  }

  async #enqueue(reference: RowReference): Promise<NamedRow> {
    if (!this.#batch || this.#batch.references.length === MAX_BATCH_SIZE) {
      const references: RowReference[] = [];
      const rows = new Promise((resolve) => setTimeout(resolve, BATCH_DELAY_MS)).then(() => {
        if (this.#batch?.references === references) this.#batch = undefined;
        return this.#fetchRows(references);
      });
      this.#batch = { references, rows };
    }
    const { references, rows } = this.#batch;
    const index = references.push(reference) - 1;
    return (await rows)[index] ?? null;
  }

  async #fetchRows(references: RowReference[]): Promise<NamedRow[]> {
    const { envId, templateId, run } = this.#source;
    try {
      return (await callPlatform("findNames", { body: { envId, templateId, references } })).rows;
    } catch (error) {
      if (!run || !hasStatus(error, 404, 410)) throw error;
      return fetchFromTemplates(run, references);
    }
  }
}

/** Reads each service's names from the newest version of its template that existed when `run` started. */
async function fetchFromTemplates(
  run: NonNullable<NameSource["run"]>,
  references: RowReference[],
): Promise<NamedRow[]> {
  const { templates } = await callPlatform("listTemplates", { query: { versions: "all" } });
  const rowsByService = await Promise.all(
    run.services.map(async (service, index) => {
      const template = templates.find(
        (candidate) =>
          candidate.service === service &&
          candidate.name === run.templateNames[index] &&
          (candidate.builtIn || candidate.createdAt <= run.createdAt),
      );
      return template && (await callPlatform("findNames", { body: { templateId: template.id, references } })).rows;
    }),
  );
  return references.map(({ service }, index) => rowsByService[run.services.indexOf(service)]?.[index] ?? null);
}

export function useNameLoader(source: NameSource): NameLoader {
  return useMemo(() => new NameLoader(source), [source.envId, source.templateId, source.revision]);
}
