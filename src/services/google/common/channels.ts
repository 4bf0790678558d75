// Push notification channels: the `watch` methods, `channels.stop`, and the notifications.
import { hash } from "node:crypto";
import { integer, text } from "drizzle-orm/sqlite-core";
import { z } from "zod";
import type { EventContext, EventSource, ServiceEvent } from "../../../service-kit/events.ts";
import { createOperationFactory, type Operation } from "../../../service-kit/operation.ts";
import {
  booleanColumn,
  createTableFactory,
  describeTable,
  jsonColumn,
  type Table,
  timestamp,
} from "../../../service-kit/tables.ts";
import { fromTimestamp, SECOND, toTimestamp } from "../../../service-kit/time.ts";
import type { GoogleContext, GoogleResult } from "./api.ts";
import { createGoogleError, createInvalidError, createNotFoundError } from "./errors.ts";
import { createRequiredStringSchema } from "./schemas.ts";

const MAX_OPEN_CHANNELS = 100;
const IS_OPEN = "WHERE coalesce(expiration > ?, TRUE)";

export const CHANNEL_FIELDS = "kind,id,resourceId,resourceUri,token,expiration,type,address,params,payload";

export const channelBody = z.object({
  id: createRequiredStringSchema(255).describe("A name of the caller's choice, unique among channels"),
  type: createRequiredStringSchema(50).describe("`web_hook`"),
  address: createRequiredStringSchema(1000).describe("An HTTPS URL"),
  token: z.string().max(256).nullish(),
  expiration: z.int().min(0).nullish().describe("Epoch milliseconds"),
  params: z.record(z.string(), z.string()).nullish().describe("`ttl`: the channel's lifetime in seconds"),
  payload: z.boolean().nullish(),
});

const defineChannelTable = (service: string, name: string) =>
  createTableFactory(service)(name, {
    id: text().primaryKey(),
    resource_id: text().notNull(),
    resource_uri: text().notNull(),
    type: text().notNull(),
    address: text().notNull(),
    expiration: integer(),
    token: text(),
    params: jsonColumn<Record<string, string>>(),
    payload: booleanColumn().notNull().default(false),
    user_id: text(),
    created_at: timestamp().notNull().default("2000-01-01T00:00:00"),
    /** The parameters of `watch` that select changes. */
    filter: jsonColumn<Record<string, unknown>>(),
  });

type ChannelTable = ReturnType<typeof defineChannelTable>;
type ChannelBody = z.output<typeof channelBody>;
type Context = GoogleContext<{ id: string }>;

export type Channel = ChannelTable["$inferSelect"];

export interface WatchedResource {
  /** Its path below the API's version prefix, with aliases such as `primary` resolved. */
  path: string;
  filter?: Record<string, unknown>;
  defaultTtlMs: number;
  maxTtlMs: number;
}

export interface Notification {
  /** `X-Goog-Resource-State`. */
  state: string;
  /** `X-Goog-Changed`. */
  changed?: string;
}

/** One service's channels. */
export class Channels {
  /** Include this in the service's `tables`. */
  readonly table: Table;
  readonly #rows: ChannelTable;
  readonly #apiUrl: string;

  /** @param pathPrefix The API's version prefix, such as `/drive/v3`. */
  constructor(service: string, tableName: string, pathPrefix: string) {
    this.#rows = defineChannelTable(service, tableName);
    this.#apiUrl = `https://www.googleapis.com${pathPrefix}`;
    this.table = describeTable(this.#rows, {
      bookkeeping: ["created_at"],
      internal: ["filter"],
      grants: [{ path: "address" }],
    });
  }

  /** Implements a `watch` method, after the caller has checked the user's access to `resource`. */
  open(context: Context, body: ChannelBody, resource: WatchedResource): object {
    const { store, user, now, request } = context;
    this.#checkChannel(context, body);
    const ttl = body.params?.ttl;
    if (ttl !== undefined && !/^\d+$/.test(ttl))
      throw createInvalidError("Invalid value for params.ttl: not a number of seconds");
    const requestedTime = body.expiration || now + (ttl === undefined ? resource.defaultTtlMs : Number(ttl) * SECOND);
    const channel = store.insert(this.#rows, {
      ...body,
      payload: body.payload ?? false,
      resource_id: hash("sha1", `${user.id} ${resource.path}`, "base64url"),
      resource_uri: resource.path,
      expiration: Math.min(requestedTime, now + resource.maxTtlMs),
      user_id: user.id,
      created_at: toTimestamp(now),
      filter: resource.filter,
    });
    return {
      kind: "api#channel",
      id: channel.id,
      resourceId: channel.resource_id,
      resourceUri: `${this.#apiUrl}${request.path.slice(0, -"/watch".length)}?alt=json`,
      token: channel.token ?? undefined,
      expiration: String(channel.expiration),
    };
  }

  defineStopOperation(): Operation<Context, GoogleResult> {
    return createOperationFactory<Context, GoogleResult>()({
      name: "channels.stop",
      description: "Closes a notification channel.",
      method: "POST",
      path: "/channels/stop",
      body: z.object({ id: createRequiredStringSchema(255), resourceId: createRequiredStringSchema(255) }),
      run: ({ store, user }, { body }) => {
        const channel = store.get(this.#rows, { id: body.id, resource_id: body.resourceId });
        if (!channel || (channel.user_id ?? user.id) !== user.id)
          throw createNotFoundError(`Channel '${body.id}' not found for project`);
        store.delete(this.#rows, { id: channel.id });
        return undefined;
      },
    });
  }

  /** @param listNotifications Returns what a write causes on a channel. `context.userId` is the channel's user. */
  createEventSource(listNotifications: (context: EventContext, channel: Channel) => Notification[]): EventSource {
    return {
      listEvents: (context) => {
        const newIds = context.listEdits(this.#rows).map(({ row }) => row.id);
        return context.store.select(this.#rows, `${IS_OPEN} ORDER BY id`, context.now).flatMap((channel) => {
          const notifications = newIds.includes(channel.id)
            ? [{ state: "sync" }]
            : listNotifications({ ...context, userId: channel.user_id ?? context.userId }, channel);
          return notifications.map((notification) => this.#createEvent(channel, notification, context.now));
        });
      },
      // Google signs nothing. A receiver checks the channel's token.
      signRequest: () => ({ headers: {}, body: "" }),
      getRetryPolicy: () => ({
        timeoutMs: 30 * SECOND,
        delaysMs: [1, 2, 4, 8, 16].map((seconds) => seconds * SECOND),
        statuses: [500, 502, 503, 504],
      }),
    };
  }

  #checkChannel({ store, now }: Context, { id, type, address, token }: ChannelBody): void {
    if (!/^[\w+/=-]+$/.test(id))
      throw createGoogleError(400, "channelIdInvalid", "Channel id must match [A-Za-z0-9\\-_\\+/=]+");
    if (type !== "web_hook" && type !== "webhook") throw createInvalidError(`Unknown channel type: ${type}`);
    if (!/^https:\/\/[^\s/]\S*$/i.test(address))
      throw createGoogleError(400, "push.webhookUrlNotHttps", `WebHook callback must be HTTPS: ${address}`);
    if (toHeaderValue(token ?? "") !== (token ?? ""))
      throw createInvalidError("Invalid value for token: a header can carry only printable ASCII");
    if (store.get(this.#rows, { id }))
      throw createGoogleError(400, "channelIdNotUnique", `Channel id ${id} not unique`);
    if (store.select(this.#rows, IS_OPEN, now).length >= MAX_OPEN_CHANNELS)
      throw createGoogleError(403, "quotaExceeded", `At most ${MAX_OPEN_CHANNELS} channels can be open`);
  }

  #createEvent(channel: Channel, { state, changed }: Notification, now: number): ServiceEvent {
    // Numbers increase but need not be consecutive, and each write has a later time than the one before.
    const messageNumber = state === "sync" ? 1 : 2 + Math.max(now - fromTimestamp(channel.created_at), 0);
    const headers = Object.entries({
      "user-agent": "APIs-Google; (+https://developers.google.com/webmasters/APIs-Google.html)",
      "x-goog-channel-id": channel.id,
      "x-goog-channel-token": channel.token,
      "x-goog-channel-expiration": channel.expiration && new Date(channel.expiration).toUTCString(),
      "x-goog-message-number": messageNumber,
      "x-goog-resource-id": channel.resource_id,
      "x-goog-resource-uri": `${this.#apiUrl}${channel.resource_uri}?alt=json`,
      "x-goog-resource-state": state,
      "x-goog-changed": changed,
    }).flatMap(([name, value]) => (value ? [[name, toHeaderValue(String(value))]] : []));
    return { type: state, url: channel.address, headers: Object.fromEntries(headers) };
  }
}

/** Percent-encodes what a header cannot carry, which a template's rows or a calendar's id may contain. */
function toHeaderValue(value: string): string {
  return value.toWellFormed().replace(/[^ -~]+/g, encodeURIComponent);
}
