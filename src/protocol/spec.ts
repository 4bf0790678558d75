import { z } from "zod";
import { suggestName } from "./suggest.ts";

/** A strict object whose error for an unknown key suggests the nearest known key. */
function createStrictObject<Shape extends z.ZodRawShape>(
  noun: string,
  shape: Shape,
): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) => {
      const key = issue.code === "unrecognized_keys" ? issue.keys[0] : undefined;
      return key === undefined ? undefined : `unknown ${noun} "${key}"${suggestName(key, Object.keys(shape))}`;
    },
  });
}

function createEnum<const Names extends readonly string[]>(
  noun: string,
  names: Names,
): z.ZodType<Names[number], Names[number]> {
  return z.enum(names, {
    error: ({ input }) =>
      typeof input === "string"
        ? `unknown ${noun} "${input}"${suggestName(input, names)}`
        : `expected one of ${names.join(", ")}`,
  }) as never;
}

const hasKeys = (value: object): boolean => Object.values(value).some((item) => item !== undefined);

const time = z.union(
  [z.string(), createStrictObject("key", { dateTime: z.string(), timeZone: z.string().optional() })],
  {
    error: "expected a time such as 2027-01-31T09:00:00Z",
  },
);
const bound = z.union([z.number(), ...time.options], { error: "expected a number or a time" });
const reference = z.string().regex(/^[A-Za-z_][\w-]*\..+$/, 'expected an assertion\'s id and a column, as in "bug.id"');

const nonNegativeInteger = z.int().min(0);
const identifiers = z.array(z.string().trim().min(1));

const onlyNumber = createStrictObject("key", {
  value: z.number(),
  except: z.array(z.number()).optional().describe("Numbers that are no rivals, such as those in the prompt"),
  tolerance: z.number().min(0).optional().describe("The largest difference from `value` that counts as equal"),
});

const onlyIds = createStrictObject("key", {
  values: identifiers.min(1),
  among: identifiers.min(1).optional().describe("All candidates. By default, every word with the form of a value"),
  except: identifiers.optional().describe("Identifiers that are no rivals, such as those in the prompt"),
});

const operands = {
  eq: z.unknown().describe("Equal, in depth"),
  ne: z.unknown().describe("Not equal"),
  neq: z.unknown().describe("The same as `ne`"),
  i_eq: z.string().describe("The same text, in any case"),
  in: z.array(z.unknown()).min(1).describe("Equal to one of these"),
  not_in: z.array(z.unknown()).min(1).describe("Equal to none of these"),
  contains: z.string().describe("The text, or the compact JSON, has this"),
  not_contains: z.string().describe("The text, or the compact JSON, lacks this"),
  i_contains: z.string().describe("`contains` in any case"),
  i_not_contains: z.string().describe("`not_contains` in any case"),
  starts_with: z.string(),
  ends_with: z.string(),
  i_starts_with: z.string(),
  i_ends_with: z.string(),
  regex: z.string().describe("An RE2 pattern that occurs anywhere in the text"),
  gt: bound,
  gte: bound,
  lt: bound,
  lte: bound,
  at: time.describe("The same instant, in any notation"),
  after: createStrictObject("key", { column: z.string().min(1), minutes: z.number() }).describe(
    "A time that is exactly so long after another of the same row",
  ),
  exists: z.boolean().describe("Whether the value is not null"),
  not_null: z.boolean().describe("The same as `exists`"),
  is_null: z.boolean(),
  has_any: z.array(z.unknown()).describe("A list that includes some of these"),
  has_all: z.array(z.unknown()).describe("A list that includes all of these"),
  ref: reference.describe("Equal to a column of a row that an earlier assertion matched, as in `bug.id`"),
  contains_ref: reference.describe("The text has that value as a whole word"),
  only_number: z
    .union([z.number(), onlyNumber], { error: "expected a number, or {value, except, tolerance}" })
    .describe("The visible text states this number, in any ordinary spelling, and no other"),
  only_ids: z
    .union([identifiers.min(1), onlyIds], { error: "expected a list of identifiers, or {values, among, except}" })
    .describe("The visible text names all of these identifiers, and no other candidate"),
  min_length: nonNegativeInteger.describe("At least this many visible characters, or items of a list"),
  max_length: nonNegativeInteger.describe("At most this many visible characters, or items of a list"),
};

export type Operands = { [Name in keyof typeof operands]: z.input<(typeof operands)[Name]> };
export type Operator = keyof Operands;

/** What one value must be. A bare value means `eq`; of several operators, all must hold. */
export type ValueTest =
  | string
  | number
  | boolean
  | null
  | (Partial<Operands> & {
      and?: ValueTest[];
      or?: ValueTest[];
      not?: ValueTest;
      visible?: ValueTest;
      some?: ValueTest;
    });

/** What a row must be: a test for each column or dotted path, and `and`, `or` and `not` over further conditions. */
export interface Where {
  [path: string]: ValueTest | Where | Where[];
}

const valueTest: z.ZodType<ValueTest, ValueTest> = z
  .lazy(() => z.union([operatorTest, z.string(), z.number(), z.boolean(), z.null()], { error: BAD_TEST }))
  .meta({ id: "Test" });
const BAD_TEST = 'expected a value, or operators such as {"in": [...]} or {"eq": [...]}';
const valueTests = z.array(valueTest).min(1);
const operators = {
  ...operands,
  and: valueTests,
  or: valueTests,
  not: valueTest,
  visible: valueTest.describe("A test of the text that a reader sees"),
  some: valueTest.describe("A test that at least one item of a list, or one value of an object, passes"),
};
const operatorTest = createStrictObject("operator", operators)
  .partial()
  .refine(hasKeys, "expected at least one operator");

const where: z.ZodType<Where, Where> = z.lazy(() => conditions).meta({ id: "Where" });
// Given anything but a list, `and` and `or` are column names, as they have always been.
const branches = z.union([z.array(where).min(1), valueTest]).optional();
const conditions = z
  .object({ and: branches, or: branches, not: where.optional() })
  .catchall(valueTest) as never as z.ZodType<Where, Where>;

const columnNames = z
  .array(z.string().min(1))
  .refine((names) => new Set(names).size === names.length, "a column is listed twice");
const expectedCount = z
  .union(
    [
      nonNegativeInteger,
      createStrictObject("key", { min: nonNegativeInteger, max: nonNegativeInteger })
        .partial()
        .refine(hasKeys, "expected min or max"),
    ],
    {
      error: "expected a whole number, or {min, max}",
    },
  )
  .describe("How many rows must match; at least 1 by default");
const entity = z.string().min(1).describe("A table, as `messages` or `slack.messages`");
const change = z.strictObject(
  { from: valueTest.optional(), to: valueTest.optional() },
  { error: 'expected {from, to}, as in {"to": "done"}, or {} for any change' },
);

const weight = z
  .number()
  .positive("expected a weight above 0")
  .max(1_000_000)
  .optional()
  .describe("Its share of the reward, relative to the others; 1 by default");

const actor = z
  .string()
  .regex(/^(agent|system|any|user(:.+)?)$/, 'expected "agent", "system", "user", "user:ID" or "any"')
  .optional()
  .describe("Whose changes count; `agent` by default");

const labels = {
  id: z
    .string()
    .regex(/^[A-Za-z_][\w-]*$/, "expected a name of letters, digits, _ and -")
    .optional()
    .describe("A name by which later assertions refer to the rows that this one matched"),
  description: z.string().optional(),
  expected_count: expectedCount.optional(),
  weight,
};

const assertion = createStrictObject("key", {
  diff_type: createEnum("diff_type", ["added", "removed", "changed", "unchanged", "exists"]),
  entity,
  where: where.optional(),
  expected_changes: z.record(z.string(), change).optional().describe("The columns that must have changed"),
  ignore: columnNames.optional().describe("Columns that may change too"),
  actor,
  ...labels,
});

const alternatives = createStrictObject("key", {
  any_of: z.array(assertion).min(1).describe("They count as one assertion, which passes if any of them does"),
  description: z.string().optional(),
  weight,
});

const conjunction = createStrictObject("key", {
  all_of: z.array(assertion).min(1).describe("They count as one assertion, which passes if all of them do"),
  description: z.string().optional(),
  weight,
});

const allowance = createStrictObject("key", {
  entity,
  diff_type: createEnum("diff_type", ["added", "removed", "changed", "transient"]).optional(),
  where: where.optional(),
  id: labels.id.describe("A name by which later `allow` entries refer to the rows that this one selects"),
  columns: columnNames.min(1).optional().describe("Excuses changes to these columns alone"),
  max_count: z.int().min(1).optional().describe("Excuses at most this many rows"),
  description: z.string().optional(),
});

const answerOptions = {
  description: z.string(),
  weight,
  optional: z.boolean().describe("Skip this assertion if the caller of `evaluateRun` omits `answer`"),
};

const answer = z.union([createStrictObject("operator", { ...operators, ...answerOptions }).partial(), z.string()], {
  error: 'expected a text, or operators such as {"only_number": 1250}',
});

const requestAssertion = createStrictObject("key", {
  operation: z.string().min(1).describe("An operation's name, or a prefix such as `chat.*`"),
  where: where.optional(),
  after: z.string().optional().describe("The id of an earlier entry. Each matching call must follow one of its calls"),
  ...labels,
});

const compactAssertion = createStrictObject("key", {
  table: entity,
  where: z
    .array(
      createStrictObject("key", {
        field: z.string().min(1),
        predicate: createEnum("predicate", Object.keys(operands) as Operator[]),
        value: z.unknown().optional(),
      }),
    )
    .optional(),
  actor,
  ...labels,
});

/** What a run must have done. `docs/assertions.md` is the reference. */
export const assertionSpec = createStrictObject("key", {
  assertions: z.array(z.union([assertion, alternatives, conjunction], { error: "expected an assertion" })),
  insert: z.array(compactAssertion),
  update: z.array(compactAssertion),
  delete: z.array(compactAssertion),
  requests: z.array(requestAssertion).describe("Assertions on the run's calls, rejected ones included"),
  answer: answer.describe("A test of the agent's final text"),
  strict: z.boolean().describe("A `changed` assertion fails if its rows changed in other columns; true by default"),
  closedWorld: z.boolean().describe("Any change that no assertion accounts for fails the run"),
  scoreGuards: z.boolean().describe("If false, a guard counts in `score` only when it is broken; true by default"),
  allow: z.array(allowance).describe("Changes that are no side effect"),
  ignore_fields: z
    .record(z.string().regex(/^([a-z]+\.)?[A-Za-z_]\w*$/), columnNames)
    .describe("Columns whose changes do not count, under `global` or a table's name"),
  aggregates: z.array(z.unknown()).max(0, "aggregates are not supported; count rows with expected_count"),
  version: z.literal("0.1"),
  scenario: z.string(),
  task: z.string(),
  $schema: z.string(),
}).partial();

/** The schema of one operator's operand. */
export function getOperandSchema(operator: Operator): z.ZodType {
  return operands[operator];
}

export type AssertionSpec = z.input<typeof assertionSpec>;
export type AssertionInput = z.input<typeof assertion>;
export type AssertionGroupInput = z.input<typeof alternatives> | z.input<typeof conjunction>;
export type RequestAssertionInput = z.input<typeof requestAssertion>;
export type AnswerInput = z.input<typeof answer>;
export type AllowanceInput = z.input<typeof allowance>;
export type CompactAssertionInput = z.input<typeof compactAssertion>;
