// Drive's side of its link with Sheets.
import type { ServiceContext } from "../../../service-kit/service.ts";
import { toTimestamp } from "../../../service-kit/time.ts";
import { type DriveLink, getSheetsLink } from "../common/links.ts";
import { AccessResolver } from "./access.ts";
import type { DriveContext } from "./context.ts";
import { getPermissionId } from "./grantees.ts";
import { SPREADSHEET } from "./mime-types.ts";
import { createSpreadsheet, insertFile, updateFile } from "./mutations.ts";
import { files, permissions, type User, users } from "./tables.ts";

const toDriveContext = (context: ServiceContext): DriveContext => ({
  ...context,
  user: context.store.get(users, { id: context.userId }) as User,
});

export function createLink(serviceContext: ServiceContext): DriveLink {
  const context = toDriveContext(serviceContext);
  return {
    getRole(id) {
      const file = context.store.get(files, { id });
      return file && new AccessResolver(context).getRole(file);
    },
    createFile: ({ id, title }) => insertFile(context, { id, name: title, mime_type: SPREADSHEET }),
    recordEdit({ id, title }) {
      const file = context.store.get(files, { id });
      const modification = { modified_time: toTimestamp(context.now), modified_by: context.user.email };
      if (file) updateFile(context, file, { name: title, ...modification, revision_time: modification.modified_time });
    },
  };
}

/**
 * Adds each spreadsheet that only one of the two templates lists to the other service. Where both list it, Drive takes
 * the name from Sheets.
 */
export function reconcileLinks(serviceContext: ServiceContext): void {
  const sheets = getSheetsLink(serviceContext);
  if (!sheets) return;
  const { store, user } = toDriveContext(serviceContext);
  const spreadsheets = sheets.listSpreadsheets();
  for (const { id, title, ownerEmail } of spreadsheets) {
    const columns = { name: title, mime_type: SPREADSHEET };
    const file = store.get(files, { id });
    if (file) {
      if (file.name !== title || file.mime_type !== SPREADSHEET) store.update(files, { id }, columns);
      continue;
    }
    const owner_email = ownerEmail?.toLowerCase() ?? user.email;
    store.insert(files, { id, ...columns, owner_email });
    if (owner_email === user.email) continue;
    // Without Drive, the acting user can edit every spreadsheet of the template.
    const grantee = { id: getPermissionId(user.email), type: "user", email_address: user.email } as const;
    store.insert(permissions, { file_id: id, ...grantee, role: "writer" });
  }
  const spreadsheetIds = new Set(spreadsheets.map(({ id }) => id));
  for (const file of store.all(files, { mime_type: SPREADSHEET })) {
    if (!spreadsheetIds.has(file.id)) createSpreadsheet(sheets, file, file.text);
    if (file.text !== null) store.update(files, { id: file.id }, { text: null });
  }
}
