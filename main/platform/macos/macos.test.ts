import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { encodeName } from '../../../shared/names.ts';
import { Boundary, CloudMark } from '../lister.ts';
import { errorCode } from '../system-error.ts';
import { list } from '../testing/contract.ts';
import { temporaryFolder, writeTree } from '../testing/folders.ts';
import { withDownloadsOff } from './calls.ts';
import { throughFirmlink } from './firmlinks.ts';
import { createMacPlatform } from './index.ts';
import { createMacLister } from './lister.ts';
import { DATALESS, DONT_BROWSE, FIRMLINK, HIDDEN, LOCAL, simulatedCalls } from './testing/simulated-calls.ts';

const firmlinks = () => '/Users\tUsers\n/Volumes\tVolumes\n/usr/local\tusr/local\n';

function simulate(tree, items = {}) {
  const folder = writeTree(temporaryFolder(), tree);
  const calls = simulatedCalls({
    items: Object.fromEntries(Object.entries(items).map(([name, item]) => [join(folder, name), item])),
  });
  return { folder, calls, lister: createMacLister(calls), platform: createMacPlatform(() => calls) };
}

test('downloads are turned off for the process, and nothing goes on if that does not take', () => {
  const setiopolicy_np = vi.fn(() => 0);
  withDownloadsOff({ setiopolicy_np, getiopolicy_np: () => 1 });
  expect(setiopolicy_np).toHaveBeenCalledWith(3, 0, 1);
  expect(() => withDownloadsOff({ setiopolicy_np, getiopolicy_np: () => 2 })).toThrow('cloud downloads');
});

describe('the lister', () => {
  test('marks dataless and hidden items, and never lists a dataless folder', () => {
    const { folder, calls, lister } = simulate(
      { film: '', 'album/a': '', quiet: '' },
      { film: { flags: DATALESS, dataLength: 500n * 10n ** 9n }, album: { flags: DATALESS }, quiet: { flags: HIDDEN } },
    );
    expect(Object.fromEntries(list(lister, folder))).toMatchObject({
      film: { cloud: CloudMark.placeholder, logical: 500e9, allocated: 0, hidden: false },
      album: { cloud: CloudMark.placeholder },
      quiet: { cloud: CloudMark.none, hidden: true },
    });
    const descriptors = readdirSync('/proc/self/fd').length;
    expect(() => list(lister, folder, 'album')).toThrow('EPLACEHOLDER');
    expect(calls.touched).not.toContain(join(folder, 'album'));
    expect(readdirSync('/proc/self/fd')).toHaveLength(descriptors);
  });

  test('marks what is pinned in a provider’s folder', () => {
    const drive = 'Library/CloudStorage/OneDrive-Personal';
    const { folder, lister } = simulate(
      { [`${drive}/kept`]: '', [`${drive}/plain`]: '' },
      { [`${drive}/kept`]: { xattrs: ['com.apple.provenance', 'com.apple.fileprovider.pinned#PX'] } },
    );
    expect(Object.fromEntries(list(lister, folder, drive))).toMatchObject({
      kept: { cloud: CloudMark.pinned },
      plain: { cloud: CloudMark.none },
    });
  });

  test('stops at the data volume’s mount point, and takes a firmlink for the folder that it leads to', () => {
    const { folder, lister } = simulate(
      { 'Users/': null, 'Data/': null },
      { Users: { fileId: 42n, bulk: { flags: FIRMLINK, fileId: 7n } }, Data: { mountStatus: 1 } },
    );
    expect(Object.fromEntries(list(lister, folder))).toMatchObject({
      Users: { boundary: Boundary.none, inodeLow: 42 },
      Data: { boundary: Boundary.mount },
    });
  });

  test('tells a privacy denial from a refused download and from mode bits', () => {
    const { folder, lister } = simulate({}, { Mail: { refusal: 1 }, cloud: { refusal: 11 }, closed: { refusal: 13 } });
    expect(() => list(lister, folder, 'Mail')).toThrow('EPRIVACY');
    expect(() => list(lister, folder, 'cloud')).toThrow('EPLACEHOLDER');
    expect(() => list(lister, folder, 'closed')).toThrow('EACCES');
  });

  test('leaves out an entry that went while it was listed', () => {
    const { folder, lister } = simulate({ gone: '', here: '' }, { gone: { error: 2 } });
    expect([...list(lister, folder).keys()]).toEqual(['here']);
  });
});

describe('the check of the first listing against lstat', () => {
  function letFilesSettle() {
    vi.setSystemTime(Date.now() + 60_000);
    onTestFinished(() => vi.useRealTimers());
  }

  test.each([{ dataLength: 1n }, { fileId: 1n }, { modified: 1n }, { type: 2 }])(
    'fails loudly, before any entry is handed on, if the listing says %o',
    (wrong) => {
      const { folder, lister } = simulate({ a: 'text' }, { a: wrong });
      letFilesSettle();
      const [root, visit] = [lister.openRoot(folder), vi.fn()];
      onTestFinished(() => lister.close(root));
      const isNoSystemError = expect.toSatisfy((error) => /disagree/.test(error.message) && !errorCode(error));
      expect(() => lister.read(root, visit)).toThrow(isNoSystemError);
      expect(visit).not.toHaveBeenCalled();
    },
  );

  test('is settled by one file that agrees', () => {
    const { folder, lister } = simulate({ 'first/a': 'text', 'later/b': '' }, { 'later/b': { fileId: 1n } });
    letFilesSettle();
    expect([list(lister, folder, 'first').size, list(lister, folder, 'later').size]).toEqual([1, 1]);
  });

  test('does not hold a file that has just changed against the parser', () => {
    vi.setSystemTime(Date.now());
    onTestFinished(() => vi.useRealTimers());
    const { folder, lister } = simulate({ a: 'text' }, { a: { dataLength: 1n } });
    expect(list(lister, folder).get('a').logical).toBe(1);
  });
});

test('the opener gives up a file that changed between the look and the opening', () => {
  const { folder, platform } = simulate({ a: 'text' });
  const opener = platform.createOpener();
  const top = opener.openTop(folder);
  onTestFinished(() => opener.close(top));
  const change = () => {
    writeFileSync(join(folder, 'a'), 'other text');
    return true;
  };
  expect(() => opener.open(top, encodeName('a'), change)).toThrow('ECHANGED');
});

describe('a resolved path', () => {
  test('is spelled as the filesystem spells it, but a mount point keeps its own name', () => {
    const { folder, platform } = simulate(
      { 'café/': null, 'Cafe\u0301/disk/': null },
      {
        café: { name: Buffer.from('Cafe\u0301') },
        'Cafe\u0301/disk': { name: Buffer.from('Untitled') },
      },
    );
    expect(platform.resolve(join(folder, 'café/disk'), [])).toBe(join(folder, 'Cafe\u0301/disk'));
  });

  test.each([
    ['/System/Volumes/Data/Users/me', '/Users/me'],
    ['/System/Volumes/Data/usr/local', '/usr/local'],
    ['/System/Volumes/Data/Users2', '/System/Volumes/Data/Users2'],
    ['/Users/me', '/Users/me'],
  ])('for %s is %s', (path, resolved) => {
    expect(throughFirmlink(path, firmlinks)).toBe(resolved);
  });
});

describe('the mount table', () => {
  const mounts = [
    ['apfs', '/', '/dev/disk3s1s1', LOCAL],
    ['devfs', '/dev', 'devfs', LOCAL | DONT_BROWSE],
    ['apfs', '/System/Volumes/VM', '/dev/disk3s6', LOCAL | DONT_BROWSE],
    ['apfs', '/System/Volumes/Data', '/dev/disk3s5', LOCAL | DONT_BROWSE],
    ['autofs', '/System/Volumes/Data/home', 'map auto_home', DONT_BROWSE],
    ['exfat', '/System/Volumes/Data/Volumes/Stück', '/dev/disk5s1', LOCAL],
    ['smbfs', '/Volumes/share', '//me@nas/share', 0],
    ['macfuse', '/Users/me/remote', 'remote:', LOCAL],
  ].map(([type, path, source, flags]) => ({ type, path, source, flags }));
  const [system, data, stick] = ['1', '2', '3'].map((digit) => digit.repeat(32));
  const items = { '/': { uuid: system }, '/System/Volumes/Data': { uuid: data }, '/Volumes/Stück': { uuid: stick } };
  const platform = createMacPlatform(() => simulatedCalls({ mounts, items }), firmlinks);

  test('gives the drives that the Finder shows', () => {
    expect(platform.drives(platform.mounts())).toEqual([
      { path: '/', name: '/', kind: 'disk' },
      { path: '/Volumes/Stück', name: 'Stück', kind: 'external' },
      { path: '/Volumes/share', name: 'share', kind: 'network' },
      { path: '/Users/me/remote', name: 'remote', kind: 'cloud' },
    ]);
  });

  test('knows the home folder by the data volume, a drive by its UUID and a share by its address', () => {
    const paths = ['/Users/me', '/Volumes/Stück/a', '/Volumes/share/a'];
    const keys = paths.map((path) => platform.volumeOf(path, platform.mounts()).key);
    expect(keys).toEqual([data, stick, 'smbfs://me@nas/share']);
  });
});
