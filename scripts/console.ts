import { mkdir, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { build } from "esbuild";
import { ASSETS_PATH, type Bundle } from "../src/protocol/console-pages.ts";

/** Bundles the console's browser code into one text file, so that the Worker needs no asset binding to serve it. */
export async function generateConsole(): Promise<void> {
  const { outputFiles } = await build({
    entryPoints: ["main.tsx", "styles/main.css", "icon.svg"].map((path) => `src/console/${path}`),
    entryNames: "[name]-[hash]",
    outdir: "assets",
    write: false,
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    target: "es2023",
    loader: { ".svg": "copy" },
  });
  const assets = Object.fromEntries(outputFiles.map(({ path, text }) => [basename(path), text]));
  const url = (pattern: RegExp): string => `${ASSETS_PATH}/${Object.keys(assets).find((name) => pattern.test(name))}`;
  const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Agent Diff</title>
<link rel="icon" href="${url(/\.svg$/)}">
<link rel="stylesheet" href="${url(/\.css$/)}">
<script type="module" src="${url(/^main-.*\.js$/)}"></script>
<body><noscript>The console needs JavaScript.</noscript></body>
</html>`;
  await mkdir("src/worker/generated", { recursive: true });
  await writeFile("src/worker/generated/console.txt", JSON.stringify({ page, assets } satisfies Bundle));
}
