import { z } from "zod";
import { ServiceError } from "../../../../service-kit/errors.ts";
import { createInvalidError } from "../../common/errors.ts";
import type { Session } from "../context.ts";
import { annotationRequests } from "./annotations.ts";
import { cellRequests } from "./cells.ts";
import { dimensionRequests } from "./dimensions.ts";
import { rearrangementRequests } from "./rearrangement.ts";
import type { RequestHandler } from "./request.ts";
import { sheetRequests } from "./sheets.ts";

export const REQUEST_HANDLERS: Record<string, RequestHandler> = {
  ...sheetRequests,
  ...dimensionRequests,
  ...cellRequests,
  ...rearrangementRequests,
  ...annotationRequests,
};

export const requestSchema = z
  .strictObject(
    Object.fromEntries(Object.entries(REQUEST_HANDLERS).map(([kind, { schema }]) => [kind, schema.optional()])),
    {
      error: (issue) =>
        issue.code === "unrecognized_keys"
          ? `This replica does not support the request ${issue.keys.join(", ")}`
          : undefined,
    },
  )
  .refine((request) => Object.keys(request).length === 1, "exactly one kind of request must be set");

/** Applies `requests` in order, and returns their replies. An error names the request that caused it. */
export function applyRequests(session: Session, requests: z.output<typeof requestSchema>[]): object[] {
  return requests.map((request, index) => {
    const [kind, input] = Object.entries(request)[0] as [string, never];
    try {
      const reply = REQUEST_HANDLERS[kind]?.apply(session, input);
      return reply ? { [kind]: reply } : {};
    } catch (error) {
      if (!(error instanceof ServiceError)) throw error;
      throw createInvalidError(`Invalid requests[${index}].${kind}: ${error.message}`);
    }
  });
}
