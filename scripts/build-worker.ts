// Writes the Worker's bundle and, since a bundle drops them, its libraries' licences.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { bundleWorker } from "./bundle-worker.ts";

function readLicence(directory: string): string {
  const { name, license } = JSON.parse(readFileSync(`${directory}/package.json`, "utf8"));
  const file = readdirSync(directory).find((entry) => /^licen[cs]e/i.test(entry));
  return `## ${name} (${license})\n\n${file ? readFileSync(`${directory}/${file}`, "utf8") : ""}`;
}

const { inputs } = await bundleWorker("src/worker/index.ts", "dist/worker.js");
const directories = Object.keys(inputs).flatMap((path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
writeFileSync("dist/worker.licenses.txt", [...new Set(directories)].sort().map(readLicence).join("\n"));
