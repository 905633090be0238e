import { expect, test } from 'vitest';
import { classifyMount } from './mount-types.ts';
import { parseMountinfo } from './mountinfo.ts';

const parse = (...lines) => parseMountinfo(Buffer.from(`${lines.join('\n')}\n`, 'latin1'));
/** From `id parent path` to the ids that stay visible. */
const visible = (...mounts) =>
  parse(...mounts.map((mount) => mount.replace(/(\d+) (\d+) (.+)/, '$1 $2 0:$1 / $3 rw - tmpfs $1 rw'))).map(
    ({ source }) => Number(source),
  );

test('escapes, stray bytes and optional fields are read', () => {
  const line = '7 1 8:1 /sub\\040tree /a\\040b\\012\\134040\xe0 rw shared:1 master:2 - ext4 /dev/my\\040disk rw';
  expect(parse(line)).toEqual([
    {
      path: '/a b\n\\040\udce0',
      type: 'ext4',
      kind: 'local',
      provider: null,
      source: '/dev/my disk',
      device: '8:1',
      subtree: '/sub tree',
    },
  ]);
});

test('a source may be empty or a dash', () => {
  expect(parse('1 1 0:1 / / rw - tmpfs  rw', '2 1 0:2 / /a rw - tmpfs - rw').map(({ source }) => source)).toEqual([
    '',
    '-',
  ]);
});

test('only the top of a stack is visible, with what is mounted on that', () => {
  expect(visible('1 0 /', '2 1 /a', '3 2 /a/old', '4 2 /a', '5 4 /a/new')).toEqual([1, 4, 5]);
});

test('a mount on a folder hides those below it, in whatever order they are listed', () => {
  expect(visible('3 1 /a', '2 1 /a/b/c', '4 2 /a/b/c/d', '5 1 /ab', '1 0 /')).toEqual([1, 3, 5]);
});

test('a mount on top of the root hides nothing', () => {
  expect(visible('1 0 /', '2 1 /a', '3 1 /')).toEqual([1, 2]);
});

test.each([
  ['ext4', '/dev/sda1', 'local', null],
  ['overlay', 'overlay', 'local', null],
  ['proc', 'proc', 'virtual', null],
  ['fusectl', 'fusectl', 'virtual', null],
  ['nfs4', 'nas:/export', 'network', null],
  ['fuse.sshfs', 'me@nas:', 'network', null],
  ['fuseblk', '/dev/sdb1', 'fuse', null],
  ['fuse.mergerfs', 'a:b', 'fuse', null],
  ['fuse.rclone', 'remote:', 'cloud', 'rclone'],
  ['fuse.onedriver', 'onedriver', 'cloud', 'onedrive'],
  ['fuse.gvfsd-fuse', 'gvfsd-fuse', 'cloud', 'other'],
  ['fuse', 'https://cloud.example/dav', 'cloud', 'other'],
])('%s from %s is %s', (type, source, kind, provider) => {
  expect(classifyMount(type, source)).toEqual({ kind, provider });
});
