import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { platform } from '../index.ts';
import { temporaryFolder, writeTree } from '../testing/folders.ts';
import { mountBind, mountHangable, mountImage, mountProc, mountRclone, mountTmpfs } from '../testing/mounts.ts';
import { parseMountinfo } from './mountinfo.ts';

const volumeOf = (path) => platform.volumeOf(path, platform.mounts());
const mountAt = (path) => platform.mounts().find((mount) => mount.path === path);

describe('a volume', () => {
  test.each(['ext4', 'xfs', 'btrfs'])('on %s is the same under another device number and mount point', (type) => {
    const folder = temporaryFolder();
    const drive = mountImage(type, join(folder, 'first'));
    const before = { ...volumeOf(drive.path), device: mountAt(drive.path).source };

    drive.remount(join(folder, 'second'));
    const another = mountImage(type, join(folder, 'first'));

    expect(mountAt(drive.path).source).not.toBe(before.device);
    expect(volumeOf(join(drive.path, 'not/there'))).toMatchObject({ key: before.key, path: drive.path, type });
    expect(volumeOf(another.path).key).not.toBe(before.key);
  });

  test('is not the empty mount point that its drive leaves behind', () => {
    const drive = mountImage('ext4', join(temporaryFolder(), 'drive'));
    const { key } = volumeOf(drive.path);
    drive.unmount();
    expect(volumeOf(drive.path).key).not.toBe(key);
  });

  test('begins at each btrfs subvolume, however that is mounted', () => {
    const folder = temporaryFolder();
    const drive = mountImage('btrfs', join(folder, 'all'));
    const [live, snapshot] = [join(drive.path, 'live'), join(drive.path, 'snapshot')];
    execFileSync('btrfs', ['subvolume', 'create', live]);
    mkdirSync(join(live, 'inner'));
    execFileSync('btrfs', ['subvolume', 'snapshot', live, snapshot]);
    const volumes = [drive.path, join(live, 'inner'), snapshot].map(volumeOf);

    expect(volumes.map(({ path }) => path)).toEqual([drive.path, live, snapshot]);
    expect(new Set(volumes.map(({ key }) => key)).size).toBe(3);
    drive.remount(join(folder, 'one'), 'subvol=live');
    expect(volumeOf(join(drive.path, 'inner'))).toMatchObject({ key: volumes[1].key, path: drive.path });
  });

  test('in memory is known by its place, also through a bind mount', () => {
    const folder = temporaryFolder();
    const [first, second] = [mountTmpfs(join(folder, 'a')), mountTmpfs(join(folder, 'b'))];
    const { key } = volumeOf(first.path);
    const alias = mountBind(first.path, join(folder, 'alias'));

    expect(volumeOf(second.path).key).not.toBe(key);
    expect(volumeOf(alias.path).key).toBe(key);
    alias.unmount();
    first.unmount();
    expect(volumeOf(mountTmpfs(first.path).path).key).toBe(key);
  });

  test('in the cloud is known by its remote', async () => {
    const folder = writeTree(temporaryFolder(), { 'remote/': null, 'other/': null });
    const first = await mountRclone(join(folder, 'remote'), join(folder, 'a'));
    const volume = volumeOf(first.path);
    first.unmount();
    const again = await mountRclone(join(folder, 'remote'), join(folder, 'b'));
    const other = await mountRclone(join(folder, 'other'), join(folder, 'c'));

    expect(volume).toMatchObject({ type: 'fuse.rclone', kind: 'cloud', provider: 'rclone' });
    expect(volumeOf(again.path).key).toBe(volume.key);
    expect(volumeOf(other.path).key).not.toBe(volume.key);
  });
});

test('the mount table knows each real mount by its kind', async () => {
  const folder = writeTree(temporaryFolder(), { 'source/': null });
  const mounted = [
    mountTmpfs(join(folder, 'a b\tc\nd\\040')),
    mountProc(join(folder, 'proc')),
    await mountHangable(join(folder, 'source'), join(folder, 'fuse')),
  ];
  expect(mounted.map(({ path }) => mountAt(path).kind)).toEqual(['local', 'virtual', 'fuse']);
});

test('the mount table leaves out real mounts that later ones hide', () => {
  const folder = temporaryFolder();
  mountTmpfs(join(folder, 'a/below'));
  mountTmpfs(join(folder, 'a'));
  mountTmpfs(join(folder, 'a/inside'));
  mountProc(join(folder, 'a'));
  const seen = platform.mounts().filter(({ path }) => path.startsWith(folder));
  expect(seen).toMatchObject([{ path: join(folder, 'a'), type: 'proc' }]);
});

test('capacity is what df reports, and unknown where nothing is', () => {
  const { path } = mountImage('ext4', join(temporaryFolder(), 'drive'));
  const report = execFileSync('df', ['-B1', '--output=size,used,avail', path], { encoding: 'utf8' });
  const [totalBytes, usedBytes, freeBytes] = report.match(/\d{4,}/g).map(Number);

  expect(platform.capacity(path)).toEqual({ totalBytes, usedBytes, freeBytes });
  expect(platform.capacity(join(path, 'missing'))).toBeNull();
});

test('drives are the mounts that hold data of their own, the system first', () => {
  const table = `20 1 259:2 /@ / rw - btrfs /dev/nvme9n1p2 rw
21 20 259:2 /@home /home rw - btrfs /dev/nvme9n1p2 rw
22 20 259:1 / /boot/efi rw - vfat /dev/nvme9n1p1 rw
23 20 7:900 / /snap/core/1 ro - squashfs /dev/loop900 ro
24 20 0:30 / /run rw - tmpfs tmpfs rw
25 20 8:901 /photos /srv/photos rw - ext4 /dev/sdzz1 rw
26 24 8:901 / /run/media/me/Backup rw - ext4 /dev/sdzz1 rw
27 24 0:50 / /run/user/1000/gvfs rw - fuse.gvfsd-fuse gvfsd-fuse rw
28 20 0:51 / /srv/nas rw - nfs4 nas:/export rw
29 21 0:52 / /home/me/remote rw - fuse.rclone remote: rw
30 20 0:53 / /tmp rw - tmpfs tmpfs rw
31 20 0:54 / /proc rw - proc proc rw
`;
  expect(
    platform
      .drives(parseMountinfo(Buffer.from(table)))
      .map(({ name, kind }) => [name, kind])
      .sort(),
  ).toEqual([
    ['/', 'disk'],
    ['Backup', 'external'],
    ['home', 'disk'],
    ['nas', 'network'],
    ['remote', 'cloud'],
  ]);
});
