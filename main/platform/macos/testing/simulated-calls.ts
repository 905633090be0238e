// A stand-in for libSystem that answers from real folders on Linux. It runs our logic, and proves nothing about macOS.

import * as fs from 'node:fs';
import { userFs } from '../../user-fs.ts';
import type { MacCalls } from '../calls.ts';
import { type Attributes, attributeRecord, type Statfs, statfsRecord } from './buffers.ts';

export const [LOCAL, DONT_BROWSE] = [0x1000, 0x100000];
export const [HIDDEN, FIRMLINK, DATALESS] = [0x8000, 0x800000, 0x40000000];

export interface Simulation {
  /** By path, what differs from the real item. `bulk` is for a listing alone, and `refusal` an errno for opening. */
  items?: Record<string, Attributes & { bulk?: Attributes; refusal?: number; xattrs?: string[]; uuid?: string }>;
  mounts?: Statfs[];
}

const PATH_MAX = 1024;
const OPEN_FLAGS = [
  [0x4, fs.constants.O_NONBLOCK],
  [0x100, fs.constants.O_NOFOLLOW],
  [0x100000, fs.constants.O_DIRECTORY],
];

const fail = (errno) => {
  throw Object.assign(new Error(), { errno: -errno });
};

/** `touched` gathers the paths that were listed or read. */
export function simulatedCalls({ items = {}, mounts }: Simulation = {}): MacCalls & { touched: string[] } {
  const table = mounts ?? [{ type: 'apfs', path: '/', source: '/dev/disk3s1', flags: LOCAL }];
  const open = new Map<number, { path: string; unlisted?: string[] }>();
  const policies = new Map<number, number>();
  const touched: string[] = [];
  let errno = 0;

  function pathAt(folder, name) {
    if (name.indexOf(0) >= PATH_MAX) fail(36);
    const text = Buffer.from(name.subarray(0, name.indexOf(0))).toString();
    return folder === -2 ? text : `${open.get(folder).path.replace(/\/$/, '')}/${text}`;
  }

  function attributesOf(path): Attributes {
    const status = userFs().lstatSync(path, { bigint: true });
    return {
      name: Buffer.from(path.split('/').at(-1)),
      type: status.isFile() ? 1 : status.isDirectory() ? 2 : status.isSymbolicLink() ? 5 : 7,
      created: status.birthtimeNs,
      modified: status.mtimeNs,
      changed: status.ctimeNs,
      accessed: status.atimeNs,
      flags: 0,
      fileId: status.ino,
      ...(status.isDirectory()
        ? { mountStatus: 0, folderAllocated: 0n }
        : { links: Number(status.nlink), allocated: status.blocks * 512n, dataLength: status.size }),
      ...items[path],
    };
  }

  function answer(into, bytes) {
    into.set(bytes);
    return bytes.length;
  }

  function describe(path, list, into) {
    const asksForUuid = Buffer.from(list).readUInt32LE(8) === 0x80040000;
    if (asksForUuid) answer(into, Buffer.from(`14000000${items[path]?.uuid ?? fail(22)}`, 'hex'));
    else answer(into, attributeRecord(attributesOf(path), list));
    return 0;
  }

  const calls: Omit<MacCalls, 'errno'> = {
    openat(folder, name, flags) {
      const path = pathAt(folder, name);
      if (items[path]?.refusal) fail(items[path].refusal);
      const descriptor = userFs().openSync(
        path,
        OPEN_FLAGS.reduce((all, [mac, linux]) => (flags & mac ? all | linux : all), 0),
      );
      open.set(descriptor, { path });
      return descriptor;
    },
    close(descriptor) {
      open.delete(descriptor);
      fs.closeSync(descriptor);
      return 0;
    },
    pread(file, into, size, position) {
      touched.push(open.get(file).path);
      return fs.readSync(file, into, 0, size, position);
    },
    readlinkat: (folder, name, into) => answer(into, userFs().readlinkSync(pathAt(folder, name), 'buffer')),
    getattrlistbulk(descriptor, list, into, size) {
      const folder = open.get(descriptor);
      touched.push(folder.path);
      folder.unlisted ??= userFs().readdirSync(folder.path);
      let count = 0;
      for (let at = 0; folder.unlisted.length > 0 && size - at > PATH_MAX; count++) {
        const path = `${folder.path}/${folder.unlisted.pop()}`;
        at += answer(into.subarray(at), attributeRecord({ ...attributesOf(path), ...items[path]?.bulk }, list));
      }
      return count;
    },
    getattrlistat: (folder, name, list, into) => describe(pathAt(folder, name), list, into),
    fgetattrlist: (descriptor, list, into) => describe(open.get(descriptor).path, list, into),
    fcntl(descriptor, _command, _type, into) {
      const path = Buffer.from(`${open.get(descriptor).path}\0`);
      return path.length > PATH_MAX ? fail(28) : answer(into, path);
    },
    listxattr: (path, into) => answer(into, Buffer.from((items[pathAt(-2, path)]?.xattrs ?? []).join('\0'))),
    getfsstat(into, _size, flags) {
      if (flags !== 2) throw new Error('Without MNT_NOWAIT this would wait for every server.');
      if (into) answer(into, Buffer.concat(table.map(statfsRecord)));
      return table.length;
    },
    setiopolicy_np: (type, _scope, policy) => policies.set(type, policy) && 0,
    getiopolicy_np: (type) => policies.get(type) ?? 0,
  };

  const settingErrno =
    (call) =>
    (...args) => {
      try {
        return call(...args);
      } catch (error) {
        if (!error.errno) throw error;
        errno = -error.errno;
        return -1;
      }
    };
  const wrapped = Object.entries(calls).map(([name, call]) => [name, settingErrno(call)]);
  return { ...Object.fromEntries(wrapped), errno: () => errno, touched };
}
