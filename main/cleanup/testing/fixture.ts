import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { testEngine } from '../../api/testing/engine.ts';
import { Store } from '../../catalog/store.ts';
import { setVariable } from '../../evidence/testing/projects.ts';
import { startWalkerProcess } from '../../inventory/walk/start-walker.ts';
import { platform } from '../../platform/index.ts';
import { mountOf } from '../../platform/mount-table.ts';
import { temporaryFolder, writeTree } from '../../platform/testing/folders.ts';

/** A home, a state folder and a root side by side in `base`, so that the root's trash is the home's. */
export function cleanupFolders(tree = {}, base = temporaryFolder()) {
  const [home, root] = [join(base, 'home'), join(base, 'root')];
  writeTree(base, { home: null, root: null });
  setVariable('HOME', home);
  setVariable('XDG_DATA_HOME', join(home, '.local/share'));
  setVariable('LOCALAPPDATA', home);
  writeTree(root, tree);
  const trash = join(home, '.local/share/Trash');
  const inTrash = (part = 'files') => (existsSync(join(trash, part)) ? readdirSync(join(trash, part)).sort() : []);
  return { base, home, root, trash, inTrash, stateFolder: join(base, 'state'), at: (name) => join(root, name) };
}

/** The real engine on such folders, with short ways to ask for each step. */
export function cleanupEngine(folders) {
  const { at, base, home } = folders;
  const engine = testEngine({ stateFolder: folders.stateFolder });
  const { call, job } = engine;
  const pathOf = (name) => (name.startsWith('/') ? name : at(name));

  async function items(planId) {
    return (await call('cleanup.items', { planId, limit: 0 })).items;
  }

  /** A pick is a name in the root, or a duplicate's name with that of its keeper. */
  async function plan(...names) {
    const picks = names.map((name) =>
      Array.isArray(name) ? { path: pathOf(name[0]), keeper: pathOf(name[1]) } : { path: pathOf(name) },
    );
    // No test may make a trash at the top of one of the machine's own mounts.
    const mounts = platform.mounts();
    const tops = picks.map(({ path }) => mountOf(path, mounts).path);
    expect(tops.filter((top) => top !== mountOf(home, mounts).path && !top.startsWith(base))).toEqual([]);
    const { result, failure } = await job('cleanup.plan', { picks });
    expect(failure).toBeNull();
    return { ...(await call('cleanup.show', { planId: result.planId })), items: await items(result.planId) };
  }

  /** The job, with each item's outcome and the code of its problem. */
  async function acted(name, input) {
    const ended = await job(name, input);
    const now = await items(input.planId);
    return {
      ...ended,
      items: now,
      outcomes: now.map(({ outcome, problem }) => [outcome, problem?.code].join(' ').trim()),
    };
  }

  const run = ({ planId, digest }) => acted('cleanup.run', { planId, digest });
  const undo = ({ planId }, numbers = undefined) => acted('cleanup.undo', { planId, numbers });
  const offer = async ({ planId }) => (await job('cleanup.offerPurge', { planId })).result;
  const purge = async ({ planId }, offered = undefined) =>
    acted('cleanup.purge', { planId, digest: (offered ?? (await offer({ planId }))).digest });

  /** Plans and runs, expecting every item to go. */
  async function move(...names) {
    const planned = await plan(...names);
    const { outcomes, items } = await run(planned);
    expect(outcomes).toEqual(names.map(() => 'moved'));
    return { ...planned, items };
  }

  async function settle() {
    const { operationId } = await call('cleanup.settle', {});
    if (operationId) await engine.ended(operationId);
    return operationId && call('jobs.get', { operationId });
  }

  const store = new Store(folders.stateFolder);
  onTestFinished(() => store.close());
  const work = (more = {}) => ({
    store,
    signal: new AbortController().signal,
    startWalker: startWalkerProcess,
    ...more,
  });
  return { ...folders, ...engine, store, work, items, plan, run, move, undo, offer, purge, settle };
}

export async function cleanupFixture(tree = {}, base = undefined) {
  const fixture = cleanupEngine(cleanupFolders(tree, base));
  await fixture.scan(fixture.root);
  return fixture;
}

/** The inode, type, mode and name of all that is at or below a path, and every file's bytes, by programs that are not ours. */
export function snapshot(path) {
  if (!existsSync(path)) return null;
  const list = 'find "$0" -printf "%i %y %m %P\\n" | sort; find "$0" -type f -execdir cat {} \\; | cksum';
  return execFileSync('sh', ['-c', list, path], { encoding: 'latin1', env: { PATH: '/usr/bin:/bin' } });
}

/** Takes every free block of the volume that holds a folder. */
export function fill(folder) {
  for (const bytes of [2 ** 18, 512]) {
    expect(() => {
      for (;;) writeFileSync(join(folder, 'filler'), Buffer.alloc(bytes, 1), { flag: 'a', flush: true });
    }).toThrow('ENOSPC');
  }
}
