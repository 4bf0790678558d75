// Every command here is harmless if it does run: it touches only the test's own directories.
import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, symlinkSync } from "node:fs";
import { beforeEach, describe, expect, it, vi } from "vitest";
import { getProjectPath, runTool, testState, writeProjectFiles } from "./harness.ts";

const bash = (command, options) => runTool("Bash", { command }, options);
const open = { permissionMode: "bypassPermissions" };

beforeEach(() => {
  writeProjectFiles({
    "a.txt": "b\na\n",
    "src/b.txt": "/api/users\n",
    "../outside/secret.txt": "SECRET",
    "../outside/d/x": "",
  });
  writeProjectFiles({ "links/keep": "", "flags/-omade": "", "flags/z": "" });
  symlinkSync(`${testState.outside}/secret.txt`, getProjectPath("links/leak.txt"));
  symlinkSync(`${testState.outside}/d`, getProjectPath("links/door"));
});

async function expectDenied(command, options) {
  const { denied, text } = await bash(command, options);
  expect(denied).toBe(true);
  expect(text).not.toContain("SECRET");
  expect(existsSync(getProjectPath("made"))).toBe(false);
}

describe("the safe list", () => {
  it.each([
    "ls -la",
    "cat a.txt | sort -r | uniq -c | head -n 1",
    "pwd && echo 'a; touch made' \"b\" || true",
    "wc -l *.txt src/*.txt",
    "grep -rn '/api/' src 2>/dev/null",
    "find . -name '*.txt' -type f -mtime -1",
    "cd . && cut -d/ -f2 < src/b.txt 2>&1",
    "ls # ; touch made",
  ])("runs %s unasked, in plan mode too", async (command) => {
    expect(await bash(command, { permissionMode: "plan" })).toMatchObject({ denied: false, failed: false });
  });

  it.each([
    "ls; touch made",
    "ls\ntouch made",
    "ls && touch made",
    "ls | tee made",
    "ls & touch made",
    "(touch made)",
    "echo $(touch made)",
    'echo "$(touch made)"',
    "echo `touch made`",
    "cat <(touch made)",
    "echo $((a[$(touch made)]))",
    "echo $\\\n(touch made)",
    "cat <<EOF\n$(touch made)\nEOF",
    "ls > made",
    "ls >> made",
    "ls &> made",
    "ls >& made",
    "ls >| made",
    "cat <> made",
    "> made",
    "ls() { touch made; }; ls",
    "PATH=. ls",
    "./ls",
    "env touch made",
    "echo $HOME",
    "sort -o made a.txt",
    "sort -ro made a.txt",
    "sort --out=made a.txt",
    "sort {-o,made} a.txt",
    "sort $'-o' made a.txt",
    'sort "-"o made a.txt',
    "sort \\-o made a.txt",
    "sort --compress-program=true a.txt",
    "uniq a.txt made",
    "uniq - made",
    "find . -exec touch made ;",
    "find . -fprint made",
    "find src -delete",
    "find -L links",
    "rg --pre true a",
    "grep -R SECRET links",
    "grep -e -- -f../outside/secret.txt a.txt",
    "wc --files0-from=../outside/secret.txt",
    "tail -f a.txt --pid=999999999",
    "cat ../outside/secret.txt",
    "cat ~/../outside/secret.txt",
    "cat < ../outside/secret.txt",
    "cat links/leak.txt",
    "cat links/*.txt",
    "cat links/[[:alpha:]]eak.txt",
    "cat l*/leak.txt",
    "cat links/door/../secret.txt",
    "grep SECRET ../outside/s*",
    "echo ../outside/*",
    "cd ../outside && cat secret.txt",
    "constructor",
  ])("does not run %j unasked", (command) => expectDenied(command));

  it("sees a file whose name would become an option", async () => {
    expect((await bash("sort *", { cwd: getProjectPath("flags") })).denied).toBe(true);
  });
});

describe("git", () => {
  const git = (...args) => execFileSync("git", args, { cwd: testState.cwd, stdio: "ignore" });
  beforeEach(() => void git("init"));

  it("may be read", async () => {
    expect(await bash("git status --short && git diff --stat && git branch")).toMatchObject({
      denied: false,
      failed: false,
    });
  });

  it.each([
    "git diff --output=made",
    "git -c core.fsmonitor='touch made' status",
    "git branch made",
    "git diff ../outside/secret.txt a.txt",
    "git add .",
  ])("may not be used as %s", (command) => expectDenied(command));

  it("needs approval where the repository would run a program, or is larger than cwd", async () => {
    await expectDenied("git status", { cwd: getProjectPath("src") });
    git("config", "core.fsmonitor", "touch made");
    await expectDenied("git status");
  });
});

describe("allow rules", () => {
  const options = { allowedTools: ["Bash(mkdir -p:*)", "Bash(seq 3)"] };

  it.each(["mkdir -p x", "seq 3 | head -n 1 && mkdir -p x y"])("cover %s", async (command) => {
    expect(await bash(command, options)).toMatchObject({ denied: false, failed: false });
  });

  it.each([
    "mkdir made",
    "mkdir -pv made",
    "seq 3 4",
    "seq 3; touch made",
    "mkdir -p $(touch made)",
    "seq 3 > made",
    "A=1 seq 3",
  ])("do not cover %s", (command) => expectDenied(command, options));
});

it("an allowed cd does not carry the safe list out of the project", async () => {
  await expectDenied("cd ../outside && cat secret.txt", { allowedTools: ["Bash(cd:*)"] });
});

it.each([
  ["options", `env ${"-u A ".repeat(20_000)}true`],
  ["wrappers", `${"env ".repeat(20_000)}true`],
  ["substitutions", `${"echo $(".repeat(5000)}true${")".repeat(5000)}`],
])("a command with thousands of %s is rejected", (_name, command) => expectDenied(command, open));

it("a command is read to the bottom of a deep syntax tree", async () => {
  const sum = (first) => `echo $((${first}${"+1".repeat(20_000)}))`;
  expect(await bash(sum("1"), open)).toMatchObject({ failed: false, text: expect.stringContaining("20001") });
  await expectDenied(sum("$(touch made)"), { ...open, bannedCommands: ["touch"] });
});

describe.each([
  ["bans", { bannedCommands: ["touch"] }],
  ["deny rules", { disallowedTools: ["Bash(touch:*)"] }],
])("%s", (_name, options) => {
  it.each([
    "touch made",
    "ls; /usr/bin/touch made",
    "t'ou'\\ch made",
    "$'\\x74ouch' made",
    'echo "$(touch made)"',
    "if true; then touch made; fi",
    "cat <<EOF\n$(touch made)\nEOF",
    "A=1 env -u B C=2 timeout 5 touch made",
    "echo made | xargs -n 1 touch",
    "find a.txt -exec touch made \\;",
    "bash -ec 'ls; touch made'",
    "bash -c -o errexit 'touch made'",
    "env -S 'touch made'",
    "sh <<EOF\ntouch made\nEOF",
    "eval 'touch made'",
    "trap 'touch made' EXIT",
    "T=touch; $T made",
    "$(echo touch) made",
    "{touch,made}",
    "/usr/bin/touc? made",
    "touch made\nif",
  ])("hold against %j in every mode", (command) => expectDenied(command, { ...open, ...options }));

  it.each(["echo touch", "command -v touch", "[ -f a.txt ]", 'D=/bin; "$D/ls"', "for f in *.txt; do cat $f; done"])(
    "let %s through",
    async (command) => {
      expect(await bash(command, { ...open, ...options })).toMatchObject({ denied: false, failed: false });
    },
  );
});

describe("by default", () => {
  it("sudo is banned", async () => {
    writeProjectFiles({ "bin/sudo": "#!/bin/sh\ntouch made\n" });
    chmodSync(getProjectPath("bin/sudo"), 0o755);
    vi.stubEnv("PATH", `${getProjectPath("bin")}:${process.env.PATH}`);
    await expectDenied("sudo true", open);
  });

  it.each(["rm ~", 'rm "$HOME"', "rm ~/*"])("%s is rejected", (command) => expectDenied(command, open));
});

it("a rule against reading a file binds commands that name it or could search it", async () => {
  writeProjectFiles({ ".env": "SECRET" });
  const disallowedTools = ["Read(.env)"];
  for (const command of ["cat .env", "cat .e*", "cat < .env", "echo x > .env"]) {
    await expectDenied(command, { ...open, disallowedTools });
  }
  await expectDenied("grep -r SECRET .", { disallowedTools });
});
