import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'vite';
import { expect } from 'vitest';
import { du } from '../../api/testing/engine.ts';
import { entryPoint } from '../../platform/entry-point.ts';
import { writeTree } from '../../platform/testing/folders.ts';
import { snapshot } from './fixture.ts';

// Inside the checkout, where the bundle can find the native modules, and apart for test files that run side by side.
const outDir = join(import.meta.dirname, `../../../test-results/crash-${process.env.VITEST_POOL_ID}`);
const childScript = join(outDir, 'crash-child.cjs');

export async function buildCrashChild() {
  await build({
    configFile: false,
    logLevel: 'error',
    define: { BUNDLE_FOLDER: JSON.stringify(join(entryPoint('cli'), '..')) },
    ssr: { noExternal: true, external: ['better-sqlite3', 'koffi'] },
    build: {
      ssr: join(import.meta.dirname, 'crash-child.ts'),
      target: 'node22',
      outDir,
      rolldownOptions: { output: { format: 'cjs', entryFileNames: '[name].cjs', chunkFileNames: '[name]-[hash].cjs' } },
    },
  });
  return childScript;
}

/** Runs an operation in a process that dies at its step `killAt`, or `killAfterMs` into its work. */
async function runChild({ stateFolder }, operation, input, { killAt, killAfterMs }) {
  const orders = JSON.stringify({ stateFolder, operation, input, killAt });
  const child = spawn(process.execPath, [childScript, orders], { stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  await Promise.race([once(child.stdout, 'data'), exited]);
  const began = performance.now();
  const timer = killAfterMs === undefined ? undefined : setTimeout(() => child.kill('SIGKILL'), killAfterMs);
  const [code, signal] = await exited;
  clearTimeout(timer);
  expect(signal ?? code).toBeOneOf(['SIGKILL', 0]);
  return { killed: signal !== null, elapsedMs: performance.now() - began };
}

/** Settles as a restart does, and checks that the audit has an outcome for every intent. */
async function restart({ settle, store, call, root }) {
  expect((await settle())?.failure ?? null).toBeNull();
  expect(await settle()).toBeNull();
  const unanswered = `SELECT count(*) FROM audit AS intent WHERE type = 'intent' AND NOT EXISTS (SELECT 1 FROM audit
    WHERE plan = intent.plan AND sequence > intent.sequence AND detail ->> 'path' = intent.detail ->> 'path' AND detail ->> 'outcome' NOT NULL)`;
  expect(store.state.value(unanswered)).toBe(0);
  expect((await call('folder.list', { path: root })).folder.allocatedBytes).toBe(du(root));
}

/** Puts the fixture's root back as it was before a round. */
async function reset(fixture, plan, tree) {
  const waiting = (await fixture.items(plan.planId)).filter(({ where }) => where.startsWith('trash'));
  if (waiting.length > 0) await fixture.undo(plan);
  expect([fixture.inTrash(), fixture.inTrash('info')]).toEqual([[], []]);
  writeTree(fixture.root, tree);
}

/** One round of `run`, `undo` or `purge` on every item at the top of `tree`, which the fixture's root holds. */
export async function crashRemoval(fixture, tree, action, moment) {
  const { root, trash, inTrash } = fixture;
  const plan = await fixture.plan(...readdirSync(root));
  const { planId } = plan;
  const wholes = plan.items.map(({ path }) => snapshot(path));
  if (action !== 'run') await fixture.run(plan);
  const digest = action === 'purge' ? (await fixture.offer(plan)).digest : plan.digest;
  const ending = await runChild(
    fixture,
    `cleanup.${action}`,
    action === 'undo' ? { planId } : { planId, digest },
    moment,
  );

  const onDisk = () =>
    plan.items.map(({ path, number }, index) => {
      const name = inTrash().find((name) => name.endsWith(`.${planId}-${number}`));
      const [own, trashed] = [snapshot(path), name ? snapshot(join(trash, 'files', name)) : null];
      if (own !== null) return own === wholes[index] && trashed === null ? 'original' : 'damaged';
      if (trashed === wholes[index]) return 'trash';
      return trashed === null ? 'gone' : 'trash-in-part';
    });
  const places = onDisk();
  const allowed = action === 'purge' ? ['trash', 'trash-in-part', 'gone'] : ['original', 'trash'];
  expect(places.filter((place) => !allowed.includes(place))).toEqual([]);

  await restart(fixture);
  const items = await fixture.items(planId);
  const outcomes = {
    original: ['planned', 'cancelled', 'restored'],
    trash: ['moved'],
    'trash-in-part': ['partly-purged'],
    gone: ['purged'],
  };
  expect(items.map(({ where }) => where)).toEqual(places);
  expect(items.filter(({ where, outcome }) => !outcomes[where].includes(outcome))).toEqual([]);
  expect(onDisk()).toEqual(places);
  expect(inTrash('info')).toEqual(
    inTrash()
      .map((name) => `${name}.trashinfo`)
      .sort(),
  );
  await reset(fixture, plan, tree);
  return { ...ending, places };
}

/** One round of an edit, or of its undo, on the root's file `note`. */
export async function crashEdit(fixture, action, moment) {
  const { at, inTrash, call } = fixture;
  const path = at('note');
  const original = snapshot(path);
  const edit = (when) => runChild(fixture, 'edit', { path, text: 'edited' }, when);
  const waiting = async () => (await call('cleanup.items', { only: 'waiting' })).items;
  if (action === 'undo') await edit({});
  const ending = await (action === 'undo'
    ? runChild(fixture, 'cleanup.undo', { planId: (await waiting())[0].planId }, moment)
    : edit(moment));

  expect(existsSync(path)).toBe(true);
  const isEdited = readFileSync(path, 'utf8') === 'edited';
  await restart(fixture);
  const items = await waiting();
  expect(items.map(({ outcome }) => outcome)).toEqual(isEdited ? ['edited'] : []);
  expect(inTrash()).toEqual(items.map(({ trashPath }) => basename(trashPath)));
  if (isEdited) await fixture.undo(items[0]);
  expect([snapshot(path), inTrash(), inTrash('info')]).toEqual([original, [], []]);
  return { ...ending, places: [isEdited ? 'edited' : 'original'] };
}
