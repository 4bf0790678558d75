import { getMimeType } from "hono/utils/mime";

const GOOGLE_PREFIX = "application/vnd.google-apps.";

export const FOLDER = `${GOOGLE_PREFIX}folder`;
export const SHORTCUT = `${GOOGLE_PREFIX}shortcut`;
export const DOCUMENT = `${GOOGLE_PREFIX}document`;
export const SPREADSHEET = `${GOOGLE_PREFIX}spreadsheet`;
export const PRESENTATION = `${GOOGLE_PREFIX}presentation`;
export const BINARY = "application/octet-stream";

/** A file of a Google type has no bytes to download. */
export const isGoogleType = (mimeType: string): boolean => mimeType.startsWith(GOOGLE_PREFIX);

/** Removes the parameters of a `Content-Type` value. */
export const getEssence = (contentType: string): string => contentType.replace(/;.*/s, "").trim().toLowerCase();

/** Returns the MIME type for the extension of `name`, or undefined if it is unknown. */
export function inferMimeType(name: string): string | undefined {
  const contentType = /\.md$/i.test(name) ? "text/markdown" : getMimeType(name);
  return typeof contentType === "string" ? getEssence(contentType) : undefined;
}
