import { createHash } from "node:crypto";
import type { Catalogue } from "../../catalogue/catalogue.ts";
import { BUILT_IN } from "../../catalogue/database.ts";
import { importRequest } from "../../protocol/suites.ts";
import type { ServiceRegistry } from "../../service-kit/registry.ts";
import { importBundle } from "./import.ts";

let isInstalled = false;

/** Stores the templates and suites that come with the server, unless the catalogue has this version of them. */
export async function installBuiltIns(
  services: ServiceRegistry,
  catalogue: Catalogue,
  builtIns: string,
): Promise<void> {
  if (isInstalled) return;
  const digest = createHash("sha256").update(builtIns).digest("hex");
  if ((await catalogue.settings.get("builtIns")) !== digest) {
    const install = (): Promise<unknown> =>
      importBundle({ services, catalogue, owner: BUILT_IN }, importRequest.parse(JSON.parse(builtIns)));
    // If a concurrent request stores them first, the second attempt finds them unchanged.
    await install().catch(install);
    await catalogue.settings.set("builtIns", digest);
  }
  isInstalled = true;
}
