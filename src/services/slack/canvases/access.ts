import { decodeRow } from "../../../service-kit/store.ts";
import type { SlackContext } from "../context.ts";
import { throwSlackError } from "../errors.ts";
import { canvasAccess, canvases } from "../tables/index.ts";
import { getViewerParameters, IS_MEMBER, IS_VISIBLE } from "../workspace/channels.ts";
import { isAdmin } from "../workspace/users.ts";

/** A canvas, with the caller's level of access to it. */
export type Canvas = typeof canvases.$inferSelect & { access: "read" | "write" | "owner" };

/** The file type filters that match canvases. */
export const CANVAS_TYPES = ["all", "canvas", "canvases", "spaces"];

/** Returns SQL for whether the canvas `v` has a tab or a grant, at one of `levels`, that applies to the caller. */
const buildAccessCondition = (channelCondition: string, levels: string): string => `(
  EXISTS (SELECT 1 FROM slack_channels c WHERE c.channel_id = v.channel_id AND ${channelCondition})
  OR EXISTS (SELECT 1 FROM slack_canvas_access a LEFT JOIN slack_channels c ON c.channel_id = a.grantee_id
    WHERE a.canvas_id = v.canvas_id AND a.access_level IN (${levels}) AND (a.grantee_id = ?1 OR ${channelCondition})))`;

/** SQL conditions on a canvas `v`. Bind `?1` to `?3` with `getViewerParameters`. */
export const IS_CANVAS_VISIBLE = `(v.user_id = ?1 OR ${buildAccessCondition(IS_VISIBLE, "'read', 'write'")})`;
const IS_WRITABLE = buildAccessCondition(IS_MEMBER, "'write'");

export function findCanvas(context: SlackContext, id: string): Canvas | undefined {
  const [row] = context.store.query(
    `SELECT v.*, CASE WHEN v.user_id = ?1 THEN 'owner' WHEN ${IS_WRITABLE} THEN 'write' ELSE 'read' END AS access
     FROM slack_canvases v WHERE v.canvas_id = ?4 AND ${IS_CANVAS_VISIBLE}`,
    ...getViewerParameters(context),
    id,
  );
  return row && (decodeRow(canvases, row) as Canvas);
}

export function requireCanvas(context: SlackContext, id: string): Canvas {
  return findCanvas(context, id) ?? throwSlackError("canvas_not_found");
}

export function requireWritableCanvas(context: SlackContext, id: string): Canvas {
  const canvas = requireCanvas(context, id);
  return canvas.access === "read" ? throwSlackError("restricted_action") : canvas;
}

/** Deletes a canvas and its grants if the caller is its owner or an admin. Otherwise throws the error `code`. */
export function deleteCanvas({ store, caller }: SlackContext, { canvas_id, access }: Canvas, code: string): void {
  if (access !== "owner" && !isAdmin(caller)) throwSlackError(code);
  for (const table of [canvases, canvasAccess]) store.delete(table, { canvas_id });
}
