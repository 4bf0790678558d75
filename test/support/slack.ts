import { acceptsJson, toFormFields } from "../../src/services/slack/content-types.ts";

export const GENERAL = "C01GENERAL99";

/** Calls a Slack method below a replica's URL, and returns the parsed reply. */
export async function callSlack(url, method, args = {}) {
  const body = acceptsJson(method) ? JSON.stringify(args) : new URLSearchParams(toFormFields(args));
  const response = await fetch(`${url}/api/${method}`, { method: "POST", body });
  return response.json();
}

export const postMessage = (url, text) => callSlack(url, "chat.postMessage", { channel: GENERAL, text });

/** A spec that wants exactly one new message with this text. */
export const createMessageSpec = (text) => ({
  assertions: [{ diff_type: "added", entity: "messages", where: { message_text: text }, expected_count: 1 }],
});

/** The texts of the messages that a diff adds. */
export const getAddedTexts = (diff) =>
  diff.inserts.filter((row) => row.__table__ === "messages").map((row) => row.message_text);

/** The least that a Slack template needs. */
export const createMinimalWorkspace = () => ({
  teams: [{ team_id: "T1", team_name: "Tiny" }],
  users: [{ user_id: "U1", username: "ada", email: "ada@example.com" }],
  user_teams: [{ user_id: "U1", team_id: "T1", role: "owner" }],
  channels: [{ channel_id: GENERAL, channel_name: "general", team_id: "T1" }],
  channel_members: [{ channel_id: GENERAL, user_id: "U1" }],
});

export const createUniqueName = (prefix) => `${prefix}_${crypto.randomUUID().slice(0, 8)}`;
