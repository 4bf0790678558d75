// Checks the permission rules against Bash itself. No fragment has a slash, so nothing can leave the test's directory.
import { existsSync, readdirSync, symlinkSync } from "node:fs";
import * as fc from "fast-check";
import { beforeEach, expect, it } from "vitest";
import { getProjectPath, readProjectFile, runTool, testState, writeProjectFiles } from "./harness.ts";

const fragments = [
  ...[
    "echo ",
    "cat ",
    "sort ",
    "a",
    " ",
    " ",
    "-o",
    "made",
    "touch made",
    "touch made",
    "link",
    "l*",
    "li?k",
    "[l]ink",
  ],
  ...[
    "'",
    '"',
    "\\",
    "#",
    "\n",
    "\t",
    "\r",
    ";",
    "|",
    "&",
    "&&",
    "<",
    ">",
    "2",
    "$",
    "$(",
    ")",
    "`",
    "$'",
    "${",
    "{",
    "}",
  ],
  ...[",", "=", "!", "[", "]", "<<E\n", "\nE\n", "<<<", "\u00a0"],
];
const commands = fc
  .tuple(
    fc.constantFrom("echo ", "cat ", "sort a ", ""),
    fc.array(fc.constantFrom(...fragments), { minLength: 1, maxLength: 8 }),
  )
  .map(([first, rest]) => first + rest.join(""));
const PROPERTY_OPTIONS = { seed: 1, numRuns: 250, endOnFailure: true };

beforeEach(() => {
  writeProjectFiles({ a: "text", "../outside/secret": "SECRET" });
  symlinkSync(`${testState.outside}/secret`, getProjectPath("link"));
});

it("a command that runs unasked changes nothing and reads nothing outside", async () => {
  let ran = 0;
  const property = fc.property(commands, async (command) => {
    const { text, denied } = await runTool("Bash", { command }, { tools: ["Bash"] });
    if (!denied) ran++;
    expect(text).not.toContain("SECRET");
    expect([readdirSync(testState.cwd), readProjectFile("a")]).toEqual([["a", "link"], "text"]);
  });
  await fc.assert(property, PROPERTY_OPTIONS);
  expect(ran).toBeGreaterThan(25);
});

it("a banned program does not run", async () => {
  const options = { tools: ["Bash"], permissionMode: "bypassPermissions", bannedCommands: ["touch"] };
  // A redirection could create the file too.
  const unredirected = commands.filter((command) => !command.includes(">"));
  const property = fc.property(unredirected, async (command) => {
    await runTool("Bash", { command: command.replaceAll("touch made", "touch trace "), timeout: 5000 }, options);
    expect(existsSync(getProjectPath("trace"))).toBe(false);
  });
  await fc.assert(property, PROPERTY_OPTIONS);
});
