import { z } from "zod";
import { BAD_REQUEST } from "../common/errors.ts";
import { createInstantSchema, REQUIRED } from "../common/schemas.ts";

/** Calendar reports a malformed time, such as one without an offset, as `badRequest`. */
export const instantSchema = createInstantSchema(BAD_REQUEST);

export const remindersSchema = z.array(
  z.object({ method: z.enum(["email", "popup"], REQUIRED), minutes: z.int().min(0).max(40_320) }),
);

export const pagingParameters = {
  maxResults: z.int32().min(1).optional(),
  pageToken: z.string().optional(),
};

export const syncParameters = {
  ...pagingParameters,
  syncToken: z.string().optional().describe("The `nextSyncToken` of an earlier list; returns only later changes"),
};
