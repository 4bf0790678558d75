import { gmail } from "@googleapis/gmail";
import { createResponseValidator } from "../../../support/discovery.ts";
import { openEnvironment } from "../../../support/server.ts";

const validateResponse = createResponseValidator("gmail");

export const toEmail = (name) => `${name}@tidepool.example`;
export const NOOR = toEmail("noor.haddad");
export const MAYA = toEmail("maya.raman");
export const DIEGO = toEmail("diego.ferrer");

export const encodeRaw = (text) => Buffer.from(text).toString("base64url");
export const decodeData = (data) => Buffer.from(data, "base64url").toString();
export const getHeader = ({ payload }, name) => payload.headers.find((header) => header.name === name)?.value;

/** Creates an environment. `call` uses Google's client, and validates the response against the discovery document. */
export async function openGmail(template = "gmail_starter", options = {}) {
  const environment = await openEnvironment("gmail", template, options);
  // The client resolves its root URL as an origin, so the replica's path is added to each request.
  const fetchImplementation = (url, init) => {
    const { pathname, search } = new URL(url);
    return fetch(environment.url + pathname + search, init);
  };
  const { users } = gmail({ version: "v1", fetchImplementation, retry: false });

  async function call(name, parameters = {}) {
    const path = name.split(".");
    const method = path.pop();
    const { data } = await path.reduce((parent, key) => parent[key], users)[method]({ userId: "me", ...parameters });
    validateResponse(`users.${name}`, data);
    return data;
  }

  return {
    ...environment,
    call,
    send: (text, threadId) => call("messages.send", { requestBody: { raw: encodeRaw(text), threadId } }),
    search: async (q) => ((await call("messages.list", { q })).messages ?? []).map(({ id }) => id),
    listInserts: async (table) => (await environment.diff()).inserts.filter((row) => row.__table__ === table),
  };
}
