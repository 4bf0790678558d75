// Gives the executors the built-in services' origins, so that routing to them needs no request for the manifests.
import { mkdir, writeFile } from "node:fs/promises";
import { services } from "./registry.ts";

const json = JSON.stringify(services.map(({ name, origins }) => ({ name, origins })));
await mkdir("src/sdk/generated", { recursive: true });
await writeFile("src/sdk/generated/vendor-origins.ts", `export const BUILT_IN_SERVICES = ${json};\n`);
