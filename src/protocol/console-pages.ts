/** The console's pages. The Worker serves the page at these paths, and the browser's router picks among them. */
export const PAGES = {
  home: "/",
  welcome: "/welcome",
  runs: "/runs",
  run: "/runs/:id",
  spec: "/runs/:id/spec",
  runViews: "/runs/:id/views",
  environments: "/environments",
  environment: "/environments/:id",
  environmentViews: "/environments/:id/views",
  environmentTables: "/environments/:id/tables",
  environmentRuns: "/environments/:id/runs",
  templates: "/templates",
  template: "/templates/:id",
  suites: "/suites",
  suite: "/suites/:id",
  test: "/tests/:id",
} as const;

export type PageName = keyof typeof PAGES;

export const ASSETS_PATH = "/assets";

/** The element of the page that contains the services' manifests as JSON. */
export const MANIFESTS_ELEMENT_ID = "manifests";

/** What the build packs for the Worker. An asset's name has a hash of its content. */
export interface Bundle {
  page: string;
  assets: Record<string, string>;
}
