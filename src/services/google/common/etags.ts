import type { ServiceRequest } from "../../../service-kit/service.ts";
import { createGoogleError } from "./errors.ts";

export const unquoteEtag = (etag: string): string => etag.replace(/^\s*(W\/)?"?|"?\s?$/g, "");

/** Returns whether `header`, an `If-Match` or `If-None-Match` value, is `*` or lists `etag`. */
export function matchesEtag(header: string | null, etag: string): boolean {
  return header?.split(",").some((tag) => ["*", unquoteEtag(etag)].includes(unquoteEtag(tag.trim()))) ?? false;
}

/** Throws 412 if the request has an `If-Match` header that does not match `etag`. Call it before a write. */
export function checkPrecondition({ request }: { request: ServiceRequest }, etag: string): void {
  const ifMatch = request.headers.get("if-match");
  if (ifMatch === null || matchesEtag(ifMatch, etag)) return;
  const details = { locationType: "header", location: "If-Match" } as const;
  throw createGoogleError(412, "conditionNotMet", "Precondition Failed", details);
}
