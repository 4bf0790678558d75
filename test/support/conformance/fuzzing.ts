import { playSteps } from "../../../src/sdk/steps.ts";
import { mutatePath, mutateValue, toFormFields } from "../mutations.ts";

const INTERNAL_ERROR = /SQLITE_|INTERNAL_SERVER_ERROR|is not a function|Cannot read prop/;

/** @param tool The operation's MCP tool, which names the optional arguments that the step leaves out. */
async function mutateStep({ save: _, ...step }, seed, tool) {
  const { body, ...parameters } = tool.inputSchema.properties ?? {};
  const [parameterNames, bodyNames] = [Object.keys(parameters), Object.keys(body?.properties ?? parameters)];
  const mutateField = async (field, extraKeys, convert = (value) => value) =>
    (await mutateValue(step[field] ?? {}, seed, extraKeys)).map((value) => ({ ...step, [field]: convert(value) }));
  const mutatePart = async (part, index) =>
    (await mutateValue(part.text, seed)).map((text) => ({
      ...step,
      multipart: step.multipart.with(index, { ...part, text: String(text) }),
    }));
  const groups = await Promise.all([
    (await mutatePath(step.path, seed)).map((path) => ({ ...step, path })),
    step.json === undefined ? mutateField("query", parameterNames, toFormFields) : mutateField("json", bodyNames),
    step.form ? mutateField("form", parameterNames, toFormFields) : [],
    step.body ? mutateField("body", [], String) : [],
    ...(step.multipart ?? []).map(mutatePart),
  ]);
  return groups.flat();
}

/**
 * Sends mutations of each sample. Returns a line for each that caused a server error, or that was rejected and wrote.
 *
 * @param findTool Returns the MCP tool for a sample.
 */
export async function fuzzSamples(client, environment, samples, findTool) {
  const id = environment.environmentId;
  const faults = [];
  let lastSequence = 0;
  for (const [seed, sample] of samples.entries()) {
    const { setup = [], step } = sample;
    for (const mutant of await mutateStep(step, seed, findTool(sample))) {
      const responses = await playSteps(environment, [...setup, { ...mutant, ok: null }]);
      const request = (await client.listRequests(id, { cursor: String(lastSequence) })).requests.at(-1);
      lastSequence = request.sequence;
      const isServerError = responses.at(-1).status >= 500 || INTERNAL_ERROR.test(request.responseBody);
      // Each root field of a GraphQL mutation is its own transaction.
      const wroteWhenRejected = request.refused && request.changeCount > 0 && !request.operation.includes(",");
      if (isServerError || wroteWhenRejected) {
        faults.push(
          `${JSON.stringify(mutant).slice(0, 400)} -> ${request.status} ${request.responseBody.slice(0, 200)}`,
        );
      }
      if (setup.length === 0 && request.changeCount === 0) continue;
      await client.diffRun({ envId: id, beforeSuffix: "start" });
      await client.resetEnv(id);
    }
  }
  return faults;
}
