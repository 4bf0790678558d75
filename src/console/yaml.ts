import { stringify } from "yaml";
import { isObject } from "../protocol/rows.ts";
import { parseYaml } from "../protocol/yaml.ts";

/** Reads YAML or JSON as a suite file is read, so that a spec means the same once it is pasted into one. */
export function readSpec(text: string): Record<string, unknown> {
  const spec = parseYaml(text);
  if (!isObject(spec)) throw new Error('A spec is a mapping, which usually starts with "assertions:".');
  return spec;
}

export function writeYaml(value: unknown): string {
  return stringify(value, { compat: "yaml-1.1", lineWidth: 0 });
}
