// Opens and creates spreadsheets for a request, and checks the acting user's access to them.
import { createOperationFactory } from "../../../service-kit/operation.ts";
import type { ServiceContext } from "../../../service-kit/service.ts";
import type { GoogleContext } from "../common/api.ts";
import { createGoogleError, createInvalidError, createNotFoundError } from "../common/errors.ts";
import { getDriveLink, type Role, type SpreadsheetIdentity } from "../common/links.ts";
import { recalculateFormulas } from "./formulas/recalculate.ts";
import { containsBounds, intersectsBounds } from "./ranges.ts";
import { type ProtectedRangeRecord, spreadsheets, type User } from "./tables.ts";
import { type SheetRange, Workbook } from "./workbook.ts";

export type SheetsContext = GoogleContext<User>;

/** A spreadsheet that the acting user has opened. */
export interface Session {
  context: SheetsContext;
  workbook: Workbook;
  /** Without Drive, every user but the owner is a writer. */
  role: Role;
}

export const defineOperation = createOperationFactory<SheetsContext, object>();

/** Generates a `sheetId`, a `protectedRangeId` or a `metadataId`. These are positive 32-bit integers. */
export const generateId = ({ ids }: Pick<ServiceContext, "ids">): number => Number(ids.digits(9));

const createPermissionError = () => createGoogleError(403, "forbidden", "The caller does not have permission");

/** Opens a spreadsheet for reading. Formulas that read the clock are brought up to date, in memory only. */
export function openSpreadsheet(context: SheetsContext, id: string): Session {
  const session = createSession(context, id);
  if (session.workbook.sheets.some(({ isVolatile }) => isVolatile)) recalculateFormulas(session.workbook);
  return session;
}

function createSession(context: SheetsContext, id: string): Session {
  const record = context.store.get(spreadsheets, { id });
  if (!record) throw createNotFoundError("Requested entity was not found.");
  const drive = getDriveLink(context);
  const role = drive ? drive.getRole(id) : record.owner_id === context.userId ? "owner" : "writer";
  if (!role) throw createPermissionError();
  return { context, workbook: new Workbook(record, context), role };
}

/**
 * Runs `edit`, then recalculates and saves the spreadsheet.
 *
 * @param edit - Returns the function that builds the response, which is called after the recalculation.
 */
export function editSpreadsheet(context: SheetsContext, id: string, edit: (session: Session) => () => object): object {
  const session = createSession(context, id);
  if (session.role !== "owner" && session.role !== "writer") throw createPermissionError();
  const createResponse = edit(session);
  session.workbook.save();
  getDriveLink(context)?.recordEdit({ id, title: session.workbook.record.title });
  return createResponse();
}

/** Inserts a spreadsheet that has no sheets yet, owned by the acting user. */
export function insertSpreadsheet(context: ServiceContext, { id, title }: SpreadsheetIdentity): Workbook {
  return new Workbook(context.store.insert(spreadsheets, { id, title, owner_id: context.userId }), context);
}

export function canEditProtectedRange({ context, role }: Session, record: ProtectedRangeRecord): boolean {
  const email = context.user.email.toLowerCase();
  if (role !== "writer") return role === "owner";
  return record.warning_only || record.editors.some((editor) => editor.toLowerCase() === email);
}

export const createProtectionError = () =>
  createInvalidError(
    "You are trying to edit a protected cell or object. Please contact the spreadsheet owner to remove protection if you need to edit.",
  );

/** Throws 400 if `bounds` overlaps a protected range that the acting user cannot edit. */
export function checkEditable(session: Session, { sheet, bounds }: SheetRange): void {
  if (session.role === "owner") return;
  const isBlocked = session.workbook.protectedRanges.items.some(
    (record) =>
      record.sheet_id === sheet.record.id &&
      intersectsBounds(record.range, bounds) &&
      !record.unprotected_ranges?.some((range) => containsBounds(range, bounds)) &&
      !canEditProtectedRange(session, record),
  );
  if (isBlocked) throw createProtectionError();
}
