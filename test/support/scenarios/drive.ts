import type { Scenario } from "../scenario.ts";

export const scenario: Scenario = {
  service: "drive",
  template: "drive_starter",
  read: { path: "/drive/v3/files?q=trashed%3Dfalse" },
  write: { path: "/drive/v3/files", json: { name: "A folder", mimeType: "application/vnd.google-apps.folder" } },
  entity: "files",
};
