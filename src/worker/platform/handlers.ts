import type { z } from "zod";
import type { Bindings } from "../../catalogue/bindings.ts";
import type { Catalogue } from "../../catalogue/catalogue.ts";
import type { Environments, TypedResponse } from "../../environment/client.ts";
import type { Caller } from "../../protocol/keys.ts";
import type { ResponseOf, RouteName, Routes } from "../../protocol/routes.ts";
import type { ServiceRegistry } from "../../service-kit/registry.ts";

/** A request that has passed its route's checks. */
export interface Input<Name extends RouteName> {
  body: Routes[Name] extends { body: infer Body } ? z.output<Body> : undefined;
  query: Routes[Name] extends { query: infer Query } ? z.output<Query> : undefined;
  params: Record<"id" | "name" | "sha256", string>;
  request: Request;
}

export interface Platform extends Caller {
  services: ServiceRegistry;
  bindings: Bindings;
  catalogue: Catalogue;
  environments: Environments;
}

type Output<Name extends RouteName> = ResponseOf<Name> | TypedResponse<ResponseOf<Name>>;

/** Handlers for some of the routes. Each returns its route's response body, or a `Response` that contains it. */
export type Handlers<Names extends RouteName = RouteName> = {
  [Name in Names]: (platform: Platform, input: Input<Name>) => Output<Name> | Promise<Output<Name>>;
};
