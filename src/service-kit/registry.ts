import type { TableShape } from "../protocol/diff.ts";
import { HttpError } from "../protocol/http-error.ts";
import type { ServiceManifest } from "../protocol/manifest.ts";
import { ASK_USER } from "../protocol/requester.ts";
import type { ServiceName } from "../protocol/services.ts";
import type { Service } from "./service.ts";
import { getPublicTableShapes } from "./tables.ts";
import type { View } from "./views/view.ts";

/** A service as `createWorker` is given it. */
export interface ServiceEntry extends ServiceManifest {
  /** Imports the implementation. Called on the service's first use, so that the Worker's start-up time does not grow. */
  load(): Promise<Service>;
  /** `load` imports the console's view of the service, on its first use. */
  view?: NonNullable<ServiceManifest["view"]> & { load(): Promise<View> };
}

/** The services of one Worker. Each method rejects an unknown name with an `HttpError`. */
export class ServiceRegistry {
  readonly manifests: ServiceManifest[];
  readonly #entries: ServiceEntry[];
  readonly #loaded = new Map<ServiceName, Service>();

  constructor(entries: ServiceEntry[]) {
    this.#entries = entries;
    this.manifests = entries.map(({ load: _, view, ...manifest }) => ({
      ...manifest,
      view: view && { color: view.color, sidebar: view.sidebar },
    }));
  }

  checkName(name: ServiceName): void {
    this.#getEntry(name);
  }

  async load(name: ServiceName): Promise<Service> {
    // The service is cached, not its promise: workerd forbids awaiting a promise of another request.
    const cached = this.#loaded.get(name);
    if (cached) return cached;
    const entry = this.#getEntry(name);
    return this.#loaded.getOrInsert(name, { ...(await entry.load()), loadView: entry.view?.load });
  }

  loadAll(names: readonly ServiceName[]): Promise<Service[]> {
    return Promise.all(names.map((name) => this.load(name)));
  }

  /** Returns the arguments of `compileSpec` that follow the spec. */
  async loadSpecContext(names: readonly ServiceName[]): Promise<SpecContext> {
    return getSpecContext(await this.loadAll([...new Set(names)]));
  }

  async loadTableShapes(names: readonly ServiceName[]): Promise<TableShape[]> {
    return getTableShapes(await this.loadAll([...new Set(names)]));
  }

  #getEntry(name: ServiceName): ServiceEntry {
    const entry = this.#entries.find((candidate) => candidate.name === name);
    if (entry) return entry;
    const names = this.#entries.map((candidate) => candidate.name).join(", ");
    throw new HttpError(400, `validation error: unknown service "${name}"; expected one of ${names}`);
  }
}

/** What a spec is validated against. */
export type SpecContext = [shapes: TableShape[], listOperationNames: () => string[]];

export function getSpecContext(services: Service[]): SpecContext {
  const listOperationNames = (): string[] =>
    [...services.flatMap(({ api }) => api.listOperations()), ASK_USER].map(({ name }) => name);
  return [getTableShapes(services), listOperationNames];
}

const tableShapeCache = new Map<string, TableShape[]>();

/** Returns the services' public tables. The same services give the same array, so callers may cache by it. */
export function getTableShapes(services: Service[]): TableShape[] {
  const names = services.map(({ name }) => name);
  return tableShapeCache.getOrInsertComputed(names.join(), () =>
    services.flatMap(({ tables }) => getPublicTableShapes(tables, names)),
  );
}
