// Reads Slack's methods and their arguments from the types of @slack/web-api, with the TypeScript checker.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { API, SignatureKind } from "typescript/sync";

const SDK_DIRECTORY = resolve(import.meta.dirname, "../../../node_modules/@slack/web-api/dist");

/** Lists the name of each method that the SDK binds. */
export function listSlackMethods() {
  const source = readFileSync(`${SDK_DIRECTORY}/methods.js`, "utf8");
  return Array.from(source.matchAll(/bindApiCall\w*\(this, '([\w.]+)'\)/g), ([, name]) => name);
}

function toJsonSchema(typeText) {
  const literals = Array.from(typeText.matchAll(/"(\w+)"/g), ([, value]) => value);
  const schema = literals.length > 0 ? { enum: literals } : { type: /^(boolean|number)/.exec(typeText)?.[1] };
  return typeText.includes("[") && !schema.type ? { type: "array", items: schema } : schema;
}

/** Maps each of `methodNames` to the JSON Schemas of its arguments, by name. */
export function readSlackArguments(methodNames) {
  const api = new API();
  try {
    const path = `${SDK_DIRECTORY}/methods.d.ts`;
    const program = api.createProgram([path], { strict: true, types: [] });
    const { checker } = program.getProject();
    const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path)));
    const clientType = checker.getDeclaredTypeOfSymbol(exported.find(({ name }) => name === "Methods"));
    const getMemberType = (owner, key) => checker.getTypeOfSymbol(checker.getPropertyOfType(owner, key));
    const readArguments = (name) => {
      const [signature] = checker.getSignaturesOfType(
        name.split(".").reduce(getMemberType, clientType),
        SignatureKind.Call,
      );
      const type = checker.getNonNullableType(checker.getTypeOfSymbol(signature.getParameters()[0]));
      const properties = (type.isUnionType() ? type.getTypes() : [type]).flatMap((part) =>
        checker.getPropertiesOfType(part),
      );
      const types = properties.map((property) => [
        property.name,
        checker.typeToString(checker.getTypeOfSymbol(property)),
      ]);
      return Object.fromEntries(
        types.filter(([, text]) => !/^(undefined|never)$/.test(text)).map(([key, text]) => [key, toJsonSchema(text)]),
      );
    };
    return new Map(methodNames.map((name) => [name, readArguments(name)]));
  } finally {
    api.close();
  }
}
