import { timingSafeEqual } from "node:crypto";
import type { Bindings } from "../../catalogue/bindings.ts";
import type { Catalogue } from "../../catalogue/catalogue.ts";
import { ADMIN } from "../../catalogue/database.ts";
import { hashKey } from "../../catalogue/keys.ts";
import { HttpError } from "../../protocol/http-error.ts";
import type { Caller } from "../../protocol/keys.ts";

const LOOPBACK_ORIGIN = /^https?:\/\/(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?(?=\/)/i;

export async function identifyCaller(request: Request, { ADMIN_KEY }: Bindings, catalogue: Catalogue): Promise<Caller> {
  if (!ADMIN_KEY) {
    checkLocalRequest(request);
    return { owner: ADMIN, admin: true, keyless: true };
  }
  const apiKey = readApiKey(request.headers);
  if (!apiKey) throw new HttpError(401, "missing api key");
  const hash = hashKey(apiKey);
  if (timingSafeEqual(Buffer.from(hash), Buffer.from(hashKey(ADMIN_KEY.trim()))))
    return { owner: ADMIN, admin: true, keyless: false };
  const key = await catalogue.keys.find(hash);
  if (!key) throw new HttpError(401, "invalid api key");
  return { owner: key.id, keyName: key.name, admin: false, keyless: false };
}

function readApiKey(headers: Headers): string | undefined {
  // A trainer that can be given only a URL has the key as that URL's password.
  const basic = /^Basic +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1];
  if (basic && !headers.get("x-api-key"))
    return Buffer.from(basic, "base64")
      .toString()
      .replace(/^[^:]*:/, "");
  // One existing executor sends its token inside single quotes.
  return headers.get("x-api-key") || /^Bearer +'?(.*?)'?$/i.exec(headers.get("authorization") ?? "")?.[1];
}

/** The host check closes a keyless deployment and stops DNS rebinding. The origin check stops cross-site requests. */
function checkLocalRequest({ url, headers }: Request): void {
  const origin = LOOPBACK_ORIGIN.exec(url)?.[0];
  if (!origin) {
    throw new HttpError(
      403,
      "this server has no admin key, so it accepts requests only on loopback; set the ADMIN_KEY secret",
    );
  }
  const site = headers.get("sec-fetch-site") ?? "none";
  if ((headers.get("origin") ?? origin) !== origin || (site !== "none" && site !== "same-origin")) {
    throw new HttpError(403, "this server has no admin key, so it rejects requests from other sites' pages");
  }
}
