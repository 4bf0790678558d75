import { hasAbility } from "../access.ts";
import type { BoxContext } from "../context.ts";
import { contents, type File } from "../tables/items.ts";
import type { Field, Serialized } from "./fields.ts";

/** Formats whose bytes can be UTF-8, but are not the document's text. */
const ENCODED_EXTENSIONS = new Set(["eps", "pdf", "ps", "rtf", "svg"]);

/** Returns the `sha256` of a version's `extracted_text`. Only a UTF-8 text file has one, which is its content. */
export function findExtractedText(context: BoxContext, file: File, versionId: string): string | undefined {
  const sha256 = context.store.get(contents, { id: versionId })?.content;
  const isText = sha256 && typeof context.getFile(sha256)?.text === "string";
  return isText && !ENCODED_EXTENSIONS.has(file.extension?.toLowerCase() ?? "") ? sha256 : undefined;
}

export function serializeTextRepresentation(context: BoxContext, fileId: string, versionId: string): Serialized {
  const [file, version] = [fileId, versionId].map(encodeURIComponent);
  const url = `${context.baseUrl}/2.0/internal_files/${file}/versions/${version}/representations/extracted_text`;
  return {
    representation: "extracted_text",
    properties: {},
    info: { url },
    status: { state: "success" },
    content: { url_template: `${url}/content/{+asset_path}` },
  };
}

/** Without the `x-rep-hints` header, Box lists a file's representations without `status` and `content`. */
export const representations: Field<File> = (context) => (file) => {
  const hints = context.headers.get("x-rep-hints");
  const isListed =
    (!hints || /[[,]\s*extracted_text\b/.test(hints)) &&
    hasAbility(context, "download", file) &&
    findExtractedText(context, file, file.current_version_id);
  if (!isListed) return { entries: [] };
  const entry = serializeTextRepresentation(context, file.id, file.current_version_id);
  return { entries: [hints ? entry : { ...entry, status: undefined, content: undefined }] };
};
