import type { ComponentType, VNode } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import type { PageName } from "../protocol/console-pages.ts";
import type { Caller } from "../protocol/keys.ts";
import { callPlatform, hasStatus, KEY_REJECTED } from "./api.ts";
import { SignedIn } from "./caller.ts";
import { removeKey } from "./key.ts";
import {
  EnvironmentPage,
  EnvironmentRunsPage,
  EnvironmentTablesPage,
  EnvironmentViewsPage,
} from "./pages/environment.tsx";
import { EnvironmentsPage } from "./pages/environments.tsx";
import { RunPage } from "./pages/run.tsx";
import { RunViewsPage } from "./pages/run-views.tsx";
import { RunsPage } from "./pages/runs.tsx";
import { SignIn } from "./pages/sign-in.tsx";
import { SpecPage } from "./pages/spec.tsx";
import { SuitePage, SuitesPage } from "./pages/suites.tsx";
import { TemplatePage, TemplatesPage } from "./pages/templates.tsx";
import { TestPage } from "./pages/test.tsx";
import { Welcome } from "./pages/welcome.tsx";
import { useResource } from "./resource.ts";
import { getPagePath, LocationContext, matchPage, useLocation } from "./router.ts";
import { Empty, ErrorMessage, Heading, Loaded } from "./ui/layout.tsx";

const SECTIONS = { runs: "Runs", environments: "Environments", templates: "Templates", suites: "Suites" };
type Section = keyof typeof SECTIONS | "welcome";

const VIEWS: Record<PageName, [Section, ComponentType<{ id: string }>]> = {
  home: ["runs", RunsPage],
  welcome: ["welcome", Welcome],
  runs: ["runs", RunsPage],
  run: ["runs", RunPage],
  spec: ["runs", SpecPage],
  runViews: ["runs", RunViewsPage],
  environments: ["environments", EnvironmentsPage],
  environment: ["environments", EnvironmentPage],
  environmentViews: ["environments", EnvironmentViewsPage],
  environmentTables: ["environments", EnvironmentTablesPage],
  environmentRuns: ["environments", EnvironmentRunsPage],
  templates: ["templates", TemplatesPage],
  template: ["templates", TemplatePage],
  suites: ["suites", SuitesPage],
  suite: ["suites", SuitePage],
  test: ["suites", TestPage],
};

export function App(): VNode {
  const address = useLocation();
  const caller = useResource(() => callPlatform("getCaller"), []);
  useEffect(() => addEventListener(KEY_REJECTED, caller.reload), []);

  const { name, id = "" } = matchPage(address.pathname) ?? {};
  const [section, View] = name ? VIEWS[name] : [undefined, NotFound];
  return (
    <LocationContext.Provider value={address}>
      <a class="skip" href="#content">
        Skip to the content
      </a>
      <TopBar section={section} caller={caller.data} />
      <main id="content">
        {hasStatus(caller.error, 401) ? (
          <SignIn onSignedIn={caller.reload} />
        ) : (
          <Loaded resource={caller}>
            {(who) => (
              <SignedIn.Provider value={who}>
                <ErrorBoundary key={address.pathname} view={<View id={id} />} />
              </SignedIn.Provider>
            )}
          </Loaded>
        )}
      </main>
    </LocationContext.Provider>
  );
}

function NotFound(): VNode {
  return (
    <>
      <Heading title="Page not found" />
      <Empty>
        The console has no page at <code>{location.pathname}</code>.
      </Empty>
    </>
  );
}

/** An error boundary: an error in one page shows a message and leaves the navigation usable. */
function ErrorBoundary({ view }: { view: VNode }): VNode {
  const [error, retry] = useErrorBoundary(reportError);
  return error ? <ErrorMessage error={error} retry={retry} /> : view;
}

function TopBar({ section, caller }: { section?: Section; caller?: Caller }): VNode {
  return (
    <header class="top">
      <a class="logo" href={getPagePath("home")}>
        <span aria-hidden="true">±</span>Agent Diff
      </a>
      {caller && (
        <nav aria-label="Sections">
          {Object.entries(SECTIONS).map(([name, label]) => (
            <a key={name} href={getPagePath(name as Section)} aria-current={name === section ? "page" : undefined}>
              {label}
            </a>
          ))}
        </nav>
      )}
      {caller && (
        <div class="account">
          <a href={getPagePath("welcome")} aria-current={section === "welcome" ? "page" : undefined}>
            Get started
          </a>
          <bdi class="chip" title={describeCaller(caller)}>
            {describeCaller(caller)}
          </bdi>
          {!caller.keyless && (
            <button type="button" class="quiet" onClick={signOut}>
              Sign out
            </button>
          )}
        </div>
      )}
    </header>
  );
}

function describeCaller({ keyless, keyName }: Caller): string {
  if (keyless) return "No key needed";
  return keyName === undefined ? "Admin key" : `Key: ${keyName}`;
}

/** Reloads the page, so that none of this key's data stays in the tab. */
function signOut(): void {
  removeKey();
  sessionStorage.clear();
  location.assign(getPagePath("home"));
}
