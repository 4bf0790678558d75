import type { VNode } from "preact";
import type { ActivityModel, Grading } from "./activity-model.ts";
import { DiffView } from "./diff-view.tsx";
import { Timeline } from "./timeline.tsx";

/** The diff and the requests that caused it. `grading` is absent while the run is in progress. */
export function Activity({ model, grading }: { model: ActivityModel; grading?: Grading }): VNode {
  const empty = grading ? "Nothing changed." : "Nothing has changed yet. Changes appear here as the agent works.";
  return (
    <div class="split">
      <DiffView model={model} grading={grading} empty={empty} />
      <Timeline model={model} live={!grading} />
    </div>
  );
}
