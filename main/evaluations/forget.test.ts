import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Store } from '../catalog/store.ts';
import { temporaryFolder, writeTree } from '../platform/testing/folders.ts';
import { reportsOn, standIn } from './testing/reports.ts';
import { filesHolding, PARAGRAPH, TOKEN } from './testing/samples.ts';

const notes = { 'MEMORY.md': '# Index', 'a.md': PARAGRAPH };

test('a removed root leaves no report, finding or excerpt, and the others keep theirs', async () => {
  const { report, call, scan, root, stateFolder, place } = await reportsOn({ ...notes, key: `kept ${TOKEN}` });
  const other = writeTree(temporaryFolder(), { ...notes, a: `private-words ${TOKEN}`, large: 'x'.repeat(2 ** 21) });
  await scan(other);
  await call('reports.scope', { path: other, scope: 'global' });
  await report({ roots: [other] });
  const both = await report();
  expect(both.counts).toMatchObject({ bySeverity: { high: 2 }, skippedBy: { 'too-large': 1 } });
  expect(filesHolding(stateFolder, 'private-words')).not.toEqual([]);

  await call('roots.remove', { path: other });
  expect((await call('reports.list', {})).runs).toMatchObject([{ id: both.id, roots: [root] }]);
  const left = await call('reports.get', { id: both.id, details: true });
  expect([left.findings.map(place), Object.keys(left.details)]).toEqual([['secret key:1-1'], [left.findings[0].id]]);
  expect(left.counts).toMatchObject({ findings: 1, bySeverity: { high: 1, low: 0 }, skipped: 1 });
  expect(JSON.stringify(left)).not.toContain(other);
  expect(filesHolding(stateFolder, 'private-words')).toEqual([]);
  const store = new Store(stateFolder);
  onTestFinished(() => store.close());
  expect(store.catalog.value('SELECT count(*) FROM examined_folder')).toBe(1);
  expect(store.state.value('SELECT count(*) FROM note_scope')).toBe(0);
  expect((await report()).counts).toMatchObject({ findings: 1, new: 0, resolved: 0, filesRead: 0 });
});

test('findings stay while any approved root holds them', async () => {
  const { report, call, scan, root, at, place } = await reportsOn({ 'in/key': `a ${TOKEN}`, key: `b ${TOKEN}` });
  await scan(at('in'));
  const { id } = await report({ roots: [root] });
  await call('roots.remove', { path: root });
  const { roots, findings } = await call('reports.get', { id });
  expect([roots, findings.map(place)]).toEqual([[at('in')], ['secret in/key:1-1']]);
});

test('a run whose root is removed under it fails, and keeps nothing', async () => {
  const { report, call, root } = await reportsOn(notes);
  const { modelCommand, folder, prompt } = standIn('until [ -e "$folder/go" ]; do sleep 0.05; done');
  await call('settings.set', { modelCommand });
  const running = report({ contradictions: true });
  await vi.waitUntil(prompt, { timeout: 60_000 });
  await call('roots.remove', { path: root });
  writeFileSync(join(folder, 'go'), '');
  await expect(running).rejects.toThrow('not-approved');
});
