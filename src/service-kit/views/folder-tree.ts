import type { SidebarEntry, ViewLink } from "../../protocol/views.ts";

/** The maximum number of subfolders that the tree lists for one folder. The folder's own list has all of them. */
export const MAX_TREE_CHILDREN = 200;

/**
 * Returns the sidebar entries of a folder tree that is expanded along `path`.
 *
 * @param path The open folder's ancestors, starting at the root, and then the folder itself.
 * @param listChildren Returns the subfolders of the folder whose link has this `section`.
 */
export function buildFolderTree(path: ViewLink[], listChildren: (section: string) => ViewLink[]): SidebarEntry[] {
  const expand = (folder: ViewLink, depth: number): SidebarEntry[] => {
    const entry = { ...folder, depth };
    const section = folder.to.section as string;
    if (section !== path[depth]?.to.section) return [entry];
    const children = listChildren(section).slice(0, MAX_TREE_CHILDREN);
    const next = path[depth + 1];
    if (next && !children.some(({ to }) => to.section === next.to.section)) children.push(next);
    return [entry, ...children.flatMap((child) => expand(child, depth + 1))];
  };
  return expand(path[0] as ViewLink, 0);
}
