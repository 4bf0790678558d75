import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { WebClient } from "@slack/web-api";
import { onTestFinished } from "vitest";
import { openEnvironment, serverUrl } from "../../support/server.ts";

// Ids of the `slack_default` template.
export const BOT = "U01AGENBOT9";
export const MAYA = "U02MAYA0001";
export const DIEGO = "U02DIEGO002";
export const INGRID = "U02INGRID03";
export const NOOR = "U02NOOR0006";
export const HARU = "U02HARU0007";
export const TESS = "U02TESS0008";
export const DEACTIVATED = "U02FELIX009";
export const GENERAL = "C01GENERAL99";
export const ENGINEERING = "C01ABCD1234";
export const BUGS = "C03BUGS0001";
export const NOT_JOINED = "C04SUPPORT1";
export const PRIVATE = "C07INCIDENT";
export const ARCHIVED = "C08OFFSITE1";
export const HIDDEN = "C09LEADERS1";
export const DM = "D01SCOUTNOOR";
export const INGRIDS_THREAD = { channel: ENGINEERING, ts: "1759828200.000600" };
export const OWN_MESSAGE = { channel: ENGINEERING, ts: "1759946400.001100" };

/** A Monday. */
export const CLOCK = "2026-03-02T12:00:00Z";
export const NOW = Date.parse(CLOCK) / 1000;

export const createSection = (text) => ({ type: "section", text: { type: "mrkdwn", text } });

const silentLogger = new Proxy({}, { get: () => () => {} });

/** Slack's own client. Only `slackApiUrl` concerns the replica; the other options disable logging and retries. */
export const createClient = (url) =>
  new WebClient("xoxb-any", { slackApiUrl: `${url}/api/`, logger: silentLogger, retryConfig: { retries: 0 } });

export async function openSlack(user = BOT, template = "slack_default", clock = CLOCK) {
  const env = await openEnvironment("slack", template, { impersonateUserId: user, clock, seed: 1 });
  return { env, slack: createClient(env.url) };
}

export async function connectMcp(env) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StreamableHTTPClientTransport(new URL(serverUrl + env.mcpUrl)));
  onTestFinished(() => client.close());
  return client;
}

/** Returns the Slack error code with which `call` is rejected. */
export const getErrorCode = (call) =>
  call.then(
    () => "no error",
    (error) => error.data?.error ?? Promise.reject(error),
  );

/** Returns the items of all pages, read with the client's pagination helper. */
export async function collectPages(slack, method, args, pick) {
  const items = [];
  for await (const page of slack.paginate(method, args)) items.push(...pick(page));
  return items;
}

/** Summarizes the diff, as in `["+messages", "~channels"]`. */
export async function listChanges(env) {
  const { inserts, updates, deletes } = await env.diff();
  const labelRows = (prefix, rows) => rows.map((row) => prefix + row.__table__).sort();
  return [...labelRows("+", inserts), ...labelRows("~", updates), ...labelRows("-", deletes)];
}

export async function listAddedRows(env, table) {
  return (await env.diff()).inserts.filter((row) => row.__table__ === table);
}
