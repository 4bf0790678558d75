import type { VNode } from "preact";
import type { EnvironmentInfo } from "../../protocol/environments.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { callPlatform } from "../api.ts";
import { useNow } from "../resource.ts";
import { DialogAction } from "../ui/actions.tsx";
import { TimeLeft } from "../ui/labels.tsx";

const WARNING_MS = 5 * 60_000;
const EXTENSION_SECONDS = { "30 minutes": 1800, "2 hours": 7200, "1 day": 86_400 };

interface ExpiryProps {
  environment: EnvironmentInfo;
}

export function ExtendAction({ environment: { environmentId, expiresAt } }: ExpiryProps): VNode {
  const extend = ({ seconds }: Record<string, string>): Promise<unknown> => {
    const remainingSeconds = Math.ceil((Date.parse(expiresAt) - Date.now()) / 1000);
    const ttlSeconds = Math.min(Math.max(0, remainingSeconds) + Number(seconds), LIMITS.ttlSeconds);
    return callPlatform("setTtl", { params: { id: environmentId }, body: { ttlSeconds } });
  };
  return (
    <DialogAction label="Extend" title="Keep this environment longer" run={extend}>
      <label>
        Add
        <select name="seconds">
          {Object.entries(EXTENSION_SECONDS).map(([label, seconds]) => (
            <option key={label} value={seconds}>
              {label}
            </option>
          ))}
        </select>
      </label>
    </DialogAction>
  );
}

export function ExpiryWarning({ environment }: ExpiryProps): VNode | null {
  if (Date.parse(environment.expiresAt) - useNow(1000) > WARNING_MS) return null;
  return (
    <section class="banner actions" aria-label="Expiry">
      <p class="hint">
        <span role="status">The environment expires soon, and its rows and open runs are then lost.</span> Time left:{" "}
        <TimeLeft until={environment.expiresAt} />
      </p>
      <ExtendAction environment={environment} />
    </section>
  );
}

/** @param error The 410 response to a request for an environment. */
export function describeEnding(error: Error | undefined): string {
  return error?.message.includes("has expired") ? "has expired" : "has been deleted";
}
