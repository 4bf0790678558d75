/** Whether `name` equals `pattern`, in which a final `*` matches any suffix. */
export function matchesPrefixPattern(name: string, pattern: string): boolean {
  return pattern.endsWith("*") ? name.startsWith(pattern.slice(0, -1)) : name === pattern;
}
