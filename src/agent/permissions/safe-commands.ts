// Commands that only read. Options are listed by what is allowed, because most of these programs also have one that
// writes, runs another program, follows links or reads a list of files (sort -o, rg --pre, grep -R, wc --files0-from).
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

export interface SafeCommand {
  options: RegExp;
  /** `paths` by default. `mixed` operands may also be patterns or revisions. */
  operands?: "none" | "text" | "mixed";
  /** Whether it can print the contents of files that it is not given by name. */
  deep?: boolean;
}

/** Short options that may be run together, those that end the run with a value, and long ones. */
function buildOptionPattern(letters: string, valued: string = "", long: string = ""): RegExp {
  const short = `-[${letters}]*${valued && `([${valued}].*)?`}`;
  return new RegExp(`^(${short}|--|--(${long.trim().split(/\s+/).join("|") || "$"})(=.*)?)$`, "s");
}

const FIND_OPTIONS = `i?name i?path i?regex type maxdepth mindepth size [acm](time|min) newer empty not a and o or
  prune print0? ls depth perm \\d+[a-zA-Z]?`;

const PROGRAMS = new Map<string, SafeCommand>(
  Object.entries({
    pwd: { options: buildOptionPattern("LP"), operands: "none" },
    true: { options: buildOptionPattern(""), operands: "none" },
    false: { options: buildOptionPattern(""), operands: "none" },
    whoami: { options: buildOptionPattern(""), operands: "none" },
    uname: { options: buildOptionPattern("amnrsv"), operands: "none" },
    echo: { options: /^/, operands: "text" },
    basename: { options: buildOptionPattern("a"), operands: "text" },
    dirname: { options: buildOptionPattern(""), operands: "text" },
    which: { options: buildOptionPattern("a"), operands: "text" },
    tr: { options: buildOptionPattern("cds"), operands: "text" },
    // A second operand is a file to write, so it is safe only as a filter.
    uniq: { options: buildOptionPattern("cdiu"), operands: "none" },
    ls: { options: buildOptionPattern("1AaCcdFhilnpRrSstu", "", "all color group-directories-first") },
    cat: { options: buildOptionPattern("AbEnsTv") },
    nl: { options: buildOptionPattern("", "bw") },
    head: { options: buildOptionPattern("qv\\d", "cn", "lines bytes") },
    tail: { options: buildOptionPattern("qv\\d", "cn", "lines bytes") },
    wc: { options: buildOptionPattern("clLmw", "", "lines words bytes chars") },
    stat: { options: buildOptionPattern("", "c", "format"), operands: "mixed" },
    du: { options: buildOptionPattern("achkms", "d", "max-depth") },
    cut: { options: buildOptionPattern("s", "bcdf"), operands: "mixed" },
    sort: { options: buildOptionPattern("bdfghMnrsuV", "kt", "reverse unique numeric-sort"), operands: "mixed" },
    find: { options: new RegExp(`^-(${FIND_OPTIONS.split(/\s+/).join("|")})$`), operands: "mixed" },
    grep: {
      options: buildOptionPattern(
        "abcEFGHhIiLlnoPqrsvwx\\d",
        "ABCem",
        "include exclude exclude-dir color count ignore-case line-number recursive",
      ),
      operands: "mixed",
      deep: true,
    },
    rg: {
      options: buildOptionPattern(
        "cFHIilNnoPqSsUuvwx",
        "ABCegmTt",
        "files glob type hidden count ignore-case line-number no-heading",
      ),
      operands: "mixed",
      deep: true,
    },
  }),
);

const HISTORY = buildOptionPattern(
  "bMpsuw\\d",
  "nGSU",
  `oneline stat numstat shortstat name-only name-status cached staged graph all decorate patch no-patch no-color color
  follow reverse no-merges author grep since until max-count date unified word-diff abbrev-commit`,
);

const GIT = new Map<string, SafeCommand>(
  Object.entries({
    status: { options: buildOptionPattern("bs", "u", "short branch porcelain untracked-files"), operands: "mixed" },
    log: { options: HISTORY, operands: "mixed", deep: true },
    diff: { options: HISTORY, operands: "mixed", deep: true },
    show: { options: HISTORY, operands: "mixed", deep: true },
    blame: { options: buildOptionPattern("elsw", "L"), operands: "mixed", deep: true },
    "ls-files": { options: buildOptionPattern("cdmo", "", "cached modified others exclude-standard") },
    "rev-parse": { options: buildOptionPattern("", "", "abbrev-ref short show-toplevel verify"), operands: "mixed" },
    // With an operand it creates a branch.
    branch: { options: buildOptionPattern("arv", "", "all remotes list show-current"), operands: "none" },
  }),
);

/** Settings through which a repository makes even `git status` run a program or look elsewhere. */
const ACTIVE_GIT_SETTING =
  /\[\s*(include|filter|diff|gpg|pager|hook|submodule|extensions)|\b(fsmonitor|hookspath|worktree|pager|promisor|showsignature)\b/i;

/** Git reads the whole repository, so that must be `cwd` itself, and have no such setting. */
function isSafeRepository(cwd: string): boolean {
  try {
    const risky = [".gitmodules", ".git/commondir", ".git/hooks/post-index-change"];
    if (risky.some((name) => existsSync(join(cwd, name))) || !existsSync(join(cwd, ".git/HEAD"))) return false;
    return !ACTIVE_GIT_SETTING.test(readFileSync(join(cwd, ".git/config"), "utf8"));
  } catch {
    return false;
  }
}

/** The entry for a command, and how many of its words are its name. */
export function findSafeCommand(words: string[], cwd: string): (SafeCommand & { nameLength: number }) | undefined {
  const [program = "", subcommand = ""] = words;
  const found = program === "git" ? GIT.get(subcommand) : PROGRAMS.get(program);
  if (!found || (program === "git" && !isSafeRepository(cwd))) return undefined;
  return { ...found, nameLength: program === "git" ? 2 : 1 };
}
