import { type OwnedTest, toTestLabel } from "../../catalogue/suites.ts";
import type { TemplateRecord } from "../../catalogue/templates.ts";
import type { TypedResponse } from "../../environment/client.ts";
import { checkRequester } from "../../environment/requester/script.ts";
import { checkFaults } from "../../environment/requests/faults.ts";
import { checkActorScripts } from "../../environment/scripts/triggers.ts";
import type { EnvironmentInfo, TemplateChoice } from "../../protocol/environments.ts";
import { HttpError } from "../../protocol/http-error.ts";
import { DEFAULT_TTL_SECONDS } from "../../protocol/limits.ts";
import { suggestName } from "../../protocol/suggest.ts";
import type { UserQuery } from "../../service-kit/service.ts";
import type { Input, Platform } from "./handlers.ts";
import { resolveSetup } from "./validation/setup.ts";

type InitEnvRequest = Input<"initEnv">["body"];

interface SelectedTemplate {
  template: TemplateRecord;
  user: UserQuery;
}

export async function initEnv(
  platform: Platform,
  { body }: Pick<Input<"initEnv">, "body">,
): Promise<TypedResponse<EnvironmentInfo>> {
  const ownedTest = body.testId ? await platform.catalogue.suites.findTest(platform.owner, body.testId) : undefined;
  if (body.testId && !ownedTest) throw new HttpError(400, `test not found: ${body.testId}`);
  const selected = ownedTest
    ? await selectTestTemplates(platform, ownedTest, body)
    : await selectTemplates(platform, body);

  const services = selected.map(({ template }) => template.service);
  if (new Set(services).size < services.length)
    throw new HttpError(
      400,
      `templates: an environment takes one template for each service, and got ${services.join(", ")}`,
    );
  if (body.faults) checkFaults(body.faults, await platform.services.loadAll(services));
  if (body.actors) await checkActorScripts(body.actors, await platform.services.loadAll(services));
  if (typeof body.user === "object") await checkRequester(body.user);

  const templates = selected.map(({ template: { id, service, name, schemaName, digest, hasFiles } }) => ({
    id,
    service,
    name,
    schemaName,
    digest,
    hasFiles,
  }));
  const { setup, clock, actors, user } = ownedTest?.test ?? {};
  const records = selected.map(({ template }) => template);
  const options = {
    ttlSeconds: body.ttlSeconds || DEFAULT_TTL_SECONDS,
    users: selected.map(({ user }) => user),
    test: ownedTest ? toTestLabel(ownedTest) : null,
    seed: body.seed?.toString(),
    clock: body.clock ?? clock ?? records.find((template) => template.clock)?.clock,
    setup: setup && (await resolveSetup(platform, records, setup)),
    faults: body.faults ?? [],
    scripts: body.actors ?? actors,
    user: body.user ?? user,
  };
  return platform.environments.create(templates, { options });
}

/** The request's own `templateSchema` and user override those of the test's first template. */
function selectTestTemplates(
  platform: Platform,
  { test, owner }: OwnedTest,
  request: InitEnvRequest,
): Promise<SelectedTemplate[]> {
  return Promise.all(
    test.templates.map(async ({ service, template: reference, user }, index) => {
      const overrides: TemplateChoice = index === 0 ? request : {};
      // A name is resolved as the suite's owner, whoever runs the test.
      const template = overrides.templateSchema
        ? await findTemplate(platform, { templateSchema: overrides.templateSchema })
        : await platform.catalogue.templates.resolve(owner, reference, service);
      if (!template) throw new HttpError(400, `template not found: "${reference}"`);
      if (template.visibility !== "public" && template.owner !== platform.owner)
        throw new HttpError(403, "unauthorized");
      return { template, user: createUserQuery(overrides, user ?? template.defaultUser) };
    }),
  );
}

/** An id, or a name without a service, selects every service of a template. An entry of `templates` selects one. */
async function selectTemplates(platform: Platform, request: InitEnvRequest): Promise<SelectedTemplate[]> {
  const { catalogue, owner } = platform;
  const { templates, templateId, templateService, templateName, templateSchema, impersonateEmail } = request;
  const select = (template: TemplateRecord, choice: TemplateChoice): SelectedTemplate => ({
    template,
    user: createUserQuery(choice, template.defaultUser),
  });
  const isName = templateName && !templateId && !templateService && !templateSchema;
  if (templates || !(templateId || isName)) {
    return Promise.all(
      (templates ?? [request]).map(async (choice) => select(await findTemplate(platform, choice), choice)),
    );
  }
  const parts = isName
    ? await catalogue.templates.resolveParts(owner, templateName)
    : await catalogue.templates.listParts(owner, await findTemplate(platform, request));
  if (parts.length === 0) throw new HttpError(400, `template not found: "${templateName}"`);
  // A user's id belongs to one service, and an address to all.
  return parts.map((template, index) => select(template, index === 0 ? request : { impersonateEmail }));
}

function createUserQuery(
  { impersonateUserId, impersonateEmail }: TemplateChoice,
  defaultUser: string | null,
): UserQuery {
  if (impersonateUserId) return { id: impersonateUserId };
  return impersonateEmail ? { email: impersonateEmail } : { id: defaultUser ?? undefined };
}

async function findTemplate(
  { services, catalogue: { templates }, owner }: Platform,
  choice: TemplateChoice,
): Promise<TemplateRecord> {
  const { templateId, templateService, templateName, templateSchema } = choice;
  const reject = (message: string): never => {
    throw new HttpError(400, message);
  };
  if (templateService) services.checkName(templateService);
  if (templateId) return (await templates.get(owner, templateId)) ?? reject(`template not found: ${templateId}`);
  if (templateService && templateName) {
    const [template] = await templates.listByName(owner, templateName, templateService);
    if (template) return template;
    const names = (await templates.list(owner))
      .filter(({ service }) => service === templateService)
      .map(({ name }) => name);
    return reject(
      `template not found: ${templateService} has none named "${templateName}"${suggestName(templateName, names)}`,
    );
  }
  if (templateSchema)
    return (
      (await templates.findBySchemaName(owner, templateSchema)) ??
      reject(`template schema not registered: "${templateSchema}"`)
    );
  return reject("one of templateId, (templateService+templateName), templateSchema, or testId must be provided");
}
