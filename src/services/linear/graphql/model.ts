import type { Input, Model, PageWindow } from "../../../service-kit/graphql/index.ts";
import type { LinearContext } from "../context.ts";
import { createArgumentError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { ANCESTRY, type Entity, getEntity } from "../model/index.ts";
import { compileFilter } from "../sql/filter.ts";
import { getSortKeys } from "../sql/order.ts";
import { isListed, isVisible } from "../sql/visibility.ts";

function getPageWindow({ first, last, before, after }: Input): PageWindow {
  if (first != null && last != null) throw createArgumentError("first", "cannot be combined with last");
  if (after && first == null) throw createArgumentError("after", "cannot be used without first");
  if (before && last == null) throw createArgumentError("before", "cannot be used without last");
  const size = Number(first ?? last ?? LIMITS.defaultPageSize);
  const argumentName = first == null ? "last" : "first";
  if (size < 1) throw createArgumentError(argumentName, "must not be less than 1");
  if (size > LIMITS.pageSize) throw createArgumentError(argumentName, `must not be greater than ${LIMITS.pageSize}`);
  return { size, isBackward: last != null, isUnidirectional: true };
}

export const model: Model<LinearContext, Entity> = {
  getEntity,
  buildVisibilityCondition: isVisible,
  buildListConditions: (sql, entity, t, args) => [
    isListed(entity, t, args),
    ...(args.filter ? [compileFilter(sql, entity, t, args.filter as Input)] : []),
  ],
  getSortKeys,
  getPageWindow,
  createCursorError: (argumentName) =>
    createArgumentError(argumentName, "must be a cursor from this list, in this order"),
  // Linear's own cursors are mostly ids, and clients rely on that.
  acceptsIdCursors: true,
  selectOwnerIds: (teamId, { includeSubTeams }) =>
    includeSubTeams ? `SELECT ${teamId} UNION SELECT teamId FROM ${ANCESTRY} WHERE ancestorId = ${teamId}` : undefined,
  jsonScalarName: "JSONObject",
};
