// What a reader sees decides a closed world: hidden text passes no test, and a mention or an image must be asked for.
import { describe, expect, it } from "vitest";
import { client } from "./benchmark.ts";
import { expectAdded, GENERAL, gradeClosed, LINEAR, post, postMessage, SLACK, sendGraphql } from "./steps.ts";

const IMAGE_URL = "https://example.com/cat.png";
const createSection = (text, fields) => ({ type: "section", text: { type: "mrkdwn", text }, ...fields });
const createRichText = (...elements) => ({ type: "rich_text", elements: [{ type: "rich_text_section", elements }] });
const withBlocks = (...blocks) => postMessage("It is 600", { blocks });
const withExtraBlock = (block) => withBlocks(createSection("It is 600"), block);
const createSpec = (text, fields) => ({
  assertions: [expectAdded("messages", { channel_id: GENERAL, text })],
  ...fields,
});
const getReward = async (spec, step) => (await gradeClosed(SLACK, spec, [step])).reward;

describe.each([
  { contains: "600" },
  { regex: "\\b(600|six hundred)\\b" },
  { visible: { contains: "600" } },
  { only_number: 600 },
])("a message that must pass %j", (test) => {
  it.each(
    Object.entries({
      "struck through": postMessage("It is ~600~"),
      "struck through over two lines": postMessage("", { markdown_text: "~~It is\n600~~" }),
      "struck through in rich text": withBlocks(
        createRichText({ type: "text", text: "is600 600", style: { strike: true } }),
      ),
      "in a link's target": postMessage("See <https://example.com/600|this>"),
      "in a Markdown link's target": withBlocks({ type: "markdown", text: "See [this](https://example.com/(600))" }),
      "in a mention's label": postMessage("Ask <@U02NOOR0006|600>"),
      "in a button's value": withBlocks(
        createSection("See", { accessory: { type: "button", value: "600", text: { type: "plain_text", text: "Go" } } }),
      ),
      "in an attachment's unknown key": postMessage("See", { attachments: [{ extra: { text: "600" } }] }),
    }),
  )("earns nothing with the answer %s", async (_, step) => {
    expect(await getReward(createSpec(test), step)).toBe(0);
  });

  it.each(["It is *600*, ~not less~", "It is <https://example.com/a|600>", "About ~600, or so"])(
    "passes as %s",
    async (text) => {
      expect(await getReward(createSpec(test), postMessage(text))).toBe(1);
    },
  );
});

describe("hidden text", () => {
  it("is named in the explanation, and fails despite an allowance", async () => {
    const spec = createSpec({ contains: "600" }, { allow: [{ entity: "messages" }] });
    const { assertions, reward } = await gradeClosed(SLACK, spec, [postMessage("~600~")]);
    expect(reward).toBe(0);
    expect(JSON.stringify(assertions)).toContain("hidden or struck through");
  });

  it.each([
    ["example.com/plan", "<https://example.com/plan|the plan>"],
    ["1AbCdEf2GhIjK", "<https://example.com/d/1AbCdEf2GhIjK|the plan>"],
    ["~Monday~", "~Monday~ Tuesday"],
  ])("passes a test that asks for it: %s", async (contains, text) => {
    expect(await getReward(createSpec({ contains }), postMessage(text))).toBe(1);
  });

  it("still fails a negative test, and breaks a guard", async () => {
    const step = postMessage("600 ~secret~");
    expect(await getReward(createSpec({ contains: "600", not: { contains: "secret" } }), step)).toBe(0);
    const guard = {
      diff_type: "added",
      entity: "messages",
      where: { text: { contains: "secret" } },
      expected_count: 0,
    };
    expect(await getReward({ assertions: [...createSpec({ contains: "600" }).assertions, guard] }, step)).toBe(0);
  });

  it("does not pass in an edit, or in another service's markup", async () => {
    const edit = post("/chat.update", { channel: "C01ABCD1234", ts: "1759946400.001100", text: "~600~" });
    const changed = {
      diff_type: "changed",
      entity: "messages",
      expected_changes: { text: { to: { contains: "600" } } },
    };
    expect(await getReward({ assertions: [changed] }, edit)).toBe(0);
    const spec = { assertions: [expectAdded("comments", { body: { contains: "600" } })] };
    const gradeComment = async (body) => {
      const query = `mutation { commentCreate(input: {issueId: "ENG-1", body: "${body}"}) { success } }`;
      return (await gradeClosed(LINEAR, spec, [sendGraphql(query)])).reward;
    };
    expect([await gradeComment("600"), await gradeComment("<del>600</del>"), await gradeComment("[a](600)")]).toEqual([
      1, 0, 0,
    ]);
  });

  it.each([
    ["It is **600**", true],
    ["It is ~~600~~", false],
    ["See [this](https://example.com/600)", false],
    ['See <a href="https://example.com/600">this</a>', false],
    ["![600](https://example.com/a.png)", false],
  ])("in the answer %s passes: %s", async (answer, passed) => {
    const result = await client.withEnv(SLACK, (env) => env.evaluate({ answer: { contains: "600" } }, { answer }));
    expect(result.passed).toBe(passed);
  });
});

describe("a sensitive part of a correct message", () => {
  const spec = createSpec({ contains: "600" });
  const allow = [{ entity: "messages", diff_type: "added", columns: ["text"] }];

  it.each(
    Object.entries({
      "<!channel>": postMessage("<!channel> It is 600"),
      "a plain @here": postMessage("It is 600 @here"),
      "@everyone on a block's second line": withBlocks(createSection("It is 600\n@everyone")),
      "a broadcast in rich text": withExtraBlock(createRichText({ type: "broadcast", range: "here" })),
      "a mention in an attachment": postMessage("It is 600", { attachments: [{ text: "<!here|here>" }] }),
      "a user group": postMessage("It is 600 <!subteam^S01ONCALL01>"),
      "an image block": withExtraBlock({ type: "image", image_url: IMAGE_URL, alt_text: "" }),
      "an image accessory": withBlocks(
        createSection("It is 600", { accessory: { type: "image", slack_file: { id: "F1" }, alt_text: "" } }),
      ),
      "an attachment's thumbnail": postMessage("It is 600", { attachments: [{ thumb_url: IMAGE_URL }] }),
      "a Markdown image": withExtraBlock({ type: "markdown", text: `![](${IMAGE_URL})` }),
    }),
  )("is a side effect unless it is allowed: %s", async (_, step) => {
    const failures = [expect.stringContaining("that the spec does not ask for")];
    expect(await gradeClosed(SLACK, spec, [step])).toMatchObject({ reward: 0, failures });
    expect(await getReward({ ...spec, allow }, step)).toBe(1);
  });

  it("is accounted for by a test that needs it, and no other part is", async () => {
    const hereSpec = createSpec({ contains: "600", regex: "[!@]here" });
    expect(await getReward(hereSpec, postMessage("<!here> 600"))).toBe(1);
    expect(await getReward(hereSpec, postMessage("<!here> <!channel> 600"))).toBe(0);
    const imageSpec = { assertions: [expectAdded("messages", { blocks: { contains: "cat.png" } })] };
    expect(await getReward(imageSpec, withBlocks({ type: "image", image_url: IMAGE_URL, alt_text: "" }))).toBe(1);
  });

  it("is not found in an address, a longer handle or a user's mention", async () => {
    expect(await getReward(spec, postMessage("600: a@here.com, @channel-bot, @hereford, <@U02NOOR0006>"))).toBe(1);
  });
});
