import type { Catalogue } from "../catalogue/catalogue.ts";
import type { IdCodec } from "../catalogue/id-codec.ts";
import type { TableShape } from "../protocol/diff.ts";
import type { ServiceName } from "../protocol/services.ts";
import { getTableShapes } from "../service-kit/registry.ts";
import type { Service } from "../service-kit/service.ts";
import { Store } from "../service-kit/store.ts";
import { ChangeLog } from "./change-log/change-log.ts";
import { Database } from "./change-log/database.ts";
import { InheritedChanges } from "./change-log/inherited-changes.ts";
import { Schema } from "./change-log/schema.ts";
import { createTemplateRows } from "./change-log/template-rows.ts";
import { EventLog } from "./events/event-log.ts";
import { JsonTable } from "./json-table.ts";
import type { StoredCheckpoint } from "./lifecycle/checkpoints.ts";
import { createObjectRecord, type ObjectIdentity, type ObjectRecord, ObjectState } from "./lifecycle/object-state.ts";
import { QuestionRelay } from "./requester/relay.ts";
import { EnvironmentFiles } from "./requests/files.ts";
import { JobRunner } from "./requests/jobs.ts";
import { RequestLog } from "./requests/request-log.ts";
import { RunRecords } from "./runs/run-records.ts";

/** The tables that belong to no service. Like the others, each is created on first use. */
const SYSTEM_DDL = [
  ObjectState.DDL,
  InheritedChanges.DDL,
  RequestLog.DDL,
  RunRecords.DDL,
  EnvironmentFiles.DDL,
  EventLog.DDL,
  JsonTable.buildDdl("_checkpoints"),
];

/** By the list of service names. */
const schemas = new Map<string, Schema>();

/** The parts of one Durable Object's storage. Each part owns its tables and its cached state. */
export class EnvironmentStorage {
  readonly identity: ObjectIdentity;
  readonly idCodec: IdCodec;
  /** In template order. */
  readonly serviceNames: ServiceName[];
  readonly services: Service[];
  readonly tableShapes: TableShape[];
  readonly database: Database;
  readonly store: Store;
  readonly state: ObjectState;
  readonly changeLog: ChangeLog;
  readonly inheritedChanges: InheritedChanges;
  readonly requestLog: RequestLog;
  readonly runs: RunRecords;
  readonly checkpoints: JsonTable<StoredCheckpoint>;
  readonly files: EnvironmentFiles;
  readonly jobs: JobRunner;
  readonly events: EventLog;
  readonly questions = new QuestionRelay();

  /**
   * @param source The stored record of an existing object, or the identity of a new one.
   * @param services One for each of the templates in `source`.
   */
  constructor(
    storage: DurableObjectStorage,
    catalogue: Catalogue,
    source: ObjectRecord | ObjectIdentity,
    services: Service[],
  ) {
    const { objectNumber, owner, templates } = source;
    this.identity = { objectNumber, owner, templates };
    this.idCodec = catalogue.idCodec;
    this.serviceNames = templates.map(({ service }) => service);
    this.services = services;
    this.tableShapes = getTableShapes(services);
    const schema = schemas.getOrInsertComputed(this.serviceNames.join(), () => {
      const tables = this.services.flatMap((service) => service.tables);
      return new Schema(tables, SYSTEM_DDL);
    });
    const templateRows = createTemplateRows(templates, (id) => catalogue.templates.getSeed(id));
    const database = new Database(storage, schema, templateRows);
    const record = "schemaHash" in source ? source : createObjectRecord(source, schema.hash);
    this.database = database;
    this.store = new Store(database);
    this.state = new ObjectState(database, record, schema.hash);
    this.changeLog = new ChangeLog(database);
    this.inheritedChanges = new InheritedChanges(database, this.changeLog);
    this.requestLog = new RequestLog(database);
    this.runs = new RunRecords(database, this.idCodec);
    this.checkpoints = new JsonTable(database, "_checkpoints");
    this.files = new EnvironmentFiles(database);
    this.jobs = new JobRunner(this);
    this.events = new EventLog(this);
    if (record !== source) this.state.save();
  }

  /** Returns the error message for a service that the environment lacks. */
  describeMissingService(name: string | undefined): string {
    return `this environment has no ${name}; it has ${this.serviceNames.join(", ")}`;
  }

  /** Runs `callback` and saves the object's state in one transaction. If it throws, cached state is discarded too. */
  update<Result>(callback: () => Result): Result {
    try {
      return this.database.runInTransaction(() => {
        const result = callback();
        this.state.save();
        return result;
      });
    } catch (error) {
      this.state.reload();
      for (const part of [this.changeLog, this.runs, this.jobs]) part.invalidateCache();
      throw error;
    }
  }
}
