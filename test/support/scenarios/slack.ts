import type { Scenario } from "../scenario.ts";
import { hasPublicBenchmark } from "../server-process.ts";

const USER_COUNT = 500;

const text = "A timed message";

export const scenario: Scenario = {
  service: "slack",
  template: hasPublicBenchmark ? "slack_bench_v2" : "slack_default",
  read: { path: "/conversations.history?channel=C01ABCD1234" },
  write: { path: "/chat.postMessage", json: { channel: "C01ABCD1234", text } },
  entity: "messages",
  createBulkWrite(rowCount) {
    const userIds = Array.from({ length: USER_COUNT + 1 }, (_, index) => `U${index}`);
    const channelIds = Array.from({ length: Math.ceil(rowCount / USER_COUNT) }, (_, index) => `C${index}`);
    const tables = {
      teams: [{ team_id: "T1", team_name: "Bulk" }],
      users: userIds.map((id) => ({ user_id: id, username: `user${id}`, email: `${id}@example.com` })),
      user_teams: userIds.map((id) => ({ user_id: id, team_id: "T1", role: id === "U0" ? "owner" : "member" })),
      channels: channelIds.map((id) => ({ channel_id: id, channel_name: id.toLowerCase(), team_id: "T1" })),
      channel_members: channelIds.map((id) => ({ channel_id: id, user_id: "U0" })),
    };
    const users = userIds.slice(1).join();
    const steps = channelIds.map((channel) => ({
      method: "POST",
      path: "/conversations.invite",
      json: { channel, users },
    }));
    return { tables, steps };
  },
  async preparePeerRequests(send) {
    const created = await send({ path: "/api/conversations.create", json: { name: "timing" } });
    const channel = (created as { channel: { id: string } }).channel.id;
    return {
      read: { path: "/api/conversations.history", json: { channel } },
      write: { path: "/api/chat.postMessage", json: { channel, text } },
    };
  },
};
