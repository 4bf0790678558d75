import type { VNode } from "preact";
import { Names } from "../tables/names.tsx";
import type { ActivityModel } from "./activity-model.ts";

/** @param props.actor `agent`, `system` or `user:ID`. */
export function ActorChip({ actor, service, model }: { actor: string; service: string; model: ActivityModel }): VNode {
  const [, userId] = /^user:(.*)/s.exec(actor) ?? [];
  return (
    <span class="chip actor">
      by {userId ?? actor}{" "}
      {userId && <Names loader={model.names} references={[{ service, isUser: true, id: userId }]} />}
    </span>
  );
}
