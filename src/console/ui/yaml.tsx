import type { VNode } from "preact";
import { useResource } from "../resource.ts";
import { Loaded } from "./layout.tsx";

/** The YAML library is larger than the rest of the console, so only the pages that show a spec load it. */
export const loadYaml = (): Promise<typeof import("../yaml.ts")> => import("../yaml.ts");

export function Yaml({ of }: { of: unknown }): VNode {
  const text = useResource(async () => (await loadYaml()).writeYaml(of), [of]);
  return <Loaded resource={text}>{(yaml) => <pre class="card">{yaml}</pre>}</Loaded>;
}
