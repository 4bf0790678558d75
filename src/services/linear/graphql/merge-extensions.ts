// Applies SDL extensions at build time. Unlike `extendSchema`, an extension may also amend a member that exists.
import * as graphql from "graphql";

/** A field, an argument or an input field. */
interface Member {
  name: graphql.NameNode;
  type: graphql.TypeNode;
  description?: graphql.StringValueNode;
  directives?: readonly graphql.ConstDirectiveNode[];
  arguments?: readonly Member[];
}

interface TypeWithFields {
  name: graphql.NameNode;
  interfaces?: readonly graphql.NamedTypeNode[];
  fields: readonly Member[];
}

/** The affixes of the types that repeat another type's fields, such as `NullableIssueFilter` or `IssueSearchResult`. */
const VARIANT_AFFIXES = /^Nullable|Collection(?=Filter$)|SearchResult$/g;

const [CONNECTION] = (
  graphql.parse(`type T {
    f(after: String, before: String, first: Int, includeArchived: Boolean, last: Int, orderBy: PaginationOrderBy): T
  }`).definitions[0] as TypeWithFields
).fields;

/**
 * An extension also applies to the variants and the implementations of its type, and a new connection gets the paging
 * arguments.
 */
export function mergeExtensions(document: graphql.DocumentNode): graphql.DocumentNode {
  const isMerged = (node: graphql.DefinitionNode): boolean =>
    graphql.isTypeExtensionNode(node) && "fields" in node && Boolean(node.fields?.length);
  const extensions = document.definitions.filter(isMerged) as TypeWithFields[];
  const definitions = document.definitions.filter((node) => !isMerged(node));
  for (const type of definitions.filter(
    (node) => graphql.isTypeDefinitionNode(node) && "fields" in node,
  ) as TypeWithFields[]) {
    const names = [
      type.name.value.replace(VARIANT_AFFIXES, ""),
      ...(type.interfaces ?? []).map(({ name }) => name.value),
    ];
    for (const { name, fields } of extensions)
      if (names.includes(name.value)) type.fields = mergeMembers(type.fields, fields);
  }
  return { ...document, definitions };
}

function mergeMembers(members: readonly Member[] = [], additions: readonly Member[] = []): Member[] {
  const membersByName = new Map(members.map((member) => [member.name.value, member]));
  for (const addition of additions) {
    const isConnection = graphql.print(addition.type).endsWith("Connection!");
    const existing = membersByName.get(addition.name.value) ?? (isConnection ? CONNECTION : undefined);
    membersByName.set(addition.name.value, {
      ...addition,
      description: addition.description ?? existing?.description,
      directives: existing?.directives,
      arguments: mergeMembers(existing?.arguments, addition.arguments),
    });
  }
  return [...membersByName.values()];
}
