import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { describe, expect, test } from "vitest";
import { AgentDiff } from "../../../src/sdk/client.ts";
import { serverUrl } from "../../support/server.ts";
import { workload } from "../../support/workloads/github.ts";

// `generated/api.github.com.json` of `@octokit/openapi`. The package unpacks to 400 MB, so `.ci/run` extracts this file.
const descriptionPath = process.env.GITHUB_OPENAPI_PATH;

describe.skipIf(!descriptionPath && !process.env.AGENT_DIFF_SKIP_NOTHING)("GitHub's OpenAPI description", async () => {
  // Ajv accepts `nullable` only beside `type`.
  const rewriteNullable = (_, value) => {
    if (value?.nullable !== true) return value?.nullable === false ? { ...value, nullable: undefined } : value;
    const { nullable: __, ...schema } = value;
    return { anyOf: [{ type: "null" }, schema] };
  };
  const { paths, components } = descriptionPath
    ? JSON.parse(readFileSync(descriptionPath, "utf8"), rewriteNullable)
    : {};
  const toOctokitName = (id) => id.replace("/", ".").replace(/-(\w)/g, (_, letter) => letter.toUpperCase());

  test("describes the status and the body of each operation's response", async () => {
    const ajv = new Ajv({
      strict: false,
      validateFormats: false,
      validateSchema: false,
      inlineRefs: false,
      allErrors: true,
    });
    // The description omits that a search result's body is null if the issue has none.
    components.schemas["issue-search-result-item"].properties.body = { type: ["string", "null"] };
    ajv.addSchema({ components: { schemas: components.schemas } }, "github");
    const operations = new Map(
      Object.values(paths)
        .flatMap(Object.values)
        .filter(({ operationId }) => operationId)
        .map((operation) => [toOctokitName(operation.operationId), operation]),
    );
    const client = new AgentDiff({ baseUrl: serverUrl });
    const template = { service: "github", name: `openapi_${crypto.randomUUID()}`, ...workload.template(1) };
    const { templateId } = await client.createTemplate(template);
    await using env = await client.openEnv({ templateId });

    const problems = [];
    for (const { name, setup = [], step } of workload.samples.filter(({ name }) => name !== "graphql")) {
      await client.resetEnv(env.environmentId);
      const { status, body } = (await env.play([...setup, step])).at(-1);
      const response = operations.get(name.split(" ")[0])?.responses[status];
      if (!response) problems.push(`${name}: status ${status} is not described`);
      const schema = response?.content?.["application/json"]?.schema;
      if (!schema) continue;
      const validate = ajv.compile(
        JSON.parse(JSON.stringify(schema).replaceAll('"#/components', '"github#/components')),
      );
      if (!validate(body)) problems.push(`${name}: ${ajv.errorsText(validate.errors).slice(0, 500)}`);
    }
    expect(problems).toEqual([]);
  });
});
