// The calls between Drive and Sheets, in an environment that has both. A spreadsheet's id is its Drive file's id.
// Drive stores its parent, trash state and sharing, and Sheets stores its content. Each stores the name.
import type { ServiceContext } from "../../../service-kit/service.ts";

/** The roles on a Drive file, from least to most access. */
export const ROLES = ["reader", "commenter", "writer", "owner"] as const;

export type Role = (typeof ROLES)[number];

export interface SpreadsheetIdentity {
  id: string;
  title: string;
}

/** What Drive implements for Sheets. */
export interface DriveLink {
  /** Returns the acting user's role on the file, or undefined if they have no access. */
  getRole(id: string): Role | undefined;
  /** Adds the file of a spreadsheet that the acting user has created in Sheets. */
  createFile(spreadsheet: SpreadsheetIdentity): void;
  /** Records a write to the spreadsheet: sets the file's modification time, and its name to `title`. */
  recordEdit(spreadsheet: SpreadsheetIdentity): void;
}

/** What Sheets implements for Drive. No method checks access or calls `DriveLink`. */
export interface SheetsLink {
  listSpreadsheets(): (SpreadsheetIdentity & { ownerEmail: string | null })[];
  /** Creates a spreadsheet with one empty sheet. */
  createSpreadsheet(spreadsheet: SpreadsheetIdentity): void;
  copySpreadsheet(sourceId: string, copy: SpreadsheetIdentity): void;
  renameSpreadsheet(spreadsheet: SpreadsheetIdentity): void;
  deleteSpreadsheet(id: string): void;
  /** Returns the displayed text of each sheet, in tab order, without trailing empty rows. */
  readSheets(id: string): { title: string; rows: string[][] }[];
  /** Replaces all sheets with one that holds `rows`, parsed as `USER_ENTERED`, as a CSV import does. */
  replaceSheets(id: string, rows: string[][]): void;
}

export const getDriveLink = (context: Pick<ServiceContext, "getLink">): DriveLink | undefined =>
  context.getLink("drive") as DriveLink | undefined;

export const getSheetsLink = (context: Pick<ServiceContext, "getLink">): SheetsLink | undefined =>
  context.getLink("sheets") as SheetsLink | undefined;
