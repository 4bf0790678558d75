import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { startServer } from "../../dist/server/index.js";

function findChromium() {
  const directories = (process.env.PATH ?? "").split(delimiter);
  const paths = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    directories.map((directory) => join(directory, name)),
  );
  const path = process.env.CHROMIUM_PATH ?? paths.find(existsSync);
  if (!path) throw new Error("The browser tests need chromium on PATH, or its path in CHROMIUM_PATH.");
  return path;
}

/** Starts the one browser and the one keyless server that the test files share. */
export default async function setup(project) {
  const browser = await chromium.launchServer({
    host: "127.0.0.1",
    executablePath: findChromium(),
    // Users have this cache, which Playwright turns off.
    ignoreDefaultArgs: ["--disable-back-forward-cache"],
    args: ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"],
  });
  const server = await startServer().catch(async (error) => {
    await browser.close();
    throw error;
  });
  project.provide("browserUrl", browser.wsEndpoint());
  project.provide("serverUrl", server.url);
  return () => Promise.all([browser.close(), server.close()]);
}
