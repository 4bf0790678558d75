import { z } from "zod";
import { HttpError } from "./http-error.ts";
import { findSimilarName } from "./suggest.ts";

/**
 * Throws a 400 error if `value` has an unknown field that resembles one of `schema`, also inside an array. Other
 * unknown fields, and any whose value is null, are left to the schema, since existing clients send some.
 */
export function rejectMisspeltFields(schema: z.core.$ZodType, value: unknown): void {
  if (typeof value !== "object" || value === null) return;
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable) rejectMisspeltFields(schema.unwrap(), value);
  else if (schema instanceof z.ZodPipe) rejectMisspeltFields(schema.in, value);
  else if (schema instanceof z.ZodArray && Array.isArray(value)) {
    for (const element of value) rejectMisspeltFields(schema.element, element);
  } else if (schema instanceof z.ZodObject && !schema.def.catchall) {
    for (const [name, fieldValue] of Object.entries(value)) {
      if (Object.hasOwn(schema.shape, name)) rejectMisspeltFields(schema.shape[name], fieldValue);
      else if (fieldValue !== null) rejectIfSimilar(name, Object.keys(schema.shape));
    }
  }
}

function rejectIfSimilar(name: string, validNames: string[]): void {
  const similarName = findSimilarName(name, validNames);
  if (similarName) throw new HttpError(400, `unknown field "${name.slice(0, 100)}"; did you mean "${similarName}"?`);
}
