import type { VNode } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { formatFileSize } from "../../protocol/text.ts";
import type { ViewFile, ViewSource } from "../../protocol/views.ts";
import { callPlatform } from "../api.ts";
import { useResource } from "../resource.ts";
import { useActionState } from "../ui/actions.tsx";
import { ErrorMessage } from "../ui/layout.tsx";
import { Icon } from "./icons.tsx";
import { ViewContext } from "./location.ts";

const IMAGE_NAME = /\.(png|jpe?g|gif|webp|avif|bmp)$/i;
const MAX_IMAGE_BYTES = 10 * 1024 * 1024;
const MAX_TEXT_LENGTH = 40_000;
const PATCH_LINE_CLASSES: Record<string, string> = { "+": "added", "-": "removed", "@": "hunk" };

/** A file's content is shown as text, or as decoded pixels, so that nothing in it can run. */
export function FilePreview({ file, isOpen }: { file: ViewFile; isOpen: boolean }): VNode {
  const { source } = useContext(ViewContext);
  const { busy, error, start } = useActionState();
  const { name, size, text, sha256, canDownload } = file;
  const isImage = !!sha256 && IMAGE_NAME.test(name) && (size ?? 0) <= MAX_IMAGE_BYTES;
  const download = (event: Event): void => {
    event.preventDefault();
    void start(async () => saveBlob(name, await loadBlob(source, file)));
  };
  return (
    <div class="file-preview">
      <details open={isOpen || isImage}>
        <summary>
          <Icon name={isImage ? "image" : "document"} />
          <bdi>{name}</bdi>
          <span class="muted">{typeof size === "number" && formatFileSize(size)}</span>
        </summary>
        {isImage ? (
          <ImagePreview file={file} />
        ) : text ? (
          <TextPreview file={file} text={text} />
        ) : (
          <p class="muted">No preview.</p>
        )}
      </details>
      {canDownload && (
        <button
          type="button"
          class="quiet"
          aria-label={`Download ${name}`}
          title="Download"
          aria-busy={busy}
          onClick={download}
        >
          <Icon name="download" />
        </button>
      )}
      {error && <ErrorMessage error={error} />}
    </div>
  );
}

function TextPreview({ file: { isPatch, size }, text }: { file: ViewFile; text: string }): VNode {
  const shown = text.slice(0, MAX_TEXT_LENGTH);
  const renderLine = (line: string): VNode => (
    <span class={`line ${PATCH_LINE_CLASSES[line[0] ?? ""] ?? ""}`}>{line}</span>
  );
  return (
    <>
      <pre>{isPatch ? shown.split("\n").map(renderLine) : shown}</pre>
      {new Blob([shown]).size < (size ?? 0) && <p class="muted">The preview ends here.</p>}
    </>
  );
}

function ImagePreview({ file }: { file: ViewFile }): VNode {
  const { source } = useContext(ViewContext);
  const canvas = useRef<HTMLCanvasElement>(null);
  const { data: bitmap, error } = useResource(
    async () => createImageBitmap(await loadBlob(source, file)),
    [file.sha256],
  );
  useLayoutEffect(() => {
    if (bitmap) canvas.current?.getContext("2d")?.drawImage(bitmap, 0, 0);
  }, [bitmap]);
  if (!bitmap) return <p class="muted">{error ? "No preview." : "Loading…"}</p>;
  return <canvas ref={canvas} width={bitmap.width} height={bitmap.height} role="img" aria-label={file.name} />;
}

/** The blob's type is one that no browser renders. */
async function loadBlob(source: ViewSource, { sha256, text }: ViewFile): Promise<Blob> {
  const parts: BlobPart[] = sha256 ? [] : [text ?? ""];
  for (let offset: number | null = 0; sha256 && offset !== null;) {
    const chunk: { base64: string; nextOffset: number | null } = await callPlatform("readFile", {
      params: { sha256 },
      query: { ...source, offset },
    });
    parts.push(Uint8Array.from(atob(chunk.base64), (character) => character.charCodeAt(0)));
    offset = chunk.nextOffset;
  }
  return new Blob(parts, { type: "application/octet-stream" });
}

function saveBlob(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
