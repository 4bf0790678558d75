import { readFileSync } from "node:fs";
import { join } from "node:path";
import { projectRoot } from "./command.ts";

/** The code blocks in one language of a page under docs/. */
export function readCodeBlocks(page, language) {
  const text = readFileSync(join(projectRoot, "docs", page), "utf8");
  return Array.from(text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms")), ([, code]) => code);
}
