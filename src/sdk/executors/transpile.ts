import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type BuildFailure, build, formatMessages, type Plugin } from "esbuild";

export interface Source {
  code: string;
  /** Where relative imports are looked up. */
  cwd: string;
  packagesFrom: string;
}

const NODE_FETCH = `
  module.exports = (...request) => fetch(...request);
  Object.assign(module.exports, { default: module.exports, Headers, Request, Response, FormData, Blob });
`;

/** Turns TypeScript into an ES module that can run from any directory, or says why it cannot. */
export async function transpile(source: Source): Promise<{ module: string } | { problem: string; summary: string }> {
  try {
    return { module: await bundle(source) };
  } catch (failure) {
    const { errors } = failure as BuildFailure;
    if (!errors) throw failure;
    if (errors.every(({ text }) => text.startsWith("Top-level return"))) {
      // Agents often write code as the body of a function.
      const wrapped = await bundle({ ...source, code: `await (async () => {${source.code}\n})();` }).catch(() => {});
      if (wrapped) return { module: wrapped };
    }
    const messages = await formatMessages(errors, { kind: "error", color: false });
    return { problem: messages.join(""), summary: `SyntaxError: ${errors[0]?.text}` };
  }
}

async function bundle({ code, cwd, packagesFrom }: Source): Promise<string> {
  const { outputFiles } = await build({
    stdin: { contents: code, loader: "ts", sourcefile: "main.ts", resolveDir: cwd },
    absWorkingDir: cwd,
    outfile: join(cwd, "main.mjs"),
    write: false,
    bundle: true,
    treeShaking: false,
    format: "esm",
    platform: "node",
    target: `node${process.versions.node}`,
    sourcemap: "inline",
    // The code is the program, so `if (require.main === module)` must hold.
    define: { "require.main": "module" },
    tsconfigRaw: {},
    logLevel: "silent",
    plugins: [createPackagePlugin(packagesFrom)],
  });
  return outputFiles[0]?.text ?? "";
}

/** Leaves packages for Node to load, from the caller's installation. */
function createPackagePlugin(resolveDir: string): Plugin {
  return {
    name: "installed-packages",
    setup(bundler) {
      bundler.onResolve({ filter: /^[^./]/ }, async ({ path, kind, pluginData }) => {
        if (pluginData?.nested) return undefined;
        const found = await bundler.resolve(path, { kind, resolveDir, pluginData: { nested: true } });
        if (!found.path && path === "node-fetch") return { path, namespace: "stand-in" };
        // Node rejects a missing package when the import runs, which the code can catch.
        if (!found.path || found.external) return { path, external: true };
        return { path: kind.startsWith("require") ? found.path : pathToFileURL(found.path).href, external: true };
      });
      bundler.onLoad({ filter: /./, namespace: "stand-in" }, () => ({ contents: NODE_FETCH }));
    },
  };
}
