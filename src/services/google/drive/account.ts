// The methods that describe the account as a whole.
import { z } from "zod";
import { LIMITS } from "../../../protocol/limits.ts";
import { selectSubtreeIds } from "./access.ts";
import { defineOperation } from "./context.ts";
import { listFormats } from "./conversion.ts";
import { Serializer } from "./resources.ts";

export const accountOperations = [
  defineOperation({
    name: "about.get",
    description: "Gets the user, their storage use, and the import and export formats.",
    method: "GET",
    path: "/about",
    query: z.object({ fields: z.string().optional().describe("Required, such as user") }),
    run(context) {
      const { store, user } = context;
      const sumSizes = (condition: string, ...values: string[]): string => {
        const sql = `SELECT total(size) AS size FROM drive_files WHERE coalesce(owner_email, ?1) = ?1 AND ${condition}`;
        return String(store.query(sql, user.email, ...values)[0]?.size);
      };
      const buildQuota = (): object => {
        const trashedIds = JSON.stringify([...selectSubtreeIds(store, "SELECT id FROM drive_files WHERE trashed = 1")]);
        const usage = sumSizes("1");
        return {
          usage,
          usageInDrive: usage,
          usageInDriveTrash: sumSizes("id IN (SELECT value FROM json_each(?2))", trashedIds),
        };
      };
      return {
        kind: "drive#about",
        user: new Serializer(context).serializeUser(user.email),
        // It reads every file's row.
        storageQuota: /\*|storageQuota/.test(context.request.query.get("fields") ?? "") ? buildQuota() : undefined,
        ...listFormats(),
        maxUploadSize: String(LIMITS.fileBytes),
        canCreateDrives: false,
      };
    },
  }),
  defineOperation({
    name: "drives.list",
    description: "Lists the user's shared drives. The replica's accounts have none.",
    method: "GET",
    path: "/drives",
    run: () => ({ kind: "drive#driveList", drives: [] }),
  }),
];
