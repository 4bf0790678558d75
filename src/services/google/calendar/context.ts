import { createOperationFactory, type Operation } from "../../../service-kit/operation.ts";
import type { ServiceContext } from "../../../service-kit/service.ts";
import { toTimestamp } from "../../../service-kit/time.ts";
import type { GoogleContext, GoogleResult } from "../common/api.ts";
import type { Resource } from "./resources.ts";
import type { User } from "./tables.ts";

/** The first argument of every Calendar handler. */
export type CalendarContext = GoogleContext<User>;

export type CalendarOperation = Operation<CalendarContext, GoogleResult>;

export const defineOperation = createOperationFactory<CalendarContext, Resource | undefined>();

type MetadataContext = Pick<ServiceContext, "ids" | "now">;

/** Returns the columns that every update of a row sets. */
export function buildUpdateMetadata({ ids, now }: MetadataContext): { etag: string; updated_at: string } {
  return { etag: `"${ids.digits(16)}"`, updated_at: toTimestamp(now) };
}

export function buildCreationMetadata(context: MetadataContext): {
  etag: string;
  updated_at: string;
  created_at: string;
} {
  return { ...buildUpdateMetadata(context), created_at: toTimestamp(context.now) };
}
