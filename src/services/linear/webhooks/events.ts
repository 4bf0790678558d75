import { isDeepStrictEqual } from "node:util";
import type { Row } from "../../../protocol/diff.ts";
import { DEFAULT_SIGNING_SECRET } from "../../../protocol/events.ts";
import { computeHmac, type EventContext, type EventSource, type ServiceEvent } from "../../../service-kit/events.ts";
import { loadRows } from "../../../service-kit/graphql/index.ts";
import { HOUR, MINUTE, SECOND } from "../../../service-kit/time.ts";
import { LinearContext } from "../context.ts";
import { type Entity, getEntity } from "../model/index.ts";
import { teams } from "../tables/index.ts";
import { webhooks } from "./model.ts";
import { serializeEntity } from "./payloads.ts";
import { RESOURCE_TYPES } from "./resource-types.ts";

type WebhookRow = typeof webhooks.$inferSelect;

/** Sees the rows of the teams that a webhook covers, and those of no team. */
class WebhookContext extends LinearContext {
  readonly webhook: WebhookRow;
  readonly #uncoveredTeamIds: string[];

  constructor(context: EventContext, webhook: WebhookRow) {
    super(context);
    this.webhook = webhook;
    const isCovered = ({ id, private: isPrivate }: typeof teams.$inferSelect): boolean =>
      id === webhook.teamId || (webhook.allPublicTeams && !isPrivate);
    this.#uncoveredTeamIds = context.store.all(teams).flatMap((team) => (isCovered(team) ? [] : team.id));
  }

  override get hiddenTeamIds(): string[] {
    return this.#uncoveredTeamIds;
  }
}

interface Snapshot {
  data: Row | undefined;
  subscribers: WebhookRow[];
}

/** Returns a function that reads a row as webhooks see it in the current state of the tables. */
function createSnapshotReader(context: EventContext, rows: WebhookRow[]): (entity: Entity, id: unknown) => Snapshot {
  const linearContext = new LinearContext(context);
  const viewers = rows.map((webhook) => new WebhookContext(context, webhook));
  return (entity, id) => ({
    data: serializeEntity(linearContext, `${entity.type}WebhookPayload`, id),
    subscribers: viewers
      .filter(
        (viewer) =>
          viewer.webhook.resourceTypes.includes(entity.type) && loadRows(viewer, entity, [id], ["id"]).size > 0,
      )
      .map(({ webhook }) => webhook),
  });
}

/** Returns the old values of the scalar fields that changed, or undefined if only `updatedAt` did. */
function getUpdatedFrom(before: Row, after: Row): Row | undefined {
  const isRelatedRow = (value: unknown): boolean => [value].flat().some((item) => Object.hasOwn(Object(item), "id"));
  const names = Object.keys({ ...before, ...after }).filter(
    (name) =>
      !isRelatedRow(before[name]) && !isRelatedRow(after[name]) && !isDeepStrictEqual(before[name], after[name]),
  );
  if (names.every((name) => name === "updatedAt")) return undefined;
  return Object.fromEntries(names.map((name) => [name, before[name] ?? null]));
}

function* listEvents(context: EventContext): Generator<ServiceEvent> {
  const enabled = context.store.select(webhooks, "WHERE enabled AND archivedAt IS NULL ORDER BY createdAt, id");
  const edits = RESOURCE_TYPES.filter((type) => enabled.some(({ resourceTypes }) => resourceTypes.includes(type)))
    .flatMap((type) => getEntity(type) ?? [])
    .flatMap((entity) => context.listEdits(entity.table).map((edit) => ({ entity, ...edit })))
    // A row precedes those that were created with it, such as its first comment.
    .sort((a, b) => String(a.row.createdAt).localeCompare(String(b.row.createdAt)));
  if (edits.length === 0) return;
  const previousSnapshots = context.readPreviousState(() => {
    const readPrevious = createSnapshotReader(context, enabled);
    return edits.map(({ entity, before }) => before && readPrevious(entity, before.id));
  });
  const readSnapshot = createSnapshotReader(context, enabled);
  const linearContext = new LinearContext(context);
  const user = serializeEntity(linearContext, "UserActorWebhookPayload", context.actorId);
  for (const [index, { entity, before, after, row }] of edits.entries()) {
    const [previous, current] = [previousSnapshots[index], readSnapshot(entity, row.id)];
    const isRemoved = !after || (after.trashed && !before?.trashed) || (entity.softDeleted && after.archivedAt);
    const action = isRemoved ? "remove" : before ? "update" : "create";
    const updatedFrom = action === "update" ? getUpdatedFrom(previous?.data ?? {}, current.data ?? {}) : undefined;
    if (action === "update" && !updatedFrom) continue;
    const data = current.data ?? previous?.data;
    for (const { id, url, secret } of (isRemoved ? previous : current)?.subscribers ?? []) {
      const payload = {
        action,
        actor: user && { ...user, type: "user" },
        createdAt: new Date(context.now).toISOString(),
        data,
        updatedFrom,
        url: row.url,
        type: entity.type,
        organizationId: linearContext.organization.id,
        webhookTimestamp: context.now,
        webhookId: id,
      };
      const headers = {
        "content-type": "application/json; charset=utf-8",
        "user-agent": "Linear-Webhook",
        "linear-delivery": context.ids.uuid(),
        "linear-event": entity.type,
      };
      yield { type: `${entity.type}.${action}`, url, headers, payload, secret: secret ?? undefined };
    }
  }
}

export const events: EventSource = {
  listEvents,
  signRequest({ payload }, { secret = DEFAULT_SIGNING_SECRET }) {
    const webhookTimestamp = Date.now();
    const body = JSON.stringify({ ...payload, webhookTimestamp });
    return {
      headers: { "linear-signature": computeHmac(secret, body), "linear-timestamp": String(webhookTimestamp) },
      body,
    };
  },
  getRetryPolicy: () => ({ timeoutMs: 5 * SECOND, delaysMs: [MINUTE, HOUR, 6 * HOUR] }),
};
