// Rebuilds Linear's GraphQL schema from the type declarations in `@linear/sdk`, which ships no schema of its own.
import { readdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import * as graphql from "graphql";
import { mergeExtensions } from "./merge-extensions.ts";

const COMMENT = String.raw`(?:/\*\*((?:(?!\*/)[^])*)\*/\s*)?`;
const DECLARATION = new RegExp(
  String.raw`^${COMMENT}(type|declare enum) (\w+) (?:= )?([^{;]*)(?:\{\n([^]*?)^\}|;)`,
  "gm",
);
const MEMBER = new RegExp(String.raw`^  ${COMMENT}(\w+)\??(?::| =) (.*?)[;,]?$`, "gm");

interface Member {
  comment: string;
  name: string;
  type: string;
}

interface Declaration {
  comment: string;
  name: string;
  isEnum: boolean;
  isOutput: boolean;
  /** The interfaces of an object, or the members of a union. */
  related: string[];
  members: Member[];
}

export async function buildLinearSchema(): Promise<graphql.GraphQLSchema> {
  const declarations = parseDeclarations(await readSchemaTypes());
  const extensions = await Promise.all(
    ["corrections", "internal-fields"].map((name) => readFile(join(import.meta.dirname, `${name}.graphql`), "utf8")),
  );
  const schema = graphql.buildASTSchema(
    mergeExtensions(graphql.parse([toSdl(declarations), ...extensions].join("\n"))),
  );
  graphql.assertValidSchema(schema);
  return schema;
}

/** Returns the declarations from `Scalars` to the first fragment, from a file whose name contains a hash. */
async function readSchemaTypes(): Promise<string> {
  const directory = dirname(fileURLToPath(import.meta.resolve("@linear/sdk")));
  const file = (await readdir(directory)).find((name) => /^index-.*\.d\.mts$/.test(name));
  if (!file) throw new Error(`${directory} has no declaration file that matches index-*.d.mts`);
  const source = await readFile(join(directory, file), "utf8");
  // The SDK's code generator spells `IDComparator` as `IdComparator`.
  return source
    .slice(source.indexOf("type Scalars = {"), source.search(/^type \w+Fragment = /m))
    .replace(/(?<=\b|Issue|Identifier)IdComparator/g, "IDComparator");
}

function parseDeclarations(source: string): Declaration[] {
  return Array.from(source.matchAll(DECLARATION), ([, comment = "", keyword, name = "", head = "", body = ""]) => ({
    comment,
    name,
    isEnum: keyword !== "type",
    isOutput: body.includes("__typename"),
    related: head.match(/\w+/g) ?? [],
    members: Array.from(body.matchAll(MEMBER), ([, comment = "", name = "", type = ""]) => ({
      comment,
      name,
      // An optional argument that is not nullable had a default, which `corrections.graphql` restores.
      type: body.includes(` ${name}?: ${type};`) ? toType(type).replace(/!$/, "") : toType(type),
    })).filter((member) => member.name !== "__typename"),
  }));
}

function toType(typescript: string): string {
  const [, wrapper, inner = ""] = /^(\w+)<(.*)>$/.exec(typescript) ?? [];
  if (wrapper === "Array") return `[${toType(inner)}]!`;
  if (wrapper) return toType(inner).slice(0, -1);
  return `${/"(.*)"/.exec(typescript)?.[1] ?? typescript}!`;
}

function toSdl(declarations: Declaration[]): string {
  // In lower case, because the arguments of `attachmentLinkURL` are in `MutationAttachmentLinkUrlArgs`.
  const byName = new Map(declarations.map((declaration) => [declaration.name.toLowerCase(), declaration]));
  const interfaces = new Set(declarations.flatMap(({ isOutput, related }) => (isOutput ? related : [])));

  const printArguments = (type: string, field: string): string => {
    const found = byName.get(`${type}${field}Args`.toLowerCase());
    return found ? `(${found.members.map((argument) => printField(argument)).join("\n")})` : "";
  };
  const printDeclaration = ({ comment, name, isEnum, isOutput, related, members }: Declaration): string => {
    if (name === "Scalars") return members.map(printScalar).join("\n");
    const { description } = readComment(comment);
    if (isEnum) return `${description} enum ${name} { ${members.map(printEnumValue).join("\n")} }`;
    if (members.length === 0) return `${description} union ${name} = ${related.join(" | ")}`;
    const keyword = interfaces.has(name) ? "interface" : isOutput ? "type" : "input";
    const implementsClause = related.length > 0 ? `implements ${related.join(" & ")}` : "";
    const fields = members.map((field) => printField(field, printArguments(name, field.name)));
    return `${description} ${keyword} ${name} ${implementsClause} { ${fields.join("\n")} }`;
  };
  return declarations
    .filter(({ name }) => !name.endsWith("Args"))
    .map(printDeclaration)
    .join("\n");
}

function printField({ comment, name, type }: Member, parameters = ""): string {
  const { description, directive } = readComment(comment);
  return `${description} ${name}${parameters}: ${type} ${type === "PaginationNulls" ? "= last" : ""} ${directive}`;
}

function printEnumValue({ comment, type }: Member): string {
  const { description, directive } = readComment(comment);
  return `${description} ${type.slice(0, -1)} ${directive}`;
}

function printScalar({ comment, name }: Member): string {
  const isBuiltIn = graphql.specifiedScalarTypes.some((scalar) => scalar.name === name);
  return isBuiltIn ? "" : `${readComment(comment).description} scalar ${name}`;
}

function readComment(comment: string): { description: string; directive: string } {
  const [text = "", reason] = comment.replace(/^\s*\* ?/gm, "").split("@deprecated");
  return {
    description: text.trim() && JSON.stringify(text.trim()),
    directive: reason === undefined ? "" : `@deprecated(reason: ${JSON.stringify(reason.trim())})`,
  };
}
