// Validates responses against Google's discovery documents, which are in `../shared/vendor-specs`.
import { z } from "zod";
import { hasShared } from "./shared.ts";
import { readDiscoveryDocument } from "./vendor-specs/google.ts";

const STRING_FORMATS = {
  int64: z.string().regex(/^-?\d+$/),
  uint64: z.string().regex(/^\d+$/),
  byte: z.string().regex(/^[\w+/-]*={0,2}$/),
  date: z.iso.date(),
  "date-time": z.iso.datetime({ offset: true }),
  "google-datetime": z.iso.datetime(),
};

/**
 * Returns `validateResponse(methodName, body)` for the API `apiName`, such as "drive". `methodName` is the method's id
 * without the API's name, such as "files.list". The validator throws for an unknown field, a null, or a wrong type,
 * format or enum value, and for a body from a method that has no response. Without `../shared` it checks nothing.
 */
export function createResponseValidator(apiName) {
  if (!hasShared) return () => {};
  const { schemas, methods } = readDiscoveryDocument(apiName);
  const namedSchemas = new Map();

  function convertSchema({ $ref, type, format, enum: values, items, properties = {}, additionalProperties }) {
    if ($ref) return namedSchemas.getOrInsertComputed($ref, () => z.lazy(() => convertSchema(schemas[$ref])));
    if (type === "string") return values ? z.enum(values) : (STRING_FORMATS[format] ?? z.string());
    if (type === "array") return z.array(convertSchema(items));
    if (type !== "object") return { integer: z.int(), number: z.number(), boolean: z.boolean(), any: z.json() }[type];
    const fields = Object.entries(properties).map(([name, field]) => [name, convertSchema(field).optional()]);
    const schema = z.strictObject(Object.fromEntries(fields));
    return additionalProperties ? schema.catchall(convertSchema(additionalProperties)) : schema;
  }

  return (methodName, body) => {
    const method = methods.get(methodName);
    if (!method) throw new Error(`The ${apiName} discovery document has no method "${methodName}"`);
    const { error } = (method.response ? convertSchema(method.response) : z.literal("").optional()).safeParse(body);
    if (error) throw new Error(`Invalid response of ${apiName}.${methodName}:\n${z.prettifyError(error)}`);
  };
}
