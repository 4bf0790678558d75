import {
  type Document,
  isCollection,
  isPair,
  isSeq,
  LineCounter,
  type Node,
  parseDocument,
  type Scalar,
  visit,
} from "yaml";

/** Digit strings that lose information as numbers: Slack timestamps, leading zeros, phone numbers and very long ids. */
const NUMERIC_TEXT = /^(\d{10}\.\d{6}|0\d+|\+\d+|\d{16,})$/;
const PLAIN_NUMBER = /^-?(\d+|\d*\.\d+)$/;
const TRAILING_ZERO = /^-?\d+\.\d*0$/;

/** The number of ancestor nodes of a cell in a template's row. */
const CELL_DEPTH = 8;

/** Exceeds what a request can contain. Nested aliases expand exponentially. */
const MAX_ALIASED_VALUES = 10_000_000;

/** Parses YAML 1.2, in which dates and `no` are text. Other ambiguous scalars are kept as text or rejected. */
export function parseYaml(text: string): unknown {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { schema: "core", merge: true, resolveKnownTags: false, lineCounter });
  const [error] = [...document.errors, ...document.warnings];
  if (error) throw new Error(`invalid YAML: ${error.message.trimEnd()}`);

  const throwAtNode = (node: Node, problem: string): never => {
    throw new Error(`line ${lineCounter.linePos(node.range?.[0] ?? 0).line}: ${problem}`);
  };
  visit(document, {
    Pair(_, { key }) {
      if (isCollection(key)) throwAtNode(key, "a value that starts with {{ needs quotes");
    },
    Scalar(_, scalar, path) {
      const isCell = isSeq(path.at(-3)) && path.length <= CELL_DEPTH;
      const problem =
        scalar.type === "PLAIN" &&
        !scalar.tag &&
        (detectTruncatedText(scalar, text) ?? preserveNumericText(scalar, isCell));
      if (problem) throwAtNode(scalar, problem);
    },
  });
  expandAliases(document, throwAtNode);
  return document.toJS();
}

/** The library searches all earlier aliases for each one, which takes minutes if every row merges defaults. */
function expandAliases(document: Document, throwAtNode: (node: Node, problem: string) => never): void {
  const anchors = new Map<string, Node>();
  const sizes = new Map<unknown, number>();
  let valueCount = 0;
  visit(document, {
    Alias(_, alias, path) {
      const node = anchors.get(alias.source);
      if (!node || path.includes(node))
        return throwAtNode(alias, `*${alias.source} needs a complete &${alias.source} before it`);
      valueCount += countValues(node, sizes);
      if (valueCount > MAX_ALIASED_VALUES)
        throwAtNode(alias, `aliases expand to over ${MAX_ALIASED_VALUES} values, the limit`);
      return node;
    },
    Value(_, node) {
      if (sizes.has(node)) return visit.SKIP;
      if (node.anchor) anchors.set(node.anchor, node);
      return undefined;
    },
  });
}

function countValues(node: unknown, sizes: Map<unknown, number>): number {
  const parts: unknown[] = isCollection(node) ? node.items : isPair(node) ? [node.value] : [];
  const size = sizes.get(node) ?? (parts.reduce((sum: number, part) => sum + countValues(part, sizes), 0) || 1);
  sizes.set(node, size);
  return size;
}

/** In `prompt: Post in #general`, YAML parses the channel as a comment. */
function detectTruncatedText(scalar: Scalar, text: string): string | undefined {
  if (typeof scalar.value !== "string" && scalar.source !== "") return undefined;
  const comment = /[ \t]*(#[^\s#]+)/y;
  comment.lastIndex = scalar.range?.[1] ?? 0;
  const word = comment.exec(text)?.[1];
  return word && `YAML drops ${word} and what follows as a comment; put the value in quotes, or a space after the #`;
}

/** In a row's cell, 1.10 stays a string, which the server converts to the column's type. */
function preserveNumericText(scalar: Scalar, isCell: boolean): string | undefined {
  const { value, source = "" } = scalar;
  if (typeof value !== "number") return undefined;
  if (NUMERIC_TEXT.test(source) || (isCell && TRAILING_ZERO.test(source))) scalar.value = source;
  else if (!PLAIN_NUMBER.test(source)) {
    return `YAML reads ${source} as the number ${value}; put it in quotes if it is text, or write it in plain digits`;
  }
  return undefined;
}
