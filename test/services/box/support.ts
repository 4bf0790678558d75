import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { BoxClient, BoxDeveloperTokenAuth } from "box-node-sdk";
import { expect } from "vitest";
import { openEnvironment, requestPlatform } from "../../support/server.ts";

/** Ids in box_starter. */
export const [MAYA, JONAS, PRIYA, TOMAS, ELENA] = ["1001", "1002", "1003", "1004", "1005"];
export const [FINANCE, INVOICES, LEGAL, CONTRACTS, PROJECTS, LAUNCH, INBOX] = [
  "2001",
  "2002",
  "2003",
  "2004",
  "2008",
  "2009",
  "2010",
];
export const [BUDGET, INVOICE, KESTREL, SCAN, PLAN, PRESS, LOGO, NOTES] = [
  "3001",
  "3003",
  "3007",
  "3009",
  "3013",
  "3014",
  "3015",
  "3016",
];

/** Box's own client with only its base URLs changed, and a plain `call` for what that client cannot send. */
export function createClients(url) {
  const auth = new BoxDeveloperTokenAuth({ token: "any" });
  const client = new BoxClient({ auth }).withCustomBaseUrls({ baseUrl: url, uploadUrl: `${url}/api`, oauth2Url: url });
  const call = async (method, path, json, headers) => {
    const body = json instanceof FormData || json === undefined ? json : JSON.stringify(json);
    const response = await fetch(`${url}/2.0${path}`, { method, headers, body, redirect: "manual" });
    const text = await response.text();
    const isJson = response.headers.get("content-type")?.includes("json");
    return { status: response.status, headers: response.headers, text, body: isJson ? JSON.parse(text) : text };
  };
  return { client, call, as: (userId) => client.withAsUserHeader(userId) };
}

export async function openBox(template = "box_starter", options = {}) {
  const env = await openEnvironment("box", template, options);
  return { env, ...createClients(env.url) };
}

/** Stores these tables as a template, and opens an environment of it. */
export async function openSeed(tables, options) {
  const name = `box_${crypto.randomUUID()}`;
  await requestPlatform("POST", "/templates", { service: "box", name, tables });
  return openBox(name, options);
}

export const createStream = (content) => Readable.from([Buffer.from(content)]);

export async function uploadFile(client, name, content, parentId = "0") {
  const attributes = { name, parent: { id: parentId } };
  return (await client.uploads.uploadFile({ attributes, file: createStream(content) })).entries[0];
}

export const downloadFile = async (client, id, options) => buffer(await client.downloads.downloadFile(id, options));

export const getNames = (page) => page.entries.map((entry) => entry.name);

export const withFields = (...fields) => ({ queryParams: { fields } });

/** The SDK keeps no error's body for a delete or a download, so there only the status can be checked. */
export async function expectError(promise, status, code) {
  const error = await promise.then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error?.responseInfo?.statusCode, String(error)).toBe(status);
  if (code) expect(error.responseInfo.body).toMatchObject({ type: "error", status, code });
  return error.responseInfo.body;
}

/** Lists a run's changes other than bookkeeping, as `table kind` lines. */
export async function listSideEffects(env) {
  const nothing = { assertions: [{ diff_type: "removed", entity: "box_collections", expected_count: 0 }] };
  const { sideEffects } = await env.evaluate(nothing);
  return Object.entries(sideEffects).flatMap(([kind, rows]) => rows.map((row) => `${row.__table__} ${kind}`));
}
