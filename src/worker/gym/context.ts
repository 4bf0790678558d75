// What the trainers' protocols share below the episode: access, request bodies and session tokens.
import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import type { Context } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { type Bindings, CONFIGURED } from "../../catalogue/bindings.ts";
import { type Catalogue, openCatalogue } from "../../catalogue/catalogue.ts";
import { Environments } from "../../environment/client.ts";
import { readText } from "../../protocol/body.ts";
import { HttpError } from "../../protocol/http-error.ts";
import { identifyCaller } from "../platform/access.ts";
import type { PlatformOptions } from "../platform/api.ts";
import { installBuiltIns } from "../platform/built-ins.ts";
import type { Platform } from "../platform/handlers.ts";

export type GymEnv = { Bindings: PlatformOptions & { bindings: Bindings } };
export type GymContext = Context<GymEnv>;

export const SESSION_COOKIE = "agent_diff_session";

let secret: string | undefined;

/** @param owner The owner in a verified session token. Without it, the request needs a key. */
export async function openPlatform({ env, req }: GymContext, owner?: string): Promise<Platform> {
  const { bindings, services, builtIns } = env;
  const catalogue = await openCatalogue(bindings);
  if (builtIns) await installBuiltIns(services, catalogue, builtIns);
  const caller = owner ? { owner, admin: false, keyless: false } : await identifyCaller(req.raw, bindings, catalogue);
  const environments = new Environments(bindings, catalogue, caller.owner);
  return { ...caller, bindings, services, catalogue, environments };
}

/** An empty body is an empty object. The limit is that of a template, since a trajectory may have token ids. */
export async function readJsonBody({ req }: GymContext): Promise<unknown> {
  return parseJsonText((await readText(req.raw, CONFIGURED.maxDataBytes)) || "{}");
}

/** The depth is not checked here: an agent that could cause a protocol error could have its episode discarded. */
export function parseJsonText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new HttpError(400, "invalid json");
  }
}

export async function computeSignature({ settings }: Catalogue, text: string): Promise<string> {
  secret ??= await settings.getOrInsert("gymSecret", randomBytes(32).toString("hex"));
  return createHmac("sha256", secret).update(text).digest("hex");
}

export async function createToken(catalogue: Catalogue, payload: object): Promise<string> {
  const text = Buffer.from(JSON.stringify(payload)).toString("base64url");
  return `${text}.${await computeSignature(catalogue, text)}`;
}

/** Returns undefined if this installation did not issue `token`. */
export async function readToken<Payload>(
  catalogue: Catalogue,
  token: string | null | undefined,
): Promise<Payload | undefined> {
  const [, text, signature] = /^([\w-]+)\.([\da-f]{64})$/.exec(token ?? "") ?? [];
  if (!text || !signature) return undefined;
  if (!timingSafeEqual(Buffer.from(signature), Buffer.from(await computeSignature(catalogue, text)))) return undefined;
  return JSON.parse(Buffer.from(text, "base64url").toString());
}

export function getSessionCookie(context: GymContext): string | undefined {
  return getCookie(context, SESSION_COOKIE);
}

export function setSessionCookie(context: GymContext, token: string): void {
  setCookie(context, SESSION_COOKIE, token, { path: "/", httpOnly: true, sameSite: "Strict" });
}
