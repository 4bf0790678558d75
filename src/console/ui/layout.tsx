import { type ComponentChildren, Fragment, type VNode } from "preact";
import { useContext, useEffect, useRef } from "preact/hooks";
import type { Resource } from "../resource.ts";
import { LocationContext } from "../router.ts";

interface HeadingProps {
  title: string;
  /** The parent page. */
  parent?: [label: string, href: string];
  badge?: ComponentChildren;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

/** A page's heading. It takes the focus, as a page load would reset it, so that Tab and screen readers start here. */
export function Heading({ title, parent, badge, actions, children }: HeadingProps): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    document.title = `${title} · Agent Diff`;
  }, [title]);
  useEffect(() => {
    if (!document.querySelector("main :focus")) heading.current?.focus({ preventScroll: true });
  }, []);
  return (
    <header class="heading">
      <div>
        {parent && (
          <a class="parent" href={parent[1]}>
            {parent[0]}
          </a>
        )}
        <div class="title">
          <h1 ref={heading} tabIndex={-1}>
            {title}
          </h1>
          {badge}
        </div>
      </div>
      {actions && <div class="actions">{actions}</div>}
      {children}
    </header>
  );
}

/** Labelled facts on one line. Those without a value are left out. */
export function Facts({ of }: { of: Record<string, ComponentChildren> }): VNode {
  const known = Object.entries(of).filter(([, value]) => value);
  return (
    <dl class="facts">
      {known.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Tabs({ to }: { to: Record<string, string> }): VNode {
  const { pathname } = useContext(LocationContext);
  return (
    <nav class="tabs" aria-label="Views">
      {Object.entries(to).map(([label, href]) => (
        <a key={label} href={href} aria-current={href === pathname ? "page" : undefined}>
          {label}
        </a>
      ))}
    </nav>
  );
}

interface SectionProps {
  title: string;
  /** Counts and controls beside the title. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ title, aside, children }: SectionProps): VNode {
  return (
    <section aria-label={title}>
      <header>
        <h2>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

export function Empty({ children }: { children: ComponentChildren }): VNode {
  return <p class="card empty">{children}</p>;
}

export function ErrorMessage({ error, retry }: { error: Error; retry?: () => void }): VNode {
  return (
    <div class="problem" role="alert">
      <p>{error.message}</p>
      {retry && (
        <button type="button" onClick={retry}>
          Try again
        </button>
      )}
    </div>
  );
}

interface LoadedProps<Data> {
  resource: Resource<Data>;
  children: (data: Data) => ComponentChildren;
}

export function Loaded<Data>({ resource: { data, error, reload }, children }: LoadedProps<Data>): VNode {
  return (
    <Fragment>
      {error && <ErrorMessage error={error} retry={reload} />}
      {data !== undefined && children(data)}
      {data === undefined && !error && (
        <p class="loading" role="status">
          Loading…
        </p>
      )}
    </Fragment>
  );
}
