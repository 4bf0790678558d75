const attachment = "/v1/notes/n0/attachment";

export const workload = {
  service: "notes",
  template: (scale) => ({
    defaultUser: "u1",
    tables: {
      users: [{ id: "u1", email: "user@example.com" }],
      notes: Array.from({ length: 5 * scale }, (_, index) => ({
        id: `n${index}`,
        title: `Note ${index}`,
        created_at: "2027-01-01",
        attachment: index === 0 ? { text: "first" } : null,
      })),
    },
  }),
  samples: [
    { name: "notes.create", step: { method: "POST", path: "/v1/notes", json: { title: "New", ttl: 60 } } },
    { name: "notes.list", step: { path: "/v1/notes" } },
    { name: "notes.duplicates", step: { path: "/v1/duplicates" } },
    { name: "attachments.upload", step: { method: "PUT", path: attachment, body: "second" } },
    { name: "attachments.download", step: { path: attachment } },
    { name: "attachments.append", step: { method: "PATCH", path: attachment, json: { text: "!" } } },
  ],
  pagedLists: [
    {
      name: "notes.list",
      createStep: (limit, cursor = "") => ({ path: "/v1/notes", query: { limit, cursor } }),
      readPage: ({ rows, nextCursor }) => ({ items: rows, cursor: nextCursor }),
    },
  ],
};
