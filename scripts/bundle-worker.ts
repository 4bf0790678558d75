import { build, type Metafile } from "esbuild";

/** Bundles a Worker for the embedded server. `wrangler` makes its own bundle from the same source. */
export async function bundleWorker(entryPoint: string, outfile: string): Promise<Metafile> {
  const { metafile } = await build({
    entryPoints: [entryPoint],
    outfile,
    bundle: true,
    metafile: true,
    format: "esm",
    target: "es2024",
    conditions: ["workerd", "worker", "browser"],
    external: ["cloudflare:*", "node:*"],
    loader: { ".sql": "text" },
    define: { "process.env.NODE_ENV": '"production"' },
    // Bundled CommonJS libraries still require Node's own modules, which workerd provides.
    banner: { js: 'import { createRequire } from "node:module"; const require = createRequire("/worker.js");' },
  });
  return metafile;
}
