import { randomUUID } from "node:crypto";
import { zipSync } from "fflate";
import { expect, onTestFinished } from "vitest";
import { AgentDiff, playSteps } from "../../dist/index.js";
import { createTempDirectory, runCommand } from "../support/command.ts";
import { serverUrl } from "../support/server.ts";

export const client = new AgentDiff({ baseUrl: serverUrl });

export const prefixKeys = (prefix, files) =>
  Object.fromEntries(Object.entries(files).map(([name, value]) => [prefix + name, value]));
export const zip = (files, options) =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([name, value]) => [
        name,
        Buffer.from(typeof value === "string" ? value : JSON.stringify(value)),
      ]),
    ),
    options,
  );

export async function runImport(files, args, { cwd = createTempDirectory(files), env } = {}) {
  const name = `export_${randomUUID()}`;
  return { name, cwd, ...(await runCommand(["import", "--url", serverUrl, "--name", name, ...args], { cwd, env })) };
}

/** Imports the files, and opens an environment of the template. */
export async function openImport(files, args = Object.keys(files), options = {}) {
  const { name, code, stderr, cwd } = await runImport(files, args, options);
  expect(code, stderr).toBe(0);
  const env = await client.openEnv({ templateName: name });
  onTestFinished(env.close);
  const request = async (path, step) => (await playSteps(env, [{ path, ...step }]))[0].body;
  return { env, request, name, stderr, cwd };
}

export async function dumpRows({ environmentId }) {
  const tables = (await client.listTables(environmentId)).tables.filter(({ rowCount }) => rowCount > 0);
  const pages = await Promise.all(tables.map(({ name, service }) => client.getTable(environmentId, name, { service })));
  return JSON.stringify(pages.map(({ rows }) => rows));
}
