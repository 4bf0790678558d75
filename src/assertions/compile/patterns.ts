import { LRUCache } from "lru-cache";
import { RE2JS, RE2JSException } from "re2js";
import { rejectSpec, SPEC_LIMITS, type StepMeter } from "../limits.ts";

/** A user's regex, on an engine that never backtracks. */
export interface Pattern {
  instructions: number;
  occursIn(text: string, meter: StepMeter): boolean;
}

const patterns = new LRUCache<string, Pattern>({
  max: 200,
  maxSize: 2 * SPEC_LIMITS.patternInstructions,
  sizeCalculation: (pattern) => pattern.instructions,
});

export function compilePattern(source: string, errorPath: string): Pattern {
  try {
    const pattern = patterns.get(source) ?? buildPattern(source);
    patterns.set(source, pattern);
    return pattern;
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    const hint = /\(\?<?[=!]/.test(source) ? '; instead of lookaround, combine tests with "and" and "not"' : "";
    return rejectSpec(errorPath, `${error.message}${hint}`);
  }
}

function buildPattern(source: string): Pattern {
  const { flags, anchor, lookaheads, rest } = splitLookaheads(source);
  const main = RE2JS.compile(lookaheads.length > 0 ? flags + anchor + rest : source);
  const ahead = lookaheads.map((part) => RE2JS.compile(flags + part));
  const instructions = [main, ...ahead].reduce((sum, regex) => sum + regex.programSize(), 0);
  return {
    instructions,
    occursIn(text, meter) {
      if (ahead.length > 0) return matchesWithLookaheads(main, ahead, flags.includes("s"), text, meter);
      meter.match(text.length, instructions);
      return main.test(text);
    },
  };
}

/** Whether `main` matches at some index from which `.*` reaches a match of each of `ahead`. */
function matchesWithLookaheads(main: RE2JS, ahead: RE2JS[], dotAll: boolean, text: string, meter: StepMeter): boolean {
  const find = (regex: RE2JS, from: number): number => {
    meter.match(text.length - from, regex.programSize());
    const matcher = regex.matcher(text);
    return matcher.find(from) ? matcher.start() : -1;
  };
  for (let start = find(main, 0); start >= 0;) {
    const found = ahead.map((regex) => find(regex, start));
    if (found.includes(-1)) return false;
    const lineStart = text.slice(0, Math.max(...found)).lastIndexOf("\n") + 1;
    if (dotAll || lineStart <= start) return true;
    start = find(main, lineStart);
  }
  return false;
}

const OPENING = /^(\(\?[ims]+\))?(\^?)/;
const LOOKAHEAD = /^\(\?=\.\*\??/;
const TOKEN = /\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|[()|]/gs;

/** RE2 has no lookahead, but the common `(?=.*a)(?=.*b)` at a pattern's start can be searched for separately. */
function splitLookaheads(source: string): { flags: string; anchor: string; lookaheads: string[]; rest: string } {
  const [opening = "", flags = "", anchor = ""] = OPENING.exec(source) ?? [];
  const lookaheads: string[] = [];
  let rest = source.slice(opening.length);
  for (let head = LOOKAHEAD.exec(rest); head; head = LOOKAHEAD.exec(rest)) {
    const body = rest.slice(head[0].length);
    const end = findBranchEnd(body);
    if (body[end] !== ")") break;
    lookaheads.push(body.slice(0, end));
    rest = body.slice(end + 1);
  }
  // With `|` the lookaheads would bind to one branch alone. Left whole, the pattern is rejected.
  return { flags, anchor, lookaheads: findBranchEnd(rest) === rest.length ? lookaheads : [], rest };
}

/** The index of the first `|` or `)` outside any group. */
function findBranchEnd(source: string): number {
  let depth = 0;
  for (const { 0: token, index } of source.matchAll(TOKEN)) {
    if (depth === 0 && (token === ")" || token === "|")) return index;
    if (token === "(") depth++;
    if (token === ")") depth--;
  }
  return source.length;
}
