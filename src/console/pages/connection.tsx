import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { EnvironmentInfo } from "../../protocol/environments.ts";
import type { ServiceManifest } from "../../protocol/manifest.ts";
import { MANIFESTS } from "../services.ts";
import { Copyable, SERVICE_LABELS } from "../ui/labels.tsx";

/** The URLs that an agent uses to reach an environment. */
export function Connection({ environment: { services, mcpUrl } }: { environment: EnvironmentInfo }): VNode {
  const [selected, select] = useState(0);
  const { service, url } = services[selected] as EnvironmentInfo["services"][number];
  const { path, json } = (MANIFESTS.find(({ name }) => name === service) as ServiceManifest).sampleRequest;
  const lines = {
    [`${SERVICE_LABELS[service]} URL`]: location.origin + url,
    "MCP URL": location.origin + mcpUrl,
    curl: `curl ${location.origin}${url}${path} -H 'content-type: application/json' -d '${JSON.stringify(json)}'`,
  };
  return (
    <section class="card" aria-label="Connection">
      {services.length > 1 && (
        <div class="choices">
          {services.map((replica, index) => (
            <button key={replica.service} type="button" aria-pressed={index === selected} onClick={() => select(index)}>
              {SERVICE_LABELS[replica.service]}
            </button>
          ))}
        </div>
      )}
      <dl class="connection">
        {Object.entries(lines).map(([label, text]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>
              <Copyable name={label} text={text} />
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
