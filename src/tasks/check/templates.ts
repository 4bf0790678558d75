import { randomUUID } from "node:crypto";
import type { TemplateEntry } from "../../importers/bundle.ts";
import { InputError } from "../../protocol/input-error.ts";
import type { SuiteFile } from "../../protocol/suites.ts";
import type { AgentDiff } from "../../sdk/client.ts";
import { ApiError } from "../../sdk/errors.ts";

/** Stores templates under temporary names that hide nobody's, and deletes them when it is disposed. */
export class ScratchTemplates implements AsyncDisposable {
  /** The temporary reference for each `name` and `service:name`. The parts of a template share a name. */
  readonly #references = new Map<string, string>();
  readonly #ids: string[] = [];
  readonly #client: AgentDiff;

  constructor(client: AgentDiff) {
    this.#client = client;
  }

  async add(entries: TemplateEntry[]): Promise<void> {
    for (const { source, template } of entries) {
      const name = this.#references.getOrInsert(template.name, `check-${randomUUID()}`);
      const { id } = await this.#client.createTemplate({ ...template, name, visibility: "private" }).catch((error) => {
        throw error instanceof ApiError ? new InputError(`${source.path}: ${error.detail}`) : error;
      });
      this.#references.set(`${template.service}:${template.name}`, `${template.service}:${name}`);
      this.#ids.push(id);
    }
  }

  /** Returns `suite` with its references to the added templates replaced by the temporary ones. */
  replaceReferences(suite: SuiteFile): SuiteFile {
    return replaceReferences(this.#references, suite);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    for (const id of this.#ids) await this.#client.deleteTemplate(id);
  }
}

function replaceReferences(references: Map<string, string>, suite: SuiteFile): SuiteFile {
  const service = suite.templateService ?? suite.service;
  const swap = (name: string | undefined): string | undefined =>
    name && (references.get(`${service}:${name}`) ?? references.get(name) ?? name);
  const tests = suite.tests.map((test) => ({
    ...test,
    environmentTemplate: swap(test.environmentTemplate),
    seed_template: swap(test.seed_template),
    templates: test.templates?.map((used) => ({ ...used, template: references.get(used.template) ?? used.template })),
  }));
  return { ...suite, templateName: swap(suite.templateName), tests };
}
