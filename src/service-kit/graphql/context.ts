import type { ServiceContext } from "../service.ts";
import type { Store } from "../store.ts";
import { toTimestamp } from "../time.ts";
import type { Model } from "./model.ts";

/** The work units that graphql-js needs to resolve and serialize one value. */
const VALUE_COST = 5;
const CHARACTERS_PER_UNIT = 8;

/** The `context` argument of resolvers, created for each request. Extend it to cache per-request state. */
export class GraphQLContext {
  readonly service: ServiceContext;
  readonly model: Model;
  readonly store: Store;
  readonly userId: string;
  readonly now: number;
  /** `now` in the format of timestamp columns. */
  readonly timestamp: string;
  /** The first thrown value that is not a field error. It aborts execution, and the endpoint rethrows it. */
  fatalError?: unknown;

  constructor(service: ServiceContext, model: Model) {
    this.service = service;
    this.model = model;
    this.store = service.store;
    this.userId = service.userId;
    this.now = service.now;
    this.timestamp = toTimestamp(service.now);
  }

  /** Charges the request's work budget for `valueCount` values in the response or in an argument. */
  chargeValues(valueCount: number): void {
    this.service.budget.spend(valueCount * VALUE_COST);
  }

  /** Charges the request's work budget for reading or writing `text`. */
  chargeText(text: string): void {
    this.service.budget.spend(Math.floor(text.length / CHARACTERS_PER_UNIT));
  }
}
