import type { Random } from "../../generate/random.ts";
import type { Person, Sheet, Spreadsheet } from "../model.ts";
import type { DriveData } from "./drive.ts";
import { type CompanyContext, type Input, ServiceData } from "./service-data.ts";

export class SheetsData extends ServiceData {
  readonly spreadsheets: Spreadsheet[] = [];
  readonly sheets: Sheet[] = [];
  readonly #drive: DriveData;

  constructor(company: CompanyContext, random: Random, drive: DriveData) {
    super(company, random);
    this.#drive = drive;
  }

  addAccount({ googleId, email, name }: Person): string {
    this.addRows("users", { id: googleId, email, display_name: name });
    return googleId;
  }

  /** Adds a spreadsheet of the acting user's, and its Drive file. It needs at least one sheet. */
  addSpreadsheet({ title, parent }: Omit<Spreadsheet, "id">): Spreadsheet {
    const { me } = this.company;
    const { id } = this.#drive.addItem(
      { name: title, parent },
      { mime_type: "application/vnd.google-apps.spreadsheet", modified_time: this.company.pickPastTime(1, 10) },
    );
    const spreadsheet = { id, title, parent };
    this.spreadsheets.push(spreadsheet);
    this.addRows("spreadsheets", { id, title, owner_id: me.googleId, time_zone: me.timeZone });
    return spreadsheet;
  }

  /** Adds a tab after the spreadsheet's others. */
  addSheet(input: Input<Sheet, "spreadsheet" | "title" | "headers" | "rows">): Sheet {
    const { spreadsheet, title, headers, rows } = input;
    const gid = this.sheets.some((other) => other.spreadsheet === spreadsheet) ? Number(this.random.digits(9)) : 0;
    const sheet = { id: this.random.hex(10), gid, ...input };
    this.sheets.push(sheet);
    this.addRows("sheets", {
      id: sheet.id,
      gid: sheet.gid,
      title,
      headers,
      spreadsheet_id: spreadsheet.id,
      frozen_row_count: 1,
      value_input_option: "USER_ENTERED",
    });
    for (const cells of rows) this.addRows("rows", { sheet_id: sheet.id, cells });
    return sheet;
  }
}
