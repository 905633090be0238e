import { execFileSync } from 'node:child_process';
import { readdirSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { entryPoint } from '../platform/entry-point.ts';
import { platform } from '../platform/index.ts';
import { temporaryFolder, writeTree } from '../platform/testing/folders.ts';
import { mountBind, mountHangable, mountImage, mountRclone } from '../platform/testing/mounts.ts';
import { discoverRoots } from './discovery.ts';

let home: string;

beforeEach(() => {
  home = temporaryFolder();
  vi.stubEnv('HOME', home);
  vi.stubEnv('XDG_CONFIG_HOME', join(home, '.config'));
  return () => vi.unstubAllEnvs();
});

/** Other tests mount things elsewhere at the same time. */
const belowHome = (roots) => roots.filter(({ path }) => path.startsWith(`${home}/`));
const offered = () =>
  Object.fromEntries(belowHome(discoverRoots()).map(({ path, provider }) => [path.slice(home.length + 1), provider]));

test('the home folder and the whole disk come first, with their capacity', () => {
  const capacity = { totalBytes: expect.any(Number) };
  expect(discoverRoots().slice(0, 2)).toMatchObject([
    { path: home, name: basename(home), kind: 'home', provider: null, capacity },
    { path: '/', kind: 'disk', capacity },
  ]);
  expect(offered()).toEqual({});
});

test('a home folder that does not exist is not offered', () => {
  vi.stubEnv('HOME', join(home, 'missing'));
  expect(discoverRoots()[0].kind).toBe('disk');
});

test('providers are found in their usual places, and a file of such a name is not', () => {
  const icloud = 'Library/Mobile Documents/com~apple~CloudDocs';
  writeTree(home, {
    'Google Drive/': null,
    Nextcloud: 'a file',
    [`${icloud}/Desktop/`]: null,
    'Documents/': null,
    'Library/CloudStorage/Box-Box/': null,
    'Library/CloudStorage/Egnyte-work/': null,
  });
  symlinkSync(join(home, 'Documents'), join(home, icloud, 'Documents'));
  expect(offered()).toEqual({
    'Google Drive': 'google-drive',
    [icloud]: 'icloud',
    Documents: 'icloud',
    'Library/CloudStorage/Box-Box': 'box',
    'Library/CloudStorage/Egnyte-work': 'other',
  });
  expect(discoverRoots().map(({ name }) => name)).toContain('iCloud Drive');
});

test('providers are found from their settings, with their accounts', () => {
  const dropbox = { personal: { path: join(home, 'db') }, business: { path: join(home, 'unlinked') } };
  writeTree(home, {
    'db/': null,
    'Wölkchen, privat/': null,
    'stubs/': null,
    'od/': null,
    '.dropbox/info.json': JSON.stringify(dropbox),
    '.config/onedrive-work/config': '# sync_dir = "~/db"\nsync_dir = "~/od"\n',
    '.config/Nextcloud/nextcloud.cfg': String.raw`[Accounts]
0\Folders\1\localPath="${home}/W\xf6lkchen, privat/"
0\dav_user=me
0\url=https://cloud.example/
1\FoldersWithPlaceholders\1\localPath=${home}/stubs/
`,
  });
  expect(platform.syncRoots(platform.mounts()).toSorted((a, b) => (a.path < b.path ? -1 : 1))).toEqual([
    { path: join(home, 'Wölkchen, privat'), provider: 'nextcloud', account: 'me@cloud.example' },
    { path: join(home, 'db'), provider: 'dropbox', account: 'personal' },
    { path: join(home, 'od'), provider: 'onedrive', account: 'work' },
    { path: join(home, 'stubs'), provider: 'nextcloud', account: null },
  ]);
});

test.each(['{', 'null', '{"personal":{"path":7}}', '{"personal":{"path":"."}}', '{"a":{"path":"/a\\u0000b"}}'])(
  'the settings %s are passed over',
  (settings) => {
    writeTree(home, { '.dropbox/info.json': settings, 'Dropbox/': null });
    expect(platform.syncRoots(platform.mounts())).toEqual([
      { path: join(home, 'Dropbox'), provider: 'dropbox', account: null },
    ]);
  },
);

test('a FIFO in place of settings blocks nothing', () => {
  writeTree(home, { '.dropbox/': null });
  execFileSync('mkfifo', [join(home, '.dropbox/info.json')]);
  expect(offered()).toEqual({});
});

test.each([
  ['a link', symlinkSync],
  ['a bind mount', mountBind],
])('OneDrive is offered once for each account, though %s leads to one of them', (_, alias) => {
  const [personal, work] = ['Personal', 'Work'].map((account) => `Library/CloudStorage/OneDrive-${account}`);
  writeTree(home, { [personal]: null, [work]: null });
  alias(join(home, personal), join(home, 'OneDrive'));
  expect(offered()).toEqual({ [personal]: 'onedrive', [work]: 'onedrive' });
});

test('a drive is offered once, with its own capacity, and nothing in it is listed', () => {
  const drive = mountImage('ext4', join(home, 'drive'));
  drive.remount(drive.path, 'strictatime');
  writeTree(drive.path, { 'sync/a': '' });
  symlinkSync('drive/sync', join(home, 'Dropbox'));
  mountBind(join(drive.path, 'sync'), join(home, 'part'));
  const folders = [drive.path, join(drive.path, 'sync')];
  for (const folder of folders) utimesSync(folder, 1000, 1000);

  expect(belowHome(discoverRoots())).toMatchObject([
    { path: folders[1], kind: 'cloud', provider: 'dropbox' },
    { path: drive.path, name: 'drive', kind: 'external', capacity: platform.capacity(drive.path) },
  ]);
  expect(folders.map((folder) => statSync(folder).atimeMs)).toEqual([1_000_000, 1_000_000]);
  readdirSync(drive.path);
  expect(statSync(drive.path).atimeMs).not.toBe(1_000_000);
});

test('a cloud mount is offered without being asked anything', async () => {
  const cloud = await mountRclone(writeTree(temporaryFolder(), { a: '' }), join(home, 'remote'));
  expect(belowHome(discoverRoots())).toEqual([
    { path: cloud.path, name: 'remote', kind: 'cloud', provider: 'rclone', capacity: null },
  ]);
  expect(cloud.log()).not.toMatch(/ReadDirAll|Statfs|Lookup/);
});

test('a hung mount holds nothing up, be it a sync root, behind a link or where settings are kept', async () => {
  const hung = await mountHangable(temporaryFolder(), join(home, 'OneDrive'));
  for (const name of ['Dropbox', '.config', '.dropbox', 'Library']) symlinkSync('OneDrive/inner', join(home, name));
  await hung.hang();
  const command = [entryPoint('cli'), 'roots', 'discover', '--format', 'json', '--state-dir', temporaryFolder()];
  const { data } = JSON.parse(
    execFileSync(process.execPath, command, { encoding: 'utf8', timeout: 60_000, killSignal: 'SIGKILL' }),
  );
  expect(belowHome(data.roots)).toMatchObject([{ path: hung.path, provider: 'onedrive', capacity: null }]);
});
