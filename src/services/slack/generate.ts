// Extracts the emoji names from emoji-datasource, the data behind Slack's own picker: 40 KB of its 1.3 MB.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";

interface Emoji {
  /** The code points in hexadecimal, joined by hyphens. */
  unified: string;
  short_names: string[];
  category: string;
  sort_order: number;
  skin_variations?: unknown;
}

const sourcePath = createRequire(import.meta.url).resolve("emoji-datasource/emoji.json");
const emojiList: Emoji[] = JSON.parse(await readFile(sourcePath, "utf8"));
emojiList.sort((a, b) => a.sort_order - b.sort_order);

const categories = new Map<string, string[][]>();
for (const { category, short_names } of emojiList) categories.getOrInsert(category, []).push(short_names);
const toned = emojiList.filter((emoji) => emoji.skin_variations).map((emoji) => emoji.short_names[0]);

const outputDirectory = `${import.meta.dirname}/generated`;
await mkdir(outputDirectory, { recursive: true });
await writeFile(`${outputDirectory}/emoji.txt`, JSON.stringify({ categories: Object.fromEntries(categories), toned }));

const characters = emojiList.flatMap(({ short_names, unified }) => {
  const codePoints = unified.split("-").map((hex) => Number.parseInt(hex, 16));
  return short_names.map((name) => [name, String.fromCodePoint(...codePoints)]);
});
await writeFile(`${outputDirectory}/emoji-characters.txt`, JSON.stringify(characters));
