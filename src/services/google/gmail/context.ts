import { z } from "zod";
import type { ServiceError } from "../../../service-kit/errors.ts";
import { createOperationFactory, type Operation } from "../../../service-kit/operation.ts";
import type { ServiceContext } from "../../../service-kit/service.ts";
import type { GoogleContext, GoogleResult } from "../common/api.ts";
import { createGoogleError, createNotFoundError } from "../common/errors.ts";
import { isEmail } from "../common/users.ts";
import type { User } from "./tables.ts";

/** The first argument of every Gmail handler. */
export type GmailContext = GoogleContext<User>;

/** What reading or writing the mailbox of `user` needs. During delivery, `user` is not the acting user. */
export type MailboxContext = ServiceContext & { user: User };

export type GmailOperation = Operation<GmailContext, GoogleResult>;

export const defineOperation = createOperationFactory<GmailContext, GoogleResult>();

export const createArgumentError = (message: string): ServiceError =>
  createGoogleError(400, "invalidArgument", message);

export const createPreconditionError = (message: string): ServiceError =>
  createGoogleError(400, "failedPrecondition", message, { status: "FAILED_PRECONDITION" });

export const createConflictError = (message: string): ServiceError => createGoogleError(409, "alreadyExists", message);

export const createEntityNotFoundError = (): ServiceError => createNotFoundError("Requested entity was not found.");

/** Returns `row`. Throws 404 if it is undefined. */
export function requireRow<Row>(row: Row | undefined): Row {
  if (row === undefined) throw createEntityNotFoundError();
  return row;
}

/** Gmail omits empty lists from its responses. */
export const omitEmpty = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

export const emailSchema = z.string().toLowerCase().refine(isEmail, "expected an e-mail address");

/** Gmail reads 0 as the default, and lowers a value over 500. */
export const pagingShape = {
  maxResults: z
    .int()
    .min(0)
    .optional()
    .transform((count) => Math.min(count || 100, 500))
    .describe("The page size: 100 by default, and at most 500"),
  pageToken: z.string().optional(),
};

export const createPageTokenError = (): ServiceError => createArgumentError("Invalid pageToken");

/** Wraps `operation` so that it rejects a `userId` other than `me` and the acting user's address. */
export function restrictToOwnMailbox(operation: GmailOperation): GmailOperation {
  const { prepare, run } = operation;
  const checkUserId = ({ user }: GmailContext, params: unknown): void => {
    const userId = (params as { userId: string }).userId.toLowerCase();
    if (userId !== "me" && userId !== user.email) {
      throw createGoogleError(403, "forbidden", `Delegation denied for ${user.email}`);
    }
  };
  return {
    ...operation,
    prepare:
      prepare &&
      ((context, input, files) => {
        checkUserId(context, input.params);
        return prepare(context, input, files);
      }),
    run(context, input, prepared) {
      checkUserId(context, input.params);
      return run(context, input, prepared);
    },
  };
}
