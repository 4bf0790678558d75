import { z } from "zod";
import type { RepositoryContext } from "../context.ts";
import { createValidationError, requireFound } from "../errors.ts";
import { defineRepositoryOperation, type GitHubOperation } from "../operation.ts";
import { pageQuery, selectPage } from "../paging.ts";
import { type Json, serializeTimes } from "../serializers/accounts.ts";
import { CONTENT_TYPES, type Webhook, webhooks } from "./tables.ts";

const MAX_WEBHOOKS = 20;

/** The events that GitHub offers for a repository. The replica causes those of the features that are built. */
const EVENT_NAMES = `* branch_protection_configuration branch_protection_rule check_run check_suite code_scanning_alert
  commit_comment create custom_property_values delete dependabot_alert deploy_key deployment deployment_status discussion
  discussion_comment fork gollum issue_comment issue_dependencies issues label member merge_group meta milestone package
  page_build project project_card project_column public pull_request pull_request_review pull_request_review_comment
  pull_request_review_thread push registry_package release repository repository_advisory repository_import
  repository_ruleset repository_vulnerability_alert secret_scanning_alert secret_scanning_alert_location
  secret_scanning_scan security_and_analysis star status sub_issues team_add watch workflow_job workflow_run`.split(
  /\s+/,
);

const eventList = z.array(z.string().refine((name) => EVENT_NAMES.includes(name), "is not an event")).max(100);

const configFields = z.object({
  url: z.url({ protocol: /^https?$/ }).max(2000),
  content_type: z.enum(CONTENT_TYPES).optional(),
  secret: z.string().max(1000).optional(),
  insecure_ssl: z.literal(["0", "1", 0, 1]).optional(),
});

const toConfigColumns = ({ insecure_ssl, secret, ...config }: Partial<z.output<typeof configFields>>) => ({
  ...config,
  secret: secret === "" ? null : secret,
  insecure_ssl: insecure_ssl === undefined ? undefined : Number(insecure_ssl) === 1,
});

const serializeConfig = ({ url, content_type, secret, insecure_ssl }: Webhook): Json => ({
  content_type,
  insecure_ssl: insecure_ssl ? "1" : "0",
  secret: secret ? "********" : undefined,
  url,
});

export function serializeWebhook(scope: RepositoryContext, webhook: Webhook): Json {
  const url = `${scope.url}/hooks/${webhook.id}`;
  return {
    type: "Repository",
    id: Number(webhook.id),
    name: "web",
    active: webhook.active,
    events: webhook.events,
    config: serializeConfig(webhook),
    ...serializeTimes(webhook),
    url,
    test_url: `${url}/test`,
    ping_url: `${url}/pings`,
    deliveries_url: `${url}/deliveries`,
    last_response: { code: null, status: "unused", message: null },
  };
}

const getWebhook = ({ store, key }: RepositoryContext, id: string): Webhook =>
  requireFound(store.get(webhooks, { ...key, id }));

/** Webhooks may share a URL only if they share no event. */
function checkWebhook({ store, key }: RepositoryContext, webhook: Webhook): Webhook {
  const others = store.all(webhooks, key).filter(({ id }) => id !== webhook.id);
  if (others.some(({ url, events }) => url === webhook.url && events.some((name) => webhook.events.includes(name))))
    throw createValidationError("Hook", undefined, "custom", "Hook already exists on this repository");
  if (others.length >= MAX_WEBHOOKS)
    throw createValidationError(
      "Hook",
      undefined,
      "custom",
      `A repository cannot have more than ${MAX_WEBHOOKS} hooks`,
    );
  return webhook;
}

function defineTriggerOperation(
  name: string,
  path: string,
  description: string,
  column: "ping_count" | "test_count",
): GitHubOperation[] {
  return defineRepositoryOperation(
    name,
    `POST /hooks/:id/${path}`,
    description,
    { role: "admin" },
    (scope, { params }) => {
      const webhook = getWebhook(scope, params.id);
      scope.store.update(webhooks, { id: webhook.id }, { [column]: webhook[column] + 1 });
    },
  );
}

const role = "admin";

export const webhookOperations: GitHubOperation[] = [
  defineRepositoryOperation(
    "repos.listWebhooks",
    "GET /hooks",
    "List a repository's webhooks",
    { role, query: pageQuery },
    (scope, { query }) =>
      selectPage(scope.context, query, webhooks, [["repository_id = ?", scope.repository.id]]).map((webhook) =>
        serializeWebhook(scope, webhook),
      ),
  ),
  defineRepositoryOperation(
    "repos.createWebhook",
    "POST /hooks",
    "Create a webhook, which sends a repository's events to a URL",
    {
      role,
      body: z.object({
        name: z.literal("web").optional(),
        config: configFields,
        events: eventList.optional(),
        active: z.boolean().optional(),
      }),
    },
    (scope, { body: { config, events, active } }) => {
      const row = { ...scope.key, ...toConfigColumns(config), url: config.url, events, active };
      return serializeWebhook(scope, checkWebhook(scope, scope.context.insert(webhooks, row)));
    },
  ),
  defineRepositoryOperation("repos.getWebhook", "GET /hooks/:id", "Get a webhook", { role }, (scope, { params }) =>
    serializeWebhook(scope, getWebhook(scope, params.id)),
  ),
  defineRepositoryOperation(
    "repos.updateWebhook",
    "PATCH /hooks/:id",
    "Update a webhook. A `config` without `secret` removes the secret",
    {
      role,
      body: z
        .object({
          config: configFields,
          events: eventList,
          add_events: eventList,
          remove_events: eventList,
          active: z.boolean(),
        })
        .partial(),
    },
    (scope, { params, body: { config, add_events = [], remove_events = [], ...body } }) => {
      const webhook = getWebhook(scope, params.id);
      const events = new Set([...(body.events ?? webhook.events), ...add_events]).difference(new Set(remove_events));
      const patch = { ...(config && toConfigColumns({ secret: "", ...config })), ...body, events: [...events] };
      return serializeWebhook(scope, checkWebhook(scope, scope.context.update(webhooks, webhook, patch)));
    },
  ),
  defineRepositoryOperation(
    "repos.deleteWebhook",
    "DELETE /hooks/:id",
    "Delete a webhook",
    { role },
    (scope, { params }) => scope.store.delete(webhooks, { id: getWebhook(scope, params.id).id }),
  ),
  defineRepositoryOperation(
    "repos.getWebhookConfigForRepo",
    "GET /hooks/:id/config",
    "Get a webhook's configuration",
    { role },
    (scope, { params }) => serializeConfig(getWebhook(scope, params.id)),
  ),
  defineRepositoryOperation(
    "repos.updateWebhookConfigForRepo",
    "PATCH /hooks/:id/config",
    "Update a webhook's configuration",
    { role, body: configFields.partial() },
    (scope, { params, body }) =>
      serializeConfig(
        checkWebhook(scope, scope.context.update(webhooks, getWebhook(scope, params.id), toConfigColumns(body))),
      ),
  ),
  defineTriggerOperation("repos.pingWebhook", "pings", "Send a ping event to a webhook", "ping_count"),
  defineTriggerOperation("repos.testPushWebhook", "tests", "Send the latest push to a webhook", "test_count"),
].flat();
