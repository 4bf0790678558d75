import type { Catalogue } from "../../catalogue/catalogue.ts";
import type { FileReference } from "../../catalogue/files.ts";
import type { Sql } from "../../service-kit/sql.ts";
import { JsonTable } from "../json-table.ts";
import type { LoadedTemplate } from "../lifecycle/object-state.ts";

/** The stored files that an environment's rows may refer to: those of its templates, and its uploads. */
export class EnvironmentFiles {
  static readonly DDL = JsonTable.buildDdl("_uploads");

  /** By `sha256`. */
  readonly uploads: JsonTable<FileReference>;
  #templateFiles?: Map<string, FileReference>[];

  constructor(sql: Sql) {
    this.uploads = new JsonTable(sql, "_uploads");
  }

  get isLoaded(): boolean {
    return this.#templateFiles !== undefined;
  }

  async loadTemplateFiles(catalogue: Catalogue, templates: LoadedTemplate[]): Promise<void> {
    const templatesWithFiles = templates.filter(({ hasFiles }) => hasFiles);
    this.#templateFiles = await Promise.all(templatesWithFiles.map(({ id }) => catalogue.templates.getFiles(id)));
  }

  get(sha256: string): FileReference | undefined {
    return this.#templateFiles?.find((files) => files.has(sha256))?.get(sha256) ?? this.uploads.get(sha256);
  }
}
