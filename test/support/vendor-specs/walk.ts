// Finds the parameters of a vendor's spec that a replica accepts without any effect.
import { expect, onTestFinished } from "vitest";
import { AgentDiff } from "../../../src/sdk/client.ts";
import { playSteps } from "../../../src/sdk/steps.ts";
import { serverUrl } from "../server.ts";

const UNSUPPORTED = /not support|unsupported|not implemented/i;
const MAX_DEPTH = 6;

function generateValues({ type, format, enum: values, items }) {
  if (values) return values;
  if (type === "array") return generateValues(items).map((value) => [value]);
  if (type === "boolean") return [true, false];
  if (type === "integer" || type === "number" || /int\d+$/.test(format)) return [1, 0, 2];
  if (type === "object") return [{ probe: "probe" }];
  return /date-?time/.test(format) ? ["2031-01-01T00:00:00Z", "2001-01-01T00:00:00Z"] : ["probe", "1"];
}

/** Yields the path of each writable leaf of `schema`, with values to try. The index 0 stands for an array's items. */
function* listLeaves(schema, path = []) {
  if (schema.readOnly || path.length > MAX_DEPTH) return;
  if (schema.items?.properties) return yield* listLeaves(schema.items, [...path, 0]);
  if (!schema.properties) {
    return yield {
      path,
      values: generateValues(schema),
      areValuesValid: Boolean(schema.enum) || schema.type === "boolean",
    };
  }
  for (const [name, field] of Object.entries(schema.properties)) yield* listLeaves(field, [...path, name]);
}

/** Returns a copy of `container` with `value` at `path`, and with any missing parent. Undefined removes the key. */
function setAtPath(container, [key, ...rest], value) {
  const copy = typeof key === "number" ? [...(container ?? [])] : { ...container };
  copy[key] = rest.length > 0 ? setAtPath(copy[key], rest, value) : value;
  if (copy[key] === undefined) delete copy[key];
  return copy;
}

/** Exposes the JSON of a multipart request's first part as `json`, and a query string as `query`. */
function parseStep({ save: _, ...step }) {
  const [path, search] = step.path.split("?");
  const query = { ...Object.fromEntries(new URLSearchParams(search)), ...step.query };
  return { ...step, path, query, ...(step.multipart && { json: JSON.parse(step.multipart[0].text) }) };
}

function formatStep({ json, multipart, ...step }) {
  const toText = ([name, value]) => [name, typeof value === "object" ? JSON.stringify(value) : value];
  const query = Object.fromEntries(Object.entries(step.query).map(([name, value]) => [name, String(value)]));
  const form = step.form && Object.fromEntries(Object.entries(step.form).map(toText));
  const body = multipart ? { multipart: multipart.with(0, { ...multipart[0], text: JSON.stringify(json) }) } : { json };
  return { ...step, ...body, query, form, ok: null };
}

/** Returns a function that plays a request from the template's state, and gives its response and its diff. */
async function createPlayer({ service, template }) {
  const client = new AgentDiff({ baseUrl: serverUrl });
  const seed = { service, name: `walk_${crypto.randomUUID()}`, clock: "2027-03-10T17:00:00Z", ...template(1) };
  const { templateId } = await client.createTemplate(seed);
  const environment = await client.initEnv({ templateId, seed: 1 });
  const envId = environment.environmentId;
  onTestFinished(async () => {
    await client.deleteEnv(envId);
    await client.deleteTemplate(templateId);
  });
  const { operations } = (await client.listServices()).services.find(({ name }) => name === service);
  const readOnlyNames = new Set(operations.filter(({ readOnly }) => readOnly).map(({ name }) => name));

  async function play(operationName, setup, step) {
    const { status, body } = (await playSteps(environment, [...setup, formatStep(step)])).at(-1);
    const isAccepted = status < 400 && body?.ok !== false;
    const mayHaveWritten = isAccepted && !readOnlyNames.has(operationName);
    const diff = mayHaveWritten && (await client.diffRun({ envId, beforeSuffix: "start" })).diff;
    if (mayHaveWritten || setup.length > 0) await client.resetEnv(envId);
    return {
      isAccepted,
      text: JSON.stringify([status, body, diff], (key, value) => (key === "request_id" ? 0 : value)),
    };
  }
  const outcomes = new Map();
  return (...request) => outcomes.getOrInsertComputed(JSON.stringify(request), () => play(...request));
}

/**
 * Compares each sample without the parameter to the same sample with each of its values. The rejection of a generated
 * value that may be invalid counts only if no value is accepted.
 */
async function isHonoured(play, operationName, samples, { path, values, areValuesValid }) {
  const getValue = ({ step }) => path.reduce((parent, key) => parent?.[key], step);
  const [examples, others] = [true, false].map((isSet) => samples.filter((s) => (getValue(s) !== undefined) === isSet));
  let [wasAccepted, wasRejected] = [false, false];
  for (const sample of [...examples, ...others]) {
    const playWith = (value) => play(operationName, sample.setup, setAtPath(sample.step, path, value));
    const control = await playWith(undefined);
    for (const value of new Set([getValue(sample) ?? values[0], ...values])) {
      const { isAccepted, text } = await playWith(value);
      if (text !== control.text && (isAccepted || areValuesValid || value === getValue(sample))) return true;
      if (!isAccepted && UNSUPPORTED.test(text)) return true;
      wasAccepted ||= isAccepted;
      wasRejected ||= text !== control.text;
    }
  }
  return wasRejected && !wasAccepted;
}

/**
 * Requires each parameter of each served operation to change the response or the diff, or to be rejected.
 *
 * @param workload The service's template and samples. A parameter is added to each sample of its operation in turn.
 * @param spec Maps an operation's name to JSON Schemas, without references, of the `query`, `headers`, `json` or `form`
 *   of its steps.
 * @param samples Further samples, for parameters that have an effect only on certain rows or with other parameters.
 * @param exemptions Pairs of a pattern and a reason, for parameters that have no effect at the vendor either. A pattern
 *   is tested against a line such as `events.insert json.attendees.0.optional`, and must match an ignored parameter.
 */
export async function expectNoIgnoredParameters({ workload, spec, samples = [], exemptions = [] }) {
  const play = await createPlayer(workload);
  const samplesByOperation = Map.groupBy([...workload.samples, ...samples], ({ name }) => name.split(" ")[0]);
  const ignored = [];
  for (const [name, properties] of spec) {
    const parsed = samplesByOperation
      .get(name)
      ?.filter(({ step }) => step.body === undefined || !properties.json)
      .map(({ setup = [], step }) => ({ setup, step: parseStep(step) }));
    for (const leaf of parsed ? listLeaves({ properties }) : []) {
      if (!(await isHonoured(play, name, parsed, leaf))) ignored.push(`${name} ${leaf.path.join(".")}`);
    }
  }
  const patterns = exemptions.map(([pattern]) => pattern);
  expect(ignored.filter((line) => !patterns.some((pattern) => pattern.test(line)))).toEqual([]);
  expect(patterns.filter((pattern) => !ignored.some((line) => pattern.test(line)))).toEqual([]);
}
