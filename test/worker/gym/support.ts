export const SECRET = "sesame";
export const POST = { method: "POST", path: "/api/chat.postMessage", json: { channel: "C01GENERAL99", text: SECRET } };

/** Creates a suite of one test, whose spec and solution contain `SECRET` and whose prompt does not. */
export async function createTask(client, fields = {}) {
  const expected_output = {
    assertions: [{ diff_type: "added", entity: "messages", where: { message_text: SECRET } }],
    answer: { i_contains: SECRET },
  };
  const item = {
    name: "Post",
    prompt: "Post the word.",
    seed_template: "slack_default",
    expected_output,
    solution: [POST],
    answer: SECRET,
  };
  const suite = await client.createTestSuite({ name: `Gym ${crypto.randomUUID()}`, tests: [{ ...item, ...fields }] });
  return { suite: suite.name, test_id: (await client.listTests(suite.id)).tests[0].id };
}
