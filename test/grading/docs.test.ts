import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { compileSpec, evaluate, getSpecJsonSchema, SPEC_LIMITS } from "../../src/assertions/index.ts";
import { client } from "./benchmark.ts";

const page = readFileSync(new URL("../../docs/assertions.md", import.meta.url), "utf8");
const blocks = (language) =>
  Array.from(page.matchAll(new RegExp(`^\`\`\`${language}\n([^\`]+)`, "gm")), ([, text]) => text);
const diff = JSON.parse(blocks("json")[0]);
const record = {
  answer: "ENG-7 has cost us $1,250.00 since March 3.",
  listRows: ({ name }) => diff.inserts.filter((row) => row.__table__ === name),
  listCalls: () =>
    ["conversations.history", "chat.postMessage"].map((operation, index) => ({
      sequence: index + 1,
      operation,
      refused: false,
      arguments: { channel: "C01" },
    })),
};
const { services } = await client.listServices();
const tables = services
  .filter(({ name }) => ["slack", "linear", "calendar"].includes(name))
  .flatMap((service) => service.tables);

it.each(blocks("yaml"))("example %# of the reference does what its comment says", (text) => {
  const [, outcome, message] = /^# (passes|fails|rejected)(?:: (.*))?/.exec(text);
  if (outcome === "rejected") return expect(() => compileSpec(parse(text), tables)).toThrow(message);
  const { failures, reward } = evaluate(compileSpec(parse(text), tables), diff, record);
  if (outcome === "passes") expect(failures).toEqual([]);
  else expect(failures[0]).toContain(message);
  expect(reward).toBe(Number(/# reward: (.*)/.exec(text)?.[1] ?? outcome === "passes"));
});

it("the reference names every key, operator and limit", () => {
  const names = new Set();
  JSON.stringify(getSpecJsonSchema(), (key, value) => {
    if (key === "properties") for (const name of Object.keys(value)) names.add(name);
    return value;
  });
  const code = page.match(/`[^`\n]+`/g).join(" ");
  expect([...names].filter((name) => !code.includes(name))).toEqual([]);
  for (const limit of Object.values(SPEC_LIMITS)) expect(page).toContain(limit.toLocaleString("en-US"));
});
