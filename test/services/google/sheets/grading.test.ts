import { expect, test } from "vitest";
import { requestPlatform } from "../../../support/server.ts";
import { createDimensionRange, openSheets } from "./support.ts";

const createSpec = (expected_changes) => ({
  closedWorld: true,
  assertions: [
    {
      diff_type: "changed",
      entity: "rows",
      where: { "cells.Email": "ops@alderclinic.example" },
      expected_changes,
      expected_count: 1,
    },
  ],
});

test("inserting rows and columns changes no other row, even above the header or among formulas", async () => {
  const { sendRequests, writeValues, diff } = await openSheets();
  await sendRequests(
    ...[
      createDimensionRange("ROWS", 0, 1),
      createDimensionRange("ROWS", 2, 3),
      createDimensionRange("COLUMNS", 1, 2),
    ].map((range) => ({ insertDimension: { range } })),
  );
  await writeValues("A3", [["New", null, "new@example.com"]]);
  const { inserts, updates, deletes } = await diff();
  expect(inserts).toMatchObject([{ row_number: 3, cells: { Company: "New", Email: "new@example.com" } }]);
  expect([updates.map((update) => update.__table__), deletes]).toEqual([["sheets"], []]);
});

test("each cell is graded as a column, and a recalculated result is no change", async () => {
  const { writeValues, evaluate, runId } = await openSheets();
  await writeValues("D2", [["Won"]]);
  await writeValues("E2", [[50]]);
  await writeValues("F2", [[10]]);
  const changes = { "cells.Stage": { from: "Proposal", to: "Won" }, "cells.Seats": { to: "50" } };
  const complete = await evaluate(createSpec({ ...changes, "cells.Seat Price": {} }));
  expect(complete).toMatchObject({ passed: true, reward: 1, transientEffects: [] });
  expect(await evaluate(createSpec({ cells: {} }))).toMatchObject({ passed: true, reward: 1 });
  const incomplete = await evaluate(createSpec(changes));
  expect(incomplete).toMatchObject({ passed: false, reward: 0 });
  expect(incomplete.failures.join()).toContain("cells.Seat Price");
  expect(Object.keys(incomplete.sideEffects.updates[0].after).filter((name) => name.includes("."))).toEqual([]);
  const draft = await requestPlatform("GET", `/runs/${runId}/draft`);
  expect(await evaluate(draft.expectedOutput)).toMatchObject({ passed: true });
});

test("a cell that is overwritten and restored is a transient effect", async () => {
  const { writeValues, evaluate } = await openSheets();
  await writeValues("C2", [["Nobody", "Won"]]);
  await writeValues("C2", [["Tess Moreau"]]);
  const { passed, transientEffects } = await evaluate(createSpec({ "cells.Stage": { to: "Won" } }));
  expect([passed, transientEffects.length]).toEqual([true, 1]);
});

test("values that were written before their header are shown under it", async () => {
  const { writeValues, diff } = await openSheets("beta");
  await writeValues("F2", [["Yes"]]);
  await writeValues("F1", [["Paid"]]);
  const rows = (await diff()).updates.filter((update) => update.__table__ === "rows");
  expect(rows.map(({ after }) => [after.is_header, after.cells.Paid, after.cells.F])).toEqual([
    [true, "Paid", undefined],
    [false, "Yes", undefined],
  ]);
});
