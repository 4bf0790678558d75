import { z } from "zod";
import { createSlackError, formatJsonPointer, MAX_REPORTED_ISSUES } from "../errors.ts";

const typedObject = <Shape extends z.ZodRawShape>(type: string | string[], shape?: Shape) =>
  z.looseObject({ type: z.literal([type].flat()), ...shape });

/** Like `typedObject`, but rejects a key that is in neither `shape` nor `otherKeys`, whose values are not checked. */
const closedObject = (type: string | string[], shape: z.ZodRawShape = {}, otherKeys = ""): TypedObjectSchema => {
  const allowedKeys = new Set(["type", ...Object.keys(shape), ...otherKeys.split(" ")]);
  return typedObject(type, shape).superRefine((value, context) => {
    const key = Object.keys(value).find((name) => !allowedKeys.has(name));
    if (key !== undefined) context.addIssue(`invalid additional property: ${key.slice(0, 100)}`);
  }) as TypedObjectSchema;
};

type TypedObjectSchema = ReturnType<typeof typedObject>;

const unionByType = (first: TypedObjectSchema, ...rest: TypedObjectSchema[]) =>
  z.discriminatedUnion("type", [first, ...rest], "unsupported type");
const boundedString = (length: number) =>
  z
    .string()
    .min(1, "must be more than 0 characters")
    .max(length, `must be less than ${length + 1} characters`);
const boundedUrl = () => boundedString(3000).regex(/^[a-z][a-z\d+.-]*:\S/i, "invalid url");
const plainText = (length: number) => closedObject("plain_text", { text: boundedString(length) }, "emoji");
const mrkdwnText = (length: number) => closedObject("mrkdwn", { text: boundedString(length) }, "verbatim");
const anyText = (length: number) => unionByType(plainText(length), mrkdwnText(length));

const hasUniqueValues = (key: string) => (items: Record<string, unknown>[]) => {
  const given = items.map((item) => item[key]).filter(Boolean);
  return new Set(given).size === given.length;
};

function buildRichTextSchema(): TypedObjectSchema {
  const style = z.record(z.string(), z.boolean()).optional();
  const inline = unionByType(
    typedObject("text", { text: z.string().min(1, "must be more than 0 characters"), style }),
    typedObject("link", { url: z.string().min(1), text: z.string().optional(), style }),
    typedObject("emoji", { name: z.string() }),
    typedObject("user", { user_id: z.string(), style }),
    typedObject("channel", { channel_id: z.string(), style }),
    typedObject("usergroup", { usergroup_id: z.string(), style }),
    typedObject("broadcast", { range: z.enum(["here", "channel", "everyone"]) }),
    typedObject("date", { timestamp: z.number(), format: z.string() }),
    typedObject("color", { value: z.string() }),
    typedObject(["team", "canvas", "canvas_message_unfurl", "canvas_user_mention", "attachment_mention"]),
    typedObject(["message_mention", "work_object_mention", "workflow_mention"]),
  );
  const elements = z.array(inline);
  const section = typedObject("rich_text_section", { elements });
  const list = typedObject("rich_text_list", { style: z.enum(["bullet", "ordered"]), elements: z.array(section) });
  const quote = typedObject(["rich_text_quote", "rich_text_preformatted"], { elements });
  return typedObject("rich_text", { elements: z.array(unionByType(section, list, quote)) });
}

function buildImageSchema(): TypedObjectSchema {
  const source = { image_url: boundedUrl().optional(), slack_file: z.looseObject({}).optional() };
  const shape = { alt_text: z.string().max(2000), title: plainText(2000).optional(), ...source };
  // A client may send back the fields that a response added.
  return closedObject("image", shape, "block_id fallback image_width image_height image_bytes is_animated").refine(
    (block) => block.image_url || block.slack_file,
    "must define either `image_url` or `slack_file`",
  );
}

function buildControlSchemas(): [TypedObjectSchema, ...TypedObjectSchema[]] {
  const confirm = z.looseObject({
    title: plainText(100).optional(),
    text: anyText(300).optional(),
    confirm: plainText(30).optional(),
    deny: plainText(30).optional(),
  });
  const common = {
    action_id: z.string().max(255).optional(),
    confirm: confirm.optional(),
    placeholder: plainText(150).optional(),
  };
  const options = (maxItems: number, text: z.ZodType) =>
    z
      .array(z.looseObject({ text, value: z.string().max(150).optional() }))
      .min(1)
      .max(maxItems);
  const menuOptions = options(100, plainText(75));
  const optionGroups = z.array(z.looseObject({ label: plainText(75), options: menuOptions })).max(100);
  const selects = ["users", "conversations", "channels", "external"].flatMap((kind) => [
    `${kind}_select`,
    `multi_${kind}_select`,
  ]);
  return [
    typedObject(["button", "workflow_button"], {
      ...common,
      text: plainText(75),
      value: boundedString(2000).optional(),
      url: boundedUrl().optional(),
      style: z.enum(["primary", "danger"]).optional(),
      accessibility_label: boundedString(75).optional(),
    }),
    typedObject(["checkboxes", "radio_buttons"], { ...common, options: options(10, anyText(150)) }),
    typedObject("overflow", { ...common, options: options(5, plainText(75)) }),
    typedObject(["static_select", "multi_static_select"], {
      ...common,
      options: menuOptions.optional(),
      option_groups: optionGroups.optional(),
    }).refine((select) => select.options || select.option_groups, "must define either `options` or `option_groups`"),
    typedObject("datepicker", { ...common, initial_date: z.iso.date().optional() }),
    typedObject([...selects, "datetimepicker", "timepicker", "rich_text_input"], common),
  ];
}

function buildBlockSchema(): z.ZodType {
  const [picture, rich, interactive] = [buildImageSchema(), buildRichTextSchema(), buildControlSchemas()];
  const inputs = typedObject(["plain_text_input", "email_text_input", "url_text_input", "number_input", "file_input"], {
    placeholder: plainText(150).optional(),
    max_length: z.int().max(3000).optional(),
  });
  const cell = unionByType(
    rich,
    typedObject("raw_text", { text: z.string().min(1, "must be more than 0 characters") }),
    typedObject("raw_number"),
  );
  const section = closedObject(
    "section",
    {
      text: anyText(3000).optional(),
      fields: z.array(anyText(2000)).min(1).max(10).optional(),
      accessory: unionByType(picture, ...interactive).optional(),
    },
    "block_id expand",
  );
  return unionByType(
    section.refine(({ text, fields }) => text || fields, "must define either `text` or `fields`"),
    rich,
    picture,
    closedObject("divider", {}, "block_id"),
    closedObject("header", { text: plainText(150) }, "block_id level"),
    typedObject("markdown", { text: boundedString(12_000) }),
    closedObject(
      "context",
      {
        elements: z
          .array(unionByType(picture, plainText(3000), mrkdwnText(3000)))
          .min(1)
          .max(10),
      },
      "block_id",
    ),
    closedObject(
      "actions",
      {
        elements: z
          .array(unionByType(...interactive))
          .min(1)
          .max(25)
          .refine(hasUniqueValues("action_id"), "each `action_id` must be unique"),
      },
      "block_id",
    ),
    typedObject("input", {
      label: plainText(2000),
      hint: plainText(2000).optional(),
      element: unionByType(inputs, ...interactive),
    }),
    typedObject("table", { rows: z.array(z.array(cell).min(1).max(20)).min(1).max(100) }),
    typedObject("file", { external_id: z.string(), source: z.string() }),
    typedObject("video", {
      title: plainText(200),
      video_url: z.string(),
      thumbnail_url: z.string(),
      alt_text: z.string(),
    }),
    // For Slack's newer blocks, only `type` is validated.
    typedObject(["alert", "auth_provider", "card", "carousel", "container", "context_actions", "data_table"]),
    typedObject(["data_visualization", "layout", "plan", "task_card"]),
  );
}

function buildBlockListSchema(item: z.ZodType, maxItems: number): z.ZodType {
  // The length is checked first, so that a list that is too long is rejected before its items are validated.
  const ids = z
    .array(z.looseObject({ block_id: z.string().max(255).optional() }))
    .refine(hasUniqueValues("block_id"), "each `block_id` must be unique");
  return z
    .array(z.unknown())
    .max(maxItems, `no more than ${maxItems} items allowed`)
    .pipe(ids)
    .pipe(z.array(item) as never);
}

function buildSchemas(): Record<"blocks" | "view", z.ZodType> {
  const item = buildBlockSchema();
  const common = {
    blocks: buildBlockListSchema(item, 100),
    private_metadata: z.string().max(3000).optional(),
    callback_id: z.string().max(255).optional(),
    external_id: z.string().max(255).optional(),
  };
  const buttons = { submit: plainText(24).optional(), close: plainText(24).optional() };
  const modal = typedObject("modal", { ...common, ...buttons, title: plainText(24) }).refine(
    ({ submit, blocks }) => submit || !(blocks as { type: string }[]).some(({ type }) => type === "input"),
    "must define `submit` to use an input block in modals",
  );
  return { blocks: buildBlockListSchema(item, 50), view: unionByType(modal, typedObject("home", common)) };
}

let schemas: ReturnType<typeof buildSchemas> | undefined;

/** Rejects invalid Block Kit with the error `code`. Callers store `value` itself, which preserves its key order. */
export function checkBlockKit(
  kind: "blocks" | "view",
  value: unknown,
  code: string,
  pathPrefix: PropertyKey[] = [kind],
): void {
  schemas ??= buildSchemas();
  const issues = schemas[kind].safeParse(value).error?.issues.slice(0, MAX_REPORTED_ISSUES);
  const errors = issues?.map(({ message, path }) => `${message} ${formatJsonPointer([...pathPrefix, ...path])}`);
  if (errors) throw createSlackError(code, errors, { errors });
}
