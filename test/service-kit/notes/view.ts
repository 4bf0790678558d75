import { toTime, type View } from "../../../src/service-kit/views/view.ts";
import { notesTable } from "./tables.ts";

export const view: View = {
  usersSql: "SELECT id, NULL AS name, email, TRUE AS isActive FROM notes_users",
  render({ store, page, marks }) {
    const rows = page.take(store.select(notesTable, `ORDER BY created_at DESC, id ${page.sql}`));
    const items = rows.map(({ id, title, created_at }) => ({
      id,
      title,
      icons: [{ name: "document" }],
      time: toTime(created_at),
      mark: marks.get(id, notesTable.id),
    }));
    return { sidebar: [], title: "All notes", content: { layout: "list", items } };
  },
};
