import { z } from "zod";

const MAX_STRING_LENGTH = 20_000;

export const stringArgument = (description: string) => z.string().max(MAX_STRING_LENGTH).describe(description);

export const optionalStringArgument = (description: string) => stringArgument(description).optional();

export const booleanArgument = (description: string) => z.boolean().optional().describe(description);

/** @param invalidCode The error code for a value that is not an object. Defaults to `invalid_arguments`. */
export const objectArgument = (description: string, invalidCode?: string) =>
  z.record(z.string(), z.unknown(), invalidCode).describe(description);

export const channelArgument = stringArgument("The conversation's id, not its name");

/** Returns the distinct items of a comma-separated argument, which some clients send as a JSON array. */
export function parseList(value: string | undefined): string[] {
  return [...new Set(value?.match(/[^\s,"[\]]+/g))];
}

/** A list of `item`, sent as JSON or separated by commas. */
export const listArgument = <Item extends string>(
  description: string,
  item: z.ZodType<Item, string>,
  maxItems: number,
) =>
  stringArgument(`${description}, separated by commas`)
    .transform(parseList)
    .pipe(z.array(item).max(maxItems))
    .optional();
