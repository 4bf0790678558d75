import { access } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import picomatch from "picomatch";
import { z } from "zod";
import { describeIssues } from "../../protocol/http-error.ts";
import { InputError } from "../../protocol/input-error.ts";
import { suggestName } from "../../protocol/suggest.ts";
import { COMPANY_SERVICES } from "../company/company.ts";
import { CATEGORIES, type Family } from "./family.ts";

const familySchema = z.object({
  name: z.string().regex(/^[a-z\d]+(-[a-z\d]+)*$/, "expected lowercase words joined by hyphens"),
  description: z.string().min(1),
  category: z.enum(CATEGORIES),
  services: z.array(z.enum(COMPANY_SERVICES)).min(1),
  create: z.function(),
});

/** Imports a TypeScript or JavaScript module, and returns the families that it exports, alone or in arrays. */
export async function importFamilies(path: string): Promise<Family[]> {
  await access(path);
  const exports: Record<string, unknown> = await import(pathToFileURL(path).href).catch((error) => {
    throw new InputError(`${path}: ${error}`, { cause: error });
  });
  const values = new Set(Object.values(exports).flat());
  const families = [...values].filter((value) => typeof value === "object" && value !== null && "create" in value);
  if (families.length === 0) throw new InputError(`${path}: the module exports no family`);
  for (const family of families as Family[]) {
    const { error } = familySchema.safeParse(family);
    if (error) throw new InputError(`${path}: family "${family.name}": ${describeIssues(error)}`);
  }
  return families as Family[];
}

/**
 * Returns the families whose names match any of the glob `patterns`, sorted by name.
 *
 * @param option The command's option that gave the patterns, for the error about one that matches nothing.
 */
export function selectFamilies(families: Family[], patterns: string[], option: string): Family[] {
  const familiesByName = new Map<string, Family>();
  for (const family of families) {
    if (familiesByName.getOrInsert(family.name, family) !== family)
      throw new InputError(`two families are named "${family.name}"`);
  }
  const names = [...familiesByName.keys()].sort();
  const selected = patterns.flatMap((pattern) => {
    const matches = names.filter((name) => pattern !== "" && picomatch.isMatch(name, pattern));
    if (matches.length > 0) return matches;
    throw new InputError(`${option}: no family matches "${pattern}"${suggestName(pattern, names)}`);
  });
  return names.filter((name) => selected.includes(name)).map((name) => familiesByName.get(name) as Family);
}
