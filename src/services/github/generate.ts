// Writes `generated/`. `npm run generate` imports this file; it is not part of the Worker.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { buildSchema } from "graphql";
import { packSchema } from "../../service-kit/graphql/pack-schema.ts";

const source = await readFile(
  fileURLToPath(import.meta.resolve("@octokit/graphql-schema").replace(/[^/]+$/, "schema.graphql")),
  "utf8",
);
const outputDirectory = `${import.meta.dirname}/generated`;
await mkdir(outputDirectory, { recursive: true });
await writeFile(`${outputDirectory}/schema.txt`, packSchema(buildSchema(source, { assumeValid: true })));
