// Mutations of customers, their statuses and tiers, and their requests, which the API calls needs.
import type { LinearContext } from "../context.ts";
import { buildPageUrl } from "../derived-text.ts";
import { createArgumentError, createInputError, createNotFoundError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import {
  Attachment,
  Customer,
  CustomerNeed,
  CustomerStatus,
  CustomerTier,
  type Entity,
  type Input,
  type RowOf,
  User,
} from "../model/index.ts";
import { findRow, findRowWhere, requireRow } from "../sql/find.ts";
import { type customerNeeds, customerStatuses, customers } from "../tables/index.ts";
import { upsertAttachment } from "./attachments.ts";
import { type Patch, requireOneOf, requireOneTarget, requireRange, requireText, toPatch, toValues } from "./inputs.ts";
import {
  archiveRow,
  createRowMutation,
  deleteRow,
  generateSlugId,
  getNextPosition,
  insertRow,
  type Mutation,
  unarchiveRow,
  updateRow,
} from "./rows.ts";

type CustomerPatch = Patch<typeof customers>;
/** A status or a tier. */
type Category = Entity<typeof customerStatuses>;

// The cast is safe: the two tables have the same columns.
const Tier = CustomerTier as unknown as Category;

const RULES = {
  mainSourceId: requireText(LIMITS.nameLength),
  slackChannelId: requireText(LIMITS.nameLength),
  revenue: requireRange(0, Number.POSITIVE_INFINITY),
};
const NEED_RULES = { priority: requireOneOf(0, 1) };

/** Finds a customer, other than `excludedId`, whose list `column` has one of `items`. */
function findByListItem(
  context: LinearContext,
  column: "domains" | "externalIds",
  items: unknown[],
  excludedId = "",
): RowOf<typeof customers> | undefined {
  return findRowWhere(
    context,
    Customer,
    (t, sql) =>
      `${t}.id <> ${sql.bind(excludedId)} AND EXISTS (SELECT 1 FROM json_each(${t}.${column}) WHERE value IN ${sql.bindList(items)})`,
  );
}

/** Validates `patch` against `customer`, and returns it with the derived columns. */
function completePatch(context: LinearContext, customer: CustomerPatch, patch: CustomerPatch): CustomerPatch {
  const { mainSourceId, externalIds = [], slugId = "" } = { ...customer, ...patch };
  for (const column of ["domains", "externalIds"] as const) {
    const other = patch[column] && findByListItem(context, column, patch[column], customer.id);
    if (other)
      throw createInputError(
        `Duplicate customer ${column}`,
        `The customer "${other.name}" has one of these ${column}.`,
      );
  }
  if (mainSourceId && !externalIds.includes(mainSourceId))
    throw createArgumentError("mainSourceId", "must be one of externalIds");
  if (patch.ownerId && requireRow(context, User, patch.ownerId).app)
    throw createInputError("Invalid customer owner", "An application cannot own a customer.");
  return { ...patch, url: patch.name && buildPageUrl(context.organization.urlKey, "customer", patch.name, slugId) };
}

/** Returns the first status by position. Inserts one if the workspace has none. */
function getInitialStatusId(context: LinearContext): string {
  const [first] = context.store.select(customerStatuses, "WHERE archivedAt IS NULL ORDER BY position, id LIMIT 1");
  return first?.id ?? createCategory(context, CustomerStatus, { name: "Active" });
}

function createCustomer(context: LinearContext, input: Input): string {
  const values = { ...toValues(context, Customer, input, RULES), slugId: generateSlugId(context) };
  if (!values.name) throw createArgumentError("name", "should not be empty");
  values.statusId ??= getInitialStatusId(context);
  return insertRow(context, Customer, completePatch(context, {}, values)).id;
}

const updateCustomer = (context: LinearContext, customer: RowOf<typeof customers>, input: Input): string =>
  updateRow(context, Customer, customer.id, completePatch(context, customer, toPatch(context, Customer, input, RULES)));

const customerUpsert: Mutation = (context, { input: { id, externalId, tierName, ...input } }) => {
  if (tierName != null) {
    if (input.tierId != null) throw createArgumentError("tierName", "cannot be combined with tierId");
    input.tierId = findCategoryId(context, Tier, [tierName]) ?? createCategory(context, Tier, { name: tierName });
  }
  const externalIds = externalId == null ? [] : [externalId];
  const customer =
    (id == null ? undefined : findRow(context, Customer, String(id))) ??
    findByListItem(context, "externalIds", externalIds) ??
    (input.slackChannelId
      ? context.store.get(customers, { slackChannelId: String(input.slackChannelId) })
      : undefined) ??
    findByListItem(context, "domains", (input.domains ?? []) as string[]);
  return customer ? updateCustomer(context, customer, input) : createCustomer(context, { ...input, id, externalIds });
};

function findCategoryId(
  context: LinearContext,
  entity: Category,
  names: unknown[],
  excludedId = "",
): string | undefined {
  return findRowWhere(
    context,
    entity,
    (t, sql) =>
      `${t}.id <> ${sql.bind(excludedId)} AND (${t}.name IN ${sql.bindList(names)} OR ${t}.displayName IN ${sql.bindList(names)})`,
  )?.id;
}

function checkCategoryName(
  context: LinearContext,
  entity: Category,
  { id, name, displayName }: Patch<typeof customerStatuses>,
): void {
  if (findCategoryId(context, entity, [name, displayName], id))
    throw createInputError(`Duplicate ${entity.type} name`, `The name "${name ?? displayName}" is already in use.`);
}

function createCategory(context: LinearContext, entity: Category, input: Input): string {
  const { name = input.displayName, displayName = name } = toValues(context, entity, input) as Input;
  if (!name) throw createArgumentError("name", "or displayName must be given");
  const values = toValues(context, entity, { ...input, name, displayName });
  checkCategoryName(context, entity, values);
  values.position ??= getNextPosition(context, entity, "position");
  return insertRow(context, entity, values).id;
}

function createCategoryMutations(
  prefix: string,
  entity: Category,
  column: "statusId" | "tierId",
): Record<string, Mutation> {
  return {
    [`${prefix}Create`]: (context, { input }) => createCategory(context, entity, input),
    [`${prefix}Update`]: (context, args) => {
      const { id } = requireRow(context, entity, args.id);
      const patch = toPatch(context, entity, args.input);
      checkCategoryName(context, entity, { ...patch, id });
      return updateRow(context, entity, id, patch);
    },
    [`${prefix}Delete`]: createRowMutation(entity, (context, _, id) => {
      if (context.store.get(customers, { [column]: id }))
        throw createInputError(`${entity.type} is in use`, "Move the customers that have it first.");
      if (column === "statusId" && context.store.count(entity.table) === 1)
        throw createInputError("Last customer status", "The workspace must keep at least one customer status.");
      return deleteRow(context, entity, id);
    }),
  };
}

/** Returns a need's `input` with `customerExternalId` replaced by the `customerId` that it identifies. */
function resolveCustomer(context: LinearContext, { customerExternalId, ...input }: Input): Input {
  if (customerExternalId == null) return input;
  if (input.customerId != null) throw createArgumentError("customerId", "cannot be combined with customerExternalId");
  const customer = findByListItem(context, "externalIds", [customerExternalId]);
  if (!customer) throw createNotFoundError("Customer");
  return { ...input, customerId: customer.id };
}

const customerNeedCreate: Mutation = (context, { input: { attachmentUrl: url, ...input } }) => {
  const values = toValues(context, CustomerNeed, resolveCustomer(context, input), NEED_RULES);
  requireOneTarget(values, ["issueId", "projectId"]);
  if (url != null) {
    if (values.attachmentId || !values.issueId)
      throw createArgumentError("attachmentUrl", "requires issueId and no attachmentId");
    values.attachmentId = upsertAttachment(context, { issueId: values.issueId, url });
  }
  return insertRow(context, CustomerNeed, values).id;
};

const customerNeedUpdate: Mutation = (context, args) => {
  const { id } = requireRow(context, CustomerNeed, args.id);
  if ((args.input.id ?? id) !== id) throw createArgumentError("id", "cannot be changed");
  const patch = toPatch(context, CustomerNeed, resolveCustomer(context, { ...args.input, id }), NEED_RULES);
  const isMoved = patch.issueId || patch.projectId;
  if (isMoved) requireOneTarget(patch, ["issueId", "projectId"]);
  const cleared: Patch<typeof customerNeeds> = isMoved ? { issueId: null, projectId: null } : {};
  return { need: [updateRow(context, CustomerNeed, id, { ...cleared, ...patch })], updatedRelatedNeeds: [] };
};

const customerNeedDelete: Mutation = (context, args) => {
  const { id, attachmentId } = requireRow(context, CustomerNeed, args.id);
  if (attachmentId && !args.keepAttachment) deleteRow(context, Attachment, attachmentId);
  return deleteRow(context, CustomerNeed, id);
};

export const customerMutations: Record<string, Mutation> = {
  customerCreate: (context, { input }) => createCustomer(context, input),
  customerUpdate: (context, { id, input }) => updateCustomer(context, requireRow(context, Customer, id), input),
  customerUpsert,
  customerDelete: createRowMutation(Customer, deleteRow),
  ...createCategoryMutations("customerStatus", CustomerStatus, "statusId"),
  ...createCategoryMutations("customerTier", Tier, "tierId"),
  customerNeedCreate,
  customerNeedUpdate,
  customerNeedArchive: createRowMutation(CustomerNeed, archiveRow),
  customerNeedUnarchive: createRowMutation(CustomerNeed, unarchiveRow),
  customerNeedDelete,
};
