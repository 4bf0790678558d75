import { Statement } from "../../../service-kit/graphql/index.ts";
import type { LinearStatement } from "../context.ts";
import type { FilterField } from "./comparators.ts";

export type TextOperator = keyof typeof TEXT_OPERATORS;
type Fold = "case" | "accent";

/** LIKE is the fastest way to ignore case, but its patterns have wildcards and are limited to 50 bytes. */
const LIKE_SAFE_TEXT = /^[a-z0-9 .-]{1,48}$/;

/** In work units. */
const TEXT_COST_PER_ROW = 2;

const TEXT_OPERATORS = {
  eq: {
    sql: (text: string, part: string) => `${text} = ${part}`,
    matches: (text: string, part: string) => text === part,
  },
  contains: {
    sql: (text: string, part: string) => `instr(${text}, ${part}) > 0`,
    matches: (text: string, part: string) => text.includes(part),
  },
  startswith: {
    sql: (text: string, part: string) => `substr(${text}, 1, length(${part})) = ${part}`,
    matches: (text: string, part: string) => text.startsWith(part),
  },
  endswith: {
    sql: (text: string, part: string) => `substr(${text}, -length(${part})) = ${part}`,
    matches: (text: string, part: string) => text.endsWith(part),
  },
};

/** Builds the condition that `field` matches `part` by the operator `kind`. It is null where the field is null. */
export function matchText(
  sql: LinearStatement,
  field: FilterField,
  kind: TextOperator,
  part: string,
  fold?: Fold,
): string {
  sql.context.chargeCondition(field.entity, TEXT_COST_PER_ROW);
  const test = TEXT_OPERATORS[kind];
  const plain = field.value(field.t, sql);
  if (!fold) return `(${test.sql(plain, sql.bind(part))})`;

  const folded = foldText(part, fold);
  const stored = fold === "accent" && field.entity.foldedColumns?.[field.name];
  const value = stored ? `coalesce(${field.t}.${stored}, ${plain})` : plain;
  const inSql =
    kind === "contains" && LIKE_SAFE_TEXT.test(folded)
      ? `${value} LIKE ${sql.bind(`%${folded}%`)}`
      : test.sql(`lower(${value})`, sql.bind(folded));
  if (stored || (fold === "case" && isAscii(folded))) return `(${inSql})`;
  // SQLite folds only ASCII letters, so rows with other characters are tested in JavaScript.
  const ids = readNonAsciiTexts(sql, field, fold).flatMap(({ id, text }) => (test.matches(text, folded) ? [id] : []));
  return ids.length === 0 ? `(${inSql})` : `(${inSql} OR ${field.t}.id IN ${sql.bindList(ids)})`;
}

export const isAscii = (text: string): boolean => /^\p{ASCII}*$/u.test(text);

export function foldText(text: string, fold: Fold): string {
  return fold === "case"
    ? text.toLowerCase()
    : text
        .toLowerCase()
        .normalize("NFD")
        .replace(/[\u0300-\u036f]/g, "")
        .normalize();
}

interface FoldedText {
  id: string;
  text: string;
}

/** By statement, entity, column and fold, because one filter can test the same column many times. */
const nonAsciiTextCache = new WeakMap<LinearStatement, Map<string, FoldedText[]>>();

function readNonAsciiTexts(owner: LinearStatement, { entity, name, value }: FilterField, fold: Fold): FoldedText[] {
  return nonAsciiTextCache.getOrInsert(owner, new Map()).getOrInsertComputed(`${entity.type} ${name} ${fold}`, () => {
    const sql = new Statement(owner.context);
    const select = `SELECT id, ${value("t", sql)} AS text FROM ${entity.from} t`;
    return sql.run<FoldedText>(`${select} WHERE length(text) < octet_length(text)`).map(({ id, text }) => {
      owner.context.chargeText(text);
      return { id, text: foldText(text, fold) };
    });
  });
}
