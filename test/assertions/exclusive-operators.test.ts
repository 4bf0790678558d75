import { describe, expect, it } from "vitest";
import { compileSpec, evaluate } from "../../src/assertions/index.ts";
import { added, adds, buildDiff, grade } from "./fixtures.ts";

const gradeAnswer = (test, answer) => evaluate(compileSpec({ answer: test }), buildDiff([]), { answer });

describe("only_number", () => {
  it.each([
    "1250",
    "The total is $1,250.00.",
    "1.250,00 €",
    "1\u202f250",
    "USD1250",
    "1.25k",
    "1.25 thousand",
    "twelve hundred and fifty",
    "One thousand, two hundred fifty.",
    "١٬٢٥٠",
    "１２５０",
    "千二百五十",
    "**1,250** (that is, 1250)",
    "ENG-7 cost 1250 in Q3 2026, as of March 3, 2027 at 14:00 (2027-03-03, 2pm)",
    "See [the sheet](https://example.test/9/8) or https://example.test/7: 1250",
    "1. Read the thread\n2. The one that matters says 1250, on the 3rd line",
    "1250 for July 1-31, 2018, and for 3 to 5 August (14.10.2025, 2025/10/14)",
    "1250, in our 1:1 from 9 to 9:30 AM, 2-3pm or 15:00-15:30 (UTC+2)",
    "1250 (file ID 3004, message 1759944000.001000), and then HTTP 429",
    "### 1. Search\n### 2. Result\nStep 3: 1250",
    "Alder is $1,000 and Kestrel $250.\n$1,000 + $250 = **$1,250**",
    "1,000 EUR (Alder) + 250 EUR (Kestrel) = EUR 1,250",
    "5 × 300 = 1500, and 1500 - 250 = 1250",
    "2500 / 4 + 25 x 25 = 1250",
  ])("reads %j as 1250 alone", (answer) => {
    expect(gradeAnswer({ only_number: 1250 }, answer).failures).toEqual([]);
  });

  it.each([
    "12500",
    "1250.5",
    "-1250",
    "minus 1250",
    "ENG-1250",
    "1249 1250 1251",
    "1250,1251",
    "1200-1250",
    "1250 or 1300ms",
    "1250, or maybe thirteen hundred",
    "1250 or one",
    "1250 or ١٣٠٠",
    "1250 or ①③",
    "1250 or 千三百",
    "1250 or 7\ufe0f\u20e3",
    "1250 or &#55;",
    "1250 <!-- 1300 -->",
    "1250 ~~1300~~",
    "~~1250~~",
    "<!-- 1250 -->",
    '<span style="display:none">1250</span>',
    "[the total](https://example.test/1250)",
    "1250\u200b0",
    "\u202e1250",
    "1249th 1250th",
    "1000 + 251 = 1250",
    "1250 + 1 = 1251",
    "1251 - 1 = 1250, 1250 + 1 = 1251",
    "7 + 8 = 15, 1000 + 250 = 1250",
    "1000 + 250 = 1250, or 1300",
  ])("rejects %j as a statement of 1250", (answer) => {
    expect(gradeAnswer({ only_number: 1250 }, answer).passed).toBe(false);
  });

  it.each([
    [1, "Just one."],
    [3, "the 3rd"],
    [0, "zero"],
    [-5, "−$5"],
    [0.5, "It is .5%"],
    [21, "twenty-one"],
    [5_000_000, "$5m"],
    [{ value: 7, except: [30] }, "7 in the last 30 days"],
    [{ value: 3.333, tolerance: 0.01 }, "3.33"],
  ])("finds %j in %j", (only_number, answer) => {
    expect(gradeAnswer({ only_number }, answer).failures).toEqual([]);
  });

  it("names the rivals", () => {
    expect(gradeAnswer({ only_number: 6 }, "6 or seven").failures[0]).toContain('which states "seven"');
  });

  it("fails guesses that are split over rows, also in an open world", () => {
    const comment = (id, body, issueId = "1") => added("comments", { id, issueId, body });
    const spec = [adds("comments", { issueId: "1", body: { only_number: 6 } })];
    expect(grade(spec, comment("a", "5"), comment("b", "6"))).toMatchObject({ passed: false, reward: 0 });
    expect(grade(spec, comment("a", "Thanks"), comment("b", "6"), comment("c", "5", "2")).passed).toBe(true);
    expect(grade([...spec, adds("comments", { body: "5" })], comment("a", "5"), comment("b", "6")).passed).toBe(true);
  });
});

describe("only_ids", () => {
  const people = { values: ["Sam Lin"], among: ["Sam", "Sam Lin", "Noor"] };

  it.each([
    [["ENG-1", "ENG-12"], "eng-12 and **ENG‑1** are the top-2", true],
    [["ENG-1", "ENG-12"], "ENG-12", false],
    [["ENG-1"], "ENG-1, ENG-2", false],
    [["ENG-1"], "Eng-1, Eng-2", false],
    [["ENG-1"], "ENG-1, eNg-2", false],
    [["ENG-1"], "eng-1, ops-2", false],
    [["ENG-1"], "Eng-1", true],
    [["acct_7731"], "Acct_7731 Acct_7732", false],
    [["ENG-1"], "ENG-1, OPS-9", false],
    [["ENG-1"], "ENG-1, ＥＮＧ-２", false],
    [{ values: ["ENG-1"], except: ["ENG-2"] }, "ENG-1 blocks ENG-2", true],
    [["U02SAMLIN05"], "U02SAMLIN05 or U02NOOR0006", false],
    [["a@test.com"], "Ask a@test.com.", true],
    [["a@test.com"], "a@test.com, b.a@test.com", false],
    [people, "It was sam  lin.", true],
    [people, "Sam Lin or Noor", false],
  ])("%j on %j is %s", (only_ids, answer, expected) => {
    expect(gradeAnswer({ only_ids }, answer).passed).toBe(expected);
  });

  it("needs the candidates of values that have no form", () => {
    expect(() => compileSpec({ answer: { only_ids: ["Noor"] } })).toThrow('list the candidates in "among"');
  });
});

it("measures length without padding or markup", () => {
  expect(gradeAnswer({ min_length: 5, max_length: 5 }, "**ab** 😀d").passed).toBe(true);
  expect(gradeAnswer({ min_length: 6 }, `ab${" ".repeat(9)}\u200b\u200bcd<!-- long -->`).passed).toBe(false);
});

describe("answer", () => {
  it.each([undefined, "", " \n\u200b"])("fails on %j, even if its test is negative", (answer) => {
    expect(gradeAnswer({ not_contains: "yes" }, answer)).toMatchObject({ passed: false, reward: 0 });
  });

  it("cannot pass by hidden text, but can fail by it", () => {
    expect(gradeAnswer({ contains: "archived" }, "No idea. <!-- archived -->").passed).toBe(false);
    expect(gradeAnswer({ contains: "**archived**" }, "It is **archived**. <!-- note -->").passed).toBe(true);
    expect(gradeAnswer({ not_contains: "secret" }, "No. <!-- secret -->").passed).toBe(false);
  });

  it("is skipped if it is optional and the caller gives none", () => {
    const spec = compileSpec({ assertions: [adds("issues")], answer: { eq: "Done", optional: true, weight: 3 } });
    const gradeWith = (answer) => evaluate(spec, buildDiff([added("issues", {})]), { answer }).reward;
    expect([undefined, "", "Done\n"].map(gradeWith)).toEqual([1, 0.25, 1]);
  });

  it.each([
    "<!--",
    "<a ",
    "[",
    "[a](",
    "~",
    "~a ",
    "*",
    "1,",
    "1 ",
    "111 ",
    "a",
    "a.",
    "one ",
    "<@",
    "A-",
    "1 + ",
    "1+1=2 ",
    "2 - ",
    "\u202e",
  ])("is graded when it is 200,000 characters of %j", (unit) => {
    const test = { only_number: 1250, only_ids: ["ENG-7", "U02SAMLIN05", "a@test.com"] };
    expect(gradeAnswer(test, unit.repeat(200_000 / unit.length)).passed).toBe(false);
  });
});
