import { readFileSync } from "node:fs";
import { describeConformance } from "../support/conformance/index.ts";
import { requestPlatform, serverUrl } from "../support/server.ts";

for (const { name } of (await requestPlatform("GET", "/manifests")).services) {
  const { workload } = await import(`../support/workloads/${name}.ts`);
  describeConformance(workload, readFileSync(`docs/${name}.md`, "utf8"), () => serverUrl);
}
