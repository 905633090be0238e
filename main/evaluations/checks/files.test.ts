import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { describeGrounds } from '../../../shared/report-words.ts';
import { Store } from '../../catalog/store.ts';
import { readSummary } from '../../duplicates/comparison.ts';
import { findDuplicates } from '../../duplicates/find.ts';
import { temporaryFolder, writeTree } from '../../platform/testing/folders.ts';
import { mountRclone } from '../../platform/testing/mounts.ts';
import { reportsOn } from '../testing/reports.ts';
import { OTHER_TOKEN, TOKEN, writeLarge } from '../testing/samples.ts';

const MIB = 1024 * 1024;

function dropbox() {
  const folder = join(homedir(), 'Dropbox');
  mkdirSync(join(folder, '.dropbox.cache'), { recursive: true });
  mkdirSync(join(homedir(), '.dropbox'));
  writeFileSync(join(homedir(), '.dropbox/info.json'), JSON.stringify({ personal: { path: folder } }));
  onTestFinished(() => void execFileSync('rm', ['-r', folder, join(homedir(), '.dropbox')]));
  return folder;
}

const only = (kind, { places }) => places.filter((place) => place.startsWith(kind));

test('a secret is found in text of up to 1 MiB, and not where keys belong or are other people’s', async () => {
  const { report } = await reportsOn({
    'app/.env': `PORT=1\nA=${TOKEN} B=${OTHER_TOKEN}\n`,
    'n\udce0.txt': Buffer.from(`caf\xe9 ${TOKEN}`, 'latin1'),
    'largest.log': ` ${TOKEN}`.padStart(MIB, '.'),
    'larger.log': ` ${TOKEN}`.padStart(MIB + 1, '.'),
    'binary.bin': `\0${TOKEN}`,
    'placeholder.txt.nextcloud': ' ',
    'example.md': 'Set ghp_YOUR_TOKEN here',
    '.aws/credentials': TOKEN,
    '.netrc': TOKEN,
    '.cache/tool/x': TOKEN,
    'app/node_modules/a/test/key.js': TOKEN,
    'app/.venv/lib/python3.12/site-packages/a.py': TOKEN,
  });
  const made = await report();
  expect(only('secret', made)).toEqual(['secret app/.env:2-2', 'secret largest.log:1-1', 'secret n\udce0.txt:1-1']);
  expect(made.details.f1.edit).toEqual({
    action: 'mask-secret',
    line: 2,
    removed: ['A=•••••••• B=••••••••'],
    added: ['A=******** B=********'],
  });
  expect(made.gaps.sort()).toEqual([
    'exempt .aws',
    'exempt .cache',
    'exempt .netrc',
    'exempt app/.venv',
    'exempt app/node_modules',
    'not-asked',
    'placeholder placeholder.txt.nextcloud',
    'too-large larger.log',
  ]);
});

test('a secret says when its file is synced or tracked by git', async () => {
  const synced = await reportsOn({ 'a.txt': TOKEN }, dropbox());
  expect(describeGrounds((await synced.report()).details.f1.grounds)).toMatch(/GitHub token\. .* synced with Dropbox/);

  const { root, report } = await reportsOn({ 'loose.txt': `a ${TOKEN}`, 'tracked.txt': `b ${TOKEN}` });
  execFileSync('sh', ['-c', 'git init -q --template= && git add tracked.txt'], { cwd: root });
  const { places, details } = await report();
  expect(places).toEqual(['secret tracked.txt:1-1', 'secret loose.txt:1-1']);
  expect([details.f1.grounds, details.f2.grounds]).toMatchObject([{ tracked: true, synced: null }, { tracked: false }]);
});

test('a conflict copy counts only if it differs from an original', async () => {
  const { report, at } = await reportsOn({
    'a.txt': 'one',
    'a (conflicted copy 2024-01-02).txt': 'two',
    'a.sync-conflict-20240102-030405-ABCDEFG.txt': 'longer',
    'a (Ann’s conflicted copy 2024-01-03).txt': 'one',
    'a (copy).txt': 'six',
    'alone (conflicted copy 2024-01-02).txt': 'ten',
  });
  const made = await report();
  expect(only('contradiction', made)).toEqual([
    'contradiction a (conflicted copy 2024-01-02).txt',
    'contradiction a.sync-conflict-20240102-030405-ABCDEFG.txt',
  ]);
  expect(made.findings[0].related).toMatchObject([{ path: at('a.txt') }]);
  expect((await report()).counts.filesRead).toBe(0);
});

test('a link is dead if it leads nowhere, however far', async () => {
  const { report, at } = await reportsOn({ file: 'x', 'sub/inner': 'y', 'node_modules/.bin': null });
  const links = { gone: 'missing', far: 'gone', loop: 'loop', good: 'file', up: 'sub/..', outside: process.execPath };
  for (const [name, target] of Object.entries({ ...links, 'node_modules/.bin/a': 'missing' }))
    symlinkSync(target, at(name));
  const { places, details } = await report();
  expect(places).toEqual(['dead_link far', 'dead_link gone', 'dead_link loop']);
  expect(details.f2).toMatchObject({ edit: null, removals: [{ path: at('gone') }] });
});

test('an artifact is in the wrong place only inside a sync root', async () => {
  const project = {
    'app/package.json': '{}',
    'app/package-lock.json': '{"lockfileVersion":3}',
    'app/node_modules/a/package.json': '{"name":"a"}',
    'app/node_modules/a/node_modules/b/index.js': 'b',
    'photos/build/house.txt': 'a name proves nothing',
  };
  expect((await (await reportsOn(project, dropbox())).report()).places).toEqual(['wrong_scope app/node_modules']);
  expect((await (await reportsOn(project)).report()).places).toEqual([]);
});

test('duplicates come largest first, with the copy that stays', async () => {
  const [large, small] = ['l'.repeat(90_000), 's'.repeat(9000)];
  const tree = { a: small, 'a copy': small, b: large, 'b copy': large, alike: `${large.slice(1)}!` };
  const { report, at } = await reportsOn(tree);
  const { places, findings, details } = await report();
  expect(places).toEqual(['duplicate b copy', 'duplicate a copy']);
  expect(findings[0].related).toMatchObject([{ path: at('b') }]);
  expect(details.f1.removals).toMatchObject([{ path: at('b copy'), keeper: at('b') }]);
});

test('copies are looked for only where asked, and the stored comparison and its hashes stay', async () => {
  const [shared, own] = ['s'.repeat(90_000), 'o'.repeat(9000)];
  const { report, scan, root, stateFolder } = await reportsOn({ shared, own, 'own copy': own });
  const many = Object.fromEntries([...'abcdefgh'].map((letter) => [letter, letter.repeat(500)]));
  await scan(root, writeTree(temporaryFolder(), { 'shared copy': shared, ...many }));
  const store = new Store(stateFolder);
  onTestFinished(() => store.close());
  const compare = () => findDuplicates({ minSize: 2 }, { store, signal: new AbortController().signal, progress() {} });
  await compare();
  const stored = readSummary(store.catalog);
  expect((await report()).counts.findings).toBe(2);
  expect(await report({ roots: [root] })).toMatchObject({ places: ['duplicate own copy'], counts: { resolved: 0 } });
  expect(readSummary(store.catalog)).toEqual(stored);
  expect((await compare()).bytesRead).toBe(0);
  rmSync(join(root, 'own copy'));
  expect((await report({ roots: [root] })).counts).toMatchObject({ findings: 0, resolved: 1 });
});

test('a file is stale at 100 MiB and a year, unless a program needs it', async () => {
  const { report, at } = await reportsOn({ 'editor/resources.pak': 'x' });
  writeLarge(at('old.iso'), 100 * MIB, 366);
  writeLarge(at('smaller.iso'), 100 * MIB - 1, 366);
  writeLarge(at('younger.iso'), 100 * MIB + 1, 364);
  writeLarge(at('editor/editor'), 100 * MIB + 2, 366);
  expect((await report()).places).toEqual(['stale old.iso']);
});

test('a file that is only in the cloud is listed and never opened', async () => {
  const source = writeTree(temporaryFolder(), { 'key.txt': TOKEN });
  const cloud = await mountRclone(source, join(temporaryFolder(), 'cloud'));
  const { places, gaps, counts } = await (await reportsOn({}, cloud.path)).report();
  expect([places, gaps, counts.filesRead]).toEqual([[], ['placeholder key.txt', 'not-asked'], 0]);
});

test('a huge single line is read to its end, in a note too', async () => {
  const pieces = ['[', '*a ', '> ', '](a ', 'xoxb-a-', 'SG.a', 'https://a:', `${TOKEN} `, ' ', 'a/'];
  const notes = pieces.map((piece, at) => [`${at}.md`, `${piece.repeat((MIB - 100) / piece.length)} ${TOKEN}`]);
  const { report } = await reportsOn({ 'MEMORY.md': '# Notes', ...Object.fromEntries(notes) });
  const made = await report();
  expect(only('secret', made)).toEqual(pieces.map((_, at) => `secret ${at}.md:1-1`));
  expect(made.gaps).toEqual(['not-asked']);
  expect(JSON.stringify(made.details).length).toBeLessThan(30_000);
});
