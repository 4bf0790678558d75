import type { StoredFile } from "../../../service-kit/service.ts";
import type { DriveFile } from "./tables.ts";

/** The columns that hold the content of a file or a revision. */
export type Content = Pick<DriveFile, "content" | "text" | "md5" | "size">;

export const pickContent = ({ content, text, md5, size }: Content): Content => ({ content, text, md5, size });

export function toBinaryContent({ sha256, text, md5, size }: StoredFile): Content {
  const isTextComplete = text !== null && Buffer.byteLength(text) === size;
  return { content: sha256, text, md5: isTextComplete ? null : md5, size };
}

export const toTextContent = (text: string): Content => ({
  content: null,
  text,
  md5: null,
  size: Buffer.byteLength(text),
});
