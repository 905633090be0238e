import { relative } from 'node:path';
import { testEngine } from '../../api/testing/engine.ts';
import { temporaryFolder, writeTree } from '../../platform/testing/folders.ts';

/** A real engine with a tree of files as its root. Paths in its answers are relative to that. */
export function finderOn(files = {}, root = temporaryFolder()) {
  const engine = testEngine();
  writeTree(root, files);
  const short = (path) => relative(root, path);
  const shorten = (group) => ({
    ...group,
    paths: group.paths.map(short).sort(),
    keeper: short(group.keeper),
    suggested: group.suggested.map(short).sort(),
  });

  const groups = async (filter = { type: 'file' }) =>
    (await engine.call('duplicates.groups', { ...filter, limit: 0, paths: 0 })).groups.map(shorten);

  /** Compares what was scanned. `sets` holds the paths of each group of files, in a fixed order. */
  async function compare(request = {}) {
    const { result, failure, state } = await engine.job('duplicates.start', request);
    if (failure) throw new Error(JSON.stringify(failure));
    const { files: missed } = await engine.call('duplicates.notCompared', { limit: 0 });
    const found = await groups();
    return {
      ...result,
      state,
      groups: found,
      sets: found.map(({ paths }) => paths).sort(),
      folders: await groups({ type: 'directory' }),
      missed: Object.fromEntries(missed.map(({ path, reason }) => [short(path), reason])),
    };
  }

  async function scanAndCompare(...roots) {
    await engine.scan(...(roots.length > 0 ? roots.map((name) => `${root}/${name}`) : [root]));
    return compare();
  }

  return { ...engine, root, short, groups, compare, scanAndCompare, at: (name) => `${root}/${name}` };
}

/** Zeros, but for one byte. */
export function marked(size, at, value = 1) {
  const content = Buffer.alloc(size);
  content[at] = value;
  return content;
}
