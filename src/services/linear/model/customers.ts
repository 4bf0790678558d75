import { getQuotedTableName } from "../../../service-kit/store.ts";
import { attachments, customerNeeds, customerStatuses, customers, customerTiers, users } from "../tables/index.ts";
import { defineEntity, hasMany } from "./entity.ts";
import { buildSlugLookups, selectBodyData, selectReferencedColumn } from "./expressions.ts";

export const Customer = defineEntity("Customer", customers, {
  computed: {
    approximateNeedCount: (t) =>
      `(SELECT count(*) FROM ${getQuotedTableName(customerNeeds)} WHERE customerId = ${t}.id AND archivedAt IS NULL)`,
  },
  links: { needs: hasMany("CustomerNeed", "customerId") },
  sorts: {
    owner: (t) => [selectReferencedColumn(users, "lower(name)", `${t}.ownerId`)],
    status: (t) => [selectReferencedColumn(customerStatuses, "position", `${t}.statusId`)],
    tier: (t) => [selectReferencedColumn(customerTiers, "position", `${t}.tierId`)],
  },
  lookups: buildSlugLookups,
});

export const CustomerNeed = defineEntity("CustomerNeed", customerNeeds, {
  computed: {
    bodyData: selectBodyData,
    content: (t) => `${t}.body`,
    url: (t) => selectReferencedColumn(attachments, "url", `${t}.attachmentId`),
  },
});

export const CustomerStatus = defineEntity("CustomerStatus", customerStatuses);

export const CustomerTier = defineEntity("CustomerTier", customerTiers);
