import { z } from "zod";
import { createOperationFactory } from "../../../service-kit/operation.ts";
import type { ServiceContext } from "../../../service-kit/service.ts";
import type { GoogleContext, GoogleResult } from "../common/api.ts";
import { createInvalidError, locateParameter } from "../common/errors.ts";
import type { User } from "./tables.ts";

/** What Drive's logic needs, in its own requests and in calls from Sheets. */
export interface DriveContext extends ServiceContext {
  user: User;
}

export type RequestContext = GoogleContext<User>;

export const defineOperation = createOperationFactory<RequestContext, GoogleResult>();

export const ID_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/** Returns the paging parameters. A `pageSize` above `maxSize` is reduced to it, as Drive does. */
export function createPagingShape(defaultSize: number, maxSize: number) {
  const pageSize = z.int().min(1).default(defaultSize);
  return { pageSize: pageSize.transform((size) => Math.min(size, maxSize)), pageToken: z.string().optional() };
}

export const createPageTokenError = (): Error => createInvalidError("Invalid Value", locateParameter("pageToken"));

/** Accepts only false: the replica has no administrators. */
export const noAdminAccessShape = {
  useDomainAdminAccess: z
    .boolean()
    .refine((value) => !value, "This replica has no administrators")
    .optional(),
};
