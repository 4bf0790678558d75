import { MANIFESTS_ELEMENT_ID } from "../protocol/console-pages.ts";
import type { ServiceManifest } from "../protocol/manifest.ts";

/** The server's services, which it writes into the page. */
export const MANIFESTS: ServiceManifest[] = JSON.parse(
  document.getElementById(MANIFESTS_ELEMENT_ID)?.textContent ?? "",
);
