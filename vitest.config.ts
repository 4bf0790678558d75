import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { cloudflareTest } from "@cloudflare/vitest-plugin";
import { defineConfig } from "vitest/config";
import { WORKER_CONFIG } from "./src/server/runtime-options.ts";

// The plugin installs an older workerd of its own. Use the one that the product runs on.
process.env.MINIFLARE_WORKERD_PATH = createRequire(import.meta.resolve("miniflare"))("workerd").default;

const inWorkerd = ["test/workerd/**/*.test.ts"];
const serverless = ["test/{agent,assertions}/**/*.test.ts"];
const timeouts = { testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    // The default leaves one core free, so on two cores it runs one file at a time. Most files wait for a server.
    maxWorkers: Math.max(3, availableParallelism()),
    projects: [
      { test: { name: "node", include: serverless, ...timeouts } },
      {
        test: {
          name: "server",
          include: ["test/**/*.test.ts"],
          exclude: [...inWorkerd, ...serverless, "test/{browser,cluster}/**"],
          globalSetup: "test/support/global-setup.ts",
          ...timeouts,
        },
      },
      {
        plugins: [
          cloudflareTest({
            main: "test/workerd/worker.ts",
            miniflare: {
              compatibilityDate: WORKER_CONFIG.compatibilityDate,
              durableObjects: { SCRATCH: { className: "Scratch", useSQLite: true } },
            },
          }),
        ],
        test: { name: "workerd", include: inWorkerd, ...timeouts },
      },
    ],
  },
});
