// Which suites use which templates.
import { and, eq, inArray, notExists, type SQLWrapper, sql } from "drizzle-orm";
import type { Test } from "../protocol/suites.ts";
import { buildRowSelects, type Database, isInList, type Statement } from "./database.ts";
import { suites, templateReferences, tests } from "./schema.ts";
import type { TemplateRecord, Templates } from "./templates.ts";

export type DependentSuite = Pick<typeof suites.$inferSelect, "id" | "name" | "owner" | "visibility">;

export function buildReferenceInserts(database: Database, testSetId: string, items: Test[]): Statement[] {
  const references = items.flatMap(({ templates }) => templates);
  const rows = new Map(
    references.map(({ service, template }) => [`${service} ${template}`, { testSetId, template, service }]),
  );
  return buildRowSelects(templateReferences, [...rows.values()]).map((select) =>
    database.insert(templateReferences).select(select).onConflictDoNothing(),
  );
}

/** Removes the references of a deleted test that no other test of its set has. */
export function buildReferenceDeletes(database: Database, testSetId: SQLWrapper, deleted: Test): Statement[] {
  return deleted.templates.map(({ service, template }) => {
    const isUsed = sql`EXISTS (SELECT 1 FROM json_each(${tests.document}, '$.templates')
      WHERE value ->> 'template' = ${template} AND value ->> 'service' = ${service})`;
    const otherTests = database
      .select({ id: tests.id })
      .from(tests)
      .where(and(eq(tests.testSetId, templateReferences.testSetId), isUsed));
    return database
      .delete(templateReferences)
      .where(
        and(
          inArray(templateReferences.testSetId, testSetId),
          eq(templateReferences.template, template),
          eq(templateReferences.service, service),
          notExists(otherTests),
        ),
      );
  });
}

/** The suites, of any owner, that have a test whose template resolves to one of `parts`. */
export async function listDependentSuites(
  { database, templates }: { database: Database; templates: Templates },
  parts: TemplateRecord[],
): Promise<DependentSuite[]> {
  const { id, name, owner, visibility } = suites;
  const references = parts.flatMap((part) => [part.id, part.name]);
  const rows = await database
    .select({ suite: { id, name, owner, visibility }, reference: templateReferences })
    .from(templateReferences)
    .innerJoin(suites, eq(suites.testSetId, templateReferences.testSetId))
    .where(isInList(templateReferences.template, references))
    .orderBy(name);
  const dependents = new Map<string, DependentSuite>();
  for (const { suite, reference } of rows) {
    const resolved = await templates.resolve(suite.owner, reference.template, reference.service);
    if (parts.some((part) => part.id === resolved?.id)) dependents.set(suite.id, suite);
  }
  return [...dependents.values()];
}
