import { test } from "vitest";
import { listSlackMethods, readSlackArguments } from "../../support/vendor-specs/slack.ts";
import { expectNoIgnoredParameters } from "../../support/vendor-specs/walk.ts";
import { workload } from "../../support/workloads/slack.ts";

const [BOT, OTHER_USER] = ["U00000000", "U00000001"];
const channel = "C00000001";
const ts = "1700000000.000100";
const view = { type: "modal", title: { type: "plain_text", text: "A" }, blocks: [], external_id: "a" };

/** Adds the rows that the filters of lists and searches exclude. */
function template(scale) {
  const seed = workload.template(scale);
  const { users, channels, channel_members, messages, teams, user_teams, usergroups, files } = seed.tables;
  const metadata = { event_type: "a", event_payload: { b: 1 } };
  teams.push({ team_id: "T2", team_name: "Second" });
  user_teams.push({ user_id: BOT, team_id: "T2" });
  users.push({ user_id: "U9", username: "okapi", email: "okapi@example.com", is_active: false });
  channels.push({ channel_id: "C0", channel_name: "okapi", is_archived: true });
  channel_members.push({ channel_id: "C0", user_id: BOT });
  usergroups.push({ usergroup_id: "S9", team_id: "T1", name: "Disabled", is_disabled: true });
  messages.push(
    { message_id: "1600000001.000000", channel_id: channel, user_id: BOT, message_text: "okapi okapi", metadata },
    { message_id: "1600000002.000000", channel_id: channel, user_id: BOT, message_text: "okapi" },
  );
  files.push(
    { file_id: "F8", user_id: BOT, file_name: "okapi okapi", created_at: "2020-01-01T00:00:00" },
    { file_id: "F9", user_id: BOT, file_name: "okapi", created_at: "2021-01-01T00:00:00" },
  );
  return seed;
}

const createStep = (name, form) => ({ method: "POST", path: `/${name}`, form });
const createSample = (name, form, ...setup) => ({ name, setup, step: createStep(name, form) });
const createSamples = (names, form) => names.split(" ").map((name) => createSample(name, form));
const openModal = createStep("views.open", { trigger_id: "1", view: JSON.stringify(view) });
const mention = { channel, text: "@here", parse: "full" };
const linked = { channel, text: "@here" };

/** Requests in which an argument has an effect that it lacks in the workload's samples. */
const EXTRA_SAMPLES = [
  ...[mention, linked].flatMap((form) => [
    createSample("chat.postMessage", { ...form, thread_ts: ts }),
    createSample("chat.postEphemeral", { ...form, user: OTHER_USER }),
    createSample("chat.scheduleMessage", { ...form, post_at: "1738368000" }),
    createSample("chat.update", { ...form, ts }),
  ]),
  createSample("chat.scheduledMessages.list", { oldest: "1900000000" }),
  createSample("assistant.search.context", { query: "okapi", content_types: "messages,channels,users" }),
  createSample("assistant.search.context", { query: "okapi", term_clauses: ["okapi"], modifiers: "has:pin" }),
  ...createSamples("search.all search.files search.messages", { query: "okapi" }),
  ...createSamples("conversations.list users.conversations", {}),
  createSample("conversations.history", { channel, latest: "1600000002.000000" }),
  createSample("conversations.replies", { channel, ts: "1600000001.000000" }),
  createSample("conversations.replies", { channel, ts, latest: "1700000120.000100" }),
  createSample("conversations.invite", { channel: "C00000003", users: "U00000007,U404" }),
  createSample("conversations.open", { users: OTHER_USER }),
  createSample("usergroups.users.list", { usergroup: "S9" }),
  createSample("users.profile.set", { name: "title", value: "Lead" }),
  createSample("views.open", { interactivity_pointer: "1", view }),
  createSample("views.push", { interactivity_pointer: "1", view: { ...view, external_id: "b" } }, openModal),
  createSample("views.update", { external_id: "a", view }, openModal),
];

const EXEMPTIONS = [
  [/\.(token|team_id|as_user|action_token)$/, "They select a token, its workspace or its type, and there are none"],
  [/\.unfurl_(links|media|app_links)$/, "The replica fetches no link, so there is never a preview"],
  [/^reactions\.\w+ form\.full$/, "The list of users who reacted is never shortened"],
  [/^files\.info form\.(limit|cursor|count|page)$/, "They page a file's comments, which Slack has retired"],
  [/\.(exclude_muted|include_folders|show_files_hidden_by_limit)$/, "No row can have the state that they filter by"],
  [/\.disable_semantic_search$/, "The workspace has no semantic search, as assistant.search.info reports"],
  [/^views\.publish form\.hash$/, "It can only reject a request, which items.test.ts covers"],
];

/** A form can carry the arguments of any method. */
const toFormSample = ({ step: { json, ...step }, ...sample }) => ({ ...sample, step: { form: json ?? {}, ...step } });

test("each argument in the types of Slack's client has an effect or is rejected", async () => {
  const samples = workload.samples.filter(({ step }) => !step.multipart).map(toFormSample);
  const sampledNames = new Set(samples.map(({ name }) => name.split(" ")[0]));
  const methods = readSlackArguments(listSlackMethods().filter((name) => sampledNames.has(name)));
  await expectNoIgnoredParameters({
    workload: { ...workload, template, samples },
    spec: Array.from(methods, ([name, properties]) => [name, { form: { properties } }]),
    samples: EXTRA_SAMPLES,
    exemptions: EXEMPTIONS,
  });
}, 120_000);
