import { computeHmac, type EventContext, type EventSource, type ServiceEvent } from "../../../service-kit/events.ts";
import { SECOND } from "../../../service-kit/time.ts";
import { GitHubContext } from "../context.ts";
import { serializeOrganization, serializeRepository, serializeUser } from "../serializers/accounts.ts";
import { listCommentEvents, listIssueEvents, listLabelAndMilestoneEvents } from "./issue-events.ts";
import { listGitEvents, listReleaseEvents, listSettingEvents, listWebhookEvents } from "./repository-events.ts";
import { webhooks } from "./tables.ts";

const FORM_TYPE = "application/x-www-form-urlencoded";

const EVENT_LISTERS = [
  listWebhookEvents,
  listSettingEvents,
  listGitEvents,
  listLabelAndMilestoneEvents,
  listIssueEvents,
  listCommentEvents,
  listReleaseEvents,
];

function* listEvents(eventContext: EventContext): Generator<ServiceEvent> {
  const activeWebhooks = eventContext.store.all(webhooks, { active: true });
  if (activeWebhooks.length === 0) return;
  const request = { method: "GET", path: "/", query: new URLSearchParams(), headers: new Headers(), body: "" };
  const context = new GitHubContext({ ...eventContext, userId: eventContext.actorId ?? eventContext.userId }, request);
  const webhooksByRepository = Map.groupBy(activeWebhooks, ({ repository_id }) => repository_id);
  for (const { repositoryId, name, action, webhookId, serialize } of EVENT_LISTERS.values().flatMap((list) =>
    list(eventContext),
  )) {
    const subscribers = (webhooksByRepository.get(repositoryId) ?? []).filter(
      ({ id, events }) =>
        id === (webhookId ?? id) && (name === "ping" || events.includes(name) || events.includes("*")),
    );
    if (subscribers.length === 0) continue;
    const scope = context.openRepository(repositoryId);
    const payload = {
      action,
      ...serialize(scope),
      repository: { ...serializeRepository(scope), permissions: undefined },
      organization: scope.owner.type === "Organization" ? serializeOrganization(context, scope.owner) : undefined,
      sender: serializeUser(context, context.userId),
    };
    for (const { id, url, secret, content_type } of subscribers) {
      const headers = {
        "content-type": content_type === "json" ? "application/json" : FORM_TYPE,
        "user-agent": "GitHub-Hookshot/agent-diff",
        "x-github-event": name,
        "x-github-delivery": eventContext.ids.uuid(),
        "x-github-hook-id": id,
        "x-github-hook-installation-target-id": repositoryId,
        "x-github-hook-installation-target-type": "repository",
      };
      yield { type: action ? `${name}.${action}` : name, url, headers, payload, secret: secret ?? undefined };
    }
  }
}

export const events: EventSource = {
  listEvents,
  signRequest({ payload, headers }, { secret }) {
    const json = JSON.stringify(payload);
    const body = headers?.["content-type"] === FORM_TYPE ? String(new URLSearchParams({ payload: json })) : json;
    const signatures = secret && {
      "x-hub-signature": `sha1=${computeHmac(secret, body, "hex", "sha1")}`,
      "x-hub-signature-256": `sha256=${computeHmac(secret, body)}`,
    };
    return { headers: signatures || {}, body };
  },
  // GitHub does not retry.
  getRetryPolicy: () => ({ timeoutMs: 10 * SECOND, delaysMs: [] }),
};
