// Writes `generated/`. `npm run generate` imports this file; it is not part of the Worker.
import { mkdir, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { printSchema } from "graphql";
import { packSchema } from "../../service-kit/graphql/pack-schema.ts";
import { buildLinearSchema } from "./graphql/generate-schema.ts";

interface Emoji {
  unified: string;
  short_names: string[];
}

/** Returns a line for each emoji that a reaction can be: its name, its aliases, and its character. */
function listEmoji(): string[] {
  const emojis: Emoji[] = createRequire(import.meta.url)("emoji-datasource/emoji.json");
  return emojis.map(({ unified, short_names }) => {
    const character = String.fromCodePoint(...unified.split("-").map((point) => Number.parseInt(point, 16)));
    return [...short_names, character.replaceAll("\ufe0f", "")].join(" ");
  });
}

const outputDirectory = `${import.meta.dirname}/generated`;
const schema = await buildLinearSchema();
await mkdir(outputDirectory, { recursive: true });
await writeFile(`${outputDirectory}/schema.graphql`, printSchema(schema));
await writeFile(`${outputDirectory}/schema.txt`, packSchema(schema));
await writeFile(`${outputDirectory}/emoji.txt`, listEmoji().join("\n"));
