// The engine's paths are absolute, so their first character tells the system. Elsewhere a backslash is part of a name.
const separatorOf = (path: string) => (path.startsWith('/') ? '/' : '\\');

export function joinPath(folder: string, ...names: string[]): string {
  const separator = separatorOf(folder);
  return names.reduce((path, name) => (path.endsWith(separator) ? path : path + separator) + name, folder);
}

export const isWithin = (path: string, folder: string): boolean =>
  path === folder || path.startsWith(joinPath(folder, ''));

/** `lead` and `name` together are the path. The top of a drive is its own parent, and is all name. */
export function splitPath(path: string): { parent: string; lead: string; name: string } {
  const separator = separatorOf(path);
  const cut = path.lastIndexOf(separator) + 1;
  if (cut === 0 || cut === path.length) return { parent: path, lead: '', name: path };
  const lead = path.slice(0, cut);
  return { parent: lead.indexOf(separator) === cut - 1 ? lead : lead.slice(0, -1), lead, name: path.slice(cut) };
}
