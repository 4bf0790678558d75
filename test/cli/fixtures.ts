export const seed = {
  teams: [{ team_id: "T1", team_name: "Harbour" }],
  users: [{ user_id: "U1", username: "pilot", email: "pilot@example.com" }],
  user_teams: [{ user_id: "U1", team_id: "T1", role: "admin" }],
  channels: [{ channel_id: "C1", channel_name: "general", team_id: "T1" }],
  channel_members: [{ channel_id: "C1", user_id: "U1" }],
  messages: [{ message_id: "1700000000.000100", channel_id: "C1", user_id: "U1", message_text: "Ahoy" }],
};

export const createTemplate = (name) => ({ service: "slack", name, defaultUser: "U1", tables: seed });

export const createPostStep = (text, channel = "C1") => ({
  method: "POST",
  path: "/api/chat.postMessage",
  json: { channel, text },
});

export const createMessageAssertion = (text) => ({
  diff_type: "added",
  entity: "messages",
  where: { message_text: text },
});

export const greeting = {
  id: "greet",
  name: "Greet",
  prompt: "Say hello",
  assertions: [createMessageAssertion("hello")],
};
