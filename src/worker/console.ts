import { type Context, Hono } from "hono";
import { getMimeType } from "hono/utils/mime";
import { ASSETS_PATH, type Bundle, MANIFESTS_ELEMENT_ID, PAGES } from "../protocol/console-pages.ts";
import type { ServiceManifest } from "../protocol/manifest.ts";
import packed from "./generated/console.txt";

/** Agents write much of what the console shows, and the page holds a key: only our own files may load or run. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join("; ");

const SECURITY_HEADERS = {
  "content-security-policy": POLICY,
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  // A page's path can hold an environment's id, which is a credential.
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
};

let bundle: Bundle | undefined;

/** Parsed on first use, since most isolates never serve the console. */
function getBundle(): Bundle {
  bundle ??= JSON.parse(packed) as Bundle;
  return bundle;
}

export function renderConsolePage(context: Context, manifests: ServiceManifest[], status: 200 | 404): Response {
  const json = JSON.stringify(manifests).replaceAll("<", "\\u003c");
  const manifestsElement = `<script type="application/json" id="${MANIFESTS_ELEMENT_ID}">${json}</script>`;
  const page = getBundle().page.replace("<body>", () => `${manifestsElement}\n<body>`);
  return context.html(page, status, { ...SECURITY_HEADERS, "cache-control": "no-cache" });
}

/** Serves the console's page and assets. They contain no user data, so they need no key. */
export function createConsoleApp(manifests: ServiceManifest[]): Hono {
  const app = new Hono();

  for (const path of Object.values(PAGES)) {
    app.get(path, (context) => renderConsolePage(context, manifests, 200));
    if (path === "/") continue;
    app.get(`${path}/`, (context) => {
      const { pathname, search } = new URL(context.req.url);
      return context.redirect(pathname.slice(0, -1) + search);
    });
  }

  return app.get(`${ASSETS_PATH}/:name`, (context) => {
    const name = context.req.param("name");
    const { assets } = getBundle();
    if (!Object.hasOwn(assets, name)) return context.notFound();
    return context.body(assets[name] as string, 200, {
      ...SECURITY_HEADERS,
      "content-type": getMimeType(name) as string,
      "cache-control": "public, max-age=31536000, immutable",
    });
  });
}
