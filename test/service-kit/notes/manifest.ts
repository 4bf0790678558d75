export const notes = {
  name: "notes",
  label: "Notes",
  apiName: "Notes API",
  apiPath: "/v1",
  origins: [{ origin: "https://api.notes.example" }],
  sampleRequest: { path: "/v1/notes", json: { title: "Hello" } },
  view: { color: "#b5740a", load: async () => (await import("./view.ts")).view },
  load: async () => (await import("./index.ts")).notes,
};
