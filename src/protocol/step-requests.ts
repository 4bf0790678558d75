// Turns steps into requests. The SDK imports this module, so it must load no package.
import type { Step } from "./steps.ts";

export type Variables = Map<string, unknown>;
/** Throws an error that identifies the step. */
export type FailStep = (problem: string) => never;

export interface StepRequest {
  method: string;
  url: URL;
  headers: Record<string, string>;
  body?: string | Uint8Array;
}

export interface StepResponse {
  status: number;
  /** False for any error, also one that the vendor sends with status 200. */
  isSuccess: boolean;
  text: string;
  /** The parsed JSON, else the text. */
  body: unknown;
}

const MAX_QUOTED_LENGTH = 300;
export const MAX_REDIRECTS = 5;

/** @param number The step's index, from 1. */
export function describeStepFailure(number: number, step: { method?: string; path: string }, problem: string): string {
  return `step ${number} (${step.method ?? "GET"} ${step.path}) ${problem}`;
}

/** Returns the one of an environment's `replicas` that a step addresses. */
export function selectReplica<Replica>(
  replicas: readonly Replica[],
  getService: (replica: Replica) => string,
  step: Step,
  fail: FailStep,
): Replica {
  const [match, ...others] = replicas.filter((replica) => !step.service || getService(replica) === step.service);
  if (match && others.length === 0) return match;
  return fail(`must name its \`service\` as one of: ${replicas.map(getService).join(", ")}`);
}

export async function buildStepRequest(step: Step, base: string, fail: FailStep): Promise<StepRequest> {
  const url = new URL(base + step.path);
  if (!url.href.startsWith(`${new URL(base).href}/`)) fail("needs a path that starts with / and stays in the replica");
  for (const [key, value] of Object.entries(step.query ?? {})) url.searchParams.append(key, String(value));
  if ([step.json, step.form, step.multipart, step.body].filter((body) => body !== undefined).length > 1) {
    fail("may have only one of json, form, multipart and body");
  }

  const { type, body } = await encodeBody(step);
  const headers: Record<string, string> = type ? { "content-type": type } : {};
  for (const [name, value] of Object.entries(step.headers ?? {})) headers[name.toLowerCase()] = value;
  return { method: step.method?.toUpperCase() ?? "GET", url, headers, body };
}

async function encodeBody(step: Step): Promise<{ type?: string | null; body?: string | Uint8Array }> {
  if (step.json !== undefined) return { type: "application/json", body: JSON.stringify(step.json) };
  if (step.body !== undefined) return { type: "text/plain;charset=UTF-8", body: step.body };
  if (step.form) {
    const fields = new URLSearchParams(step.form as Record<string, string>);
    return { type: "application/x-www-form-urlencoded", body: fields.toString() };
  }
  if (!step.multipart) return {};
  const form = new FormData();
  for (const { name, filename, text } of step.multipart) {
    if (filename) form.append(name, new Blob([text]), filename);
    else form.append(name, text);
  }
  const encoded = new Response(form);
  return { type: encoded.headers.get("content-type"), body: new Uint8Array(await encoded.arrayBuffer()) };
}

/** Checks the outcome against the step's `ok`, and adds the values that its `save` names to `saved`. */
export function applyStepResponse(
  { ok = true, save = {} }: Step,
  response: StepResponse,
  saved: Variables,
  fail: FailStep,
): void {
  if (ok !== null && ok !== response.isSuccess) {
    const outcome = response.isSuccess ? "should have been refused, and succeeded" : "was refused";
    fail(`${outcome}: ${response.status} ${response.text.slice(0, MAX_QUOTED_LENGTH)}`);
  }
  for (const [name, path] of Object.entries(save)) {
    const value = getValueAtPath(response.body, path);
    if (value === undefined) fail(`cannot save "${name}": the reply has nothing at ${path}`);
    saved.set(name, value);
  }
}

/** Substitutes saved values for `{{name}}`, in keys too. A name that nothing saved is ordinary text. */
export function substituteVariables(value: unknown, saved: Variables): unknown {
  if (typeof value === "string") return value.replace(/\{\{(\w+)\}\}/g, (text, name) => `${saved.get(name) ?? text}`);
  if (Array.isArray(value)) return value.map((item) => substituteVariables(item, saved));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map((entry) => substituteVariables(entry, saved) as [string, unknown]),
  );
}

/** Substitutes `values` in a step. In its path they are URL-encoded, so that they add no segment and no query. */
export function bindStep({ path, ...step }: Step, values: Variables): Step {
  const pathValues = new Map(
    Array.from(values, ([name, value]) => [name, encodeURIComponent(String(value).toWellFormed())]),
  );
  return { ...(substituteVariables(step, values) as Step), path: substituteVariables(path, pathValues) as string };
}

/** Reads a path of keys, array indexes and `[field=value]` searches, such as `items.[name=Plan].id`. */
function getValueAtPath(root: unknown, path: string): unknown {
  let value = root;
  for (const [, field, expected, key = ""] of path.matchAll(/\[([^=\]]+)=([^\]]*)\]|([^.]+)/g)) {
    if (typeof value !== "object" || value === null) return undefined;
    if (field === undefined) value = (value as Record<string, unknown>)[key];
    else
      value = Array.isArray(value) ? value.find((item) => String(getValueAtPath(item, field)) === expected) : undefined;
  }
  return value;
}
