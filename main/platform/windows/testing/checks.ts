// What only the Windows back end must do. These change the registry, so they are for a throwaway Wine prefix.

import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { readSmallFile } from '../../../inventory/read-gate.ts';
import { koffi } from '../../native.ts';
import { type contract, list } from '../../testing/contract.ts';
import { bind, received, succeed } from '../calls.ts';
import { Hive } from '../registry.ts';
import { userSid } from '../security.ts';
import { widen } from '../wide.ts';

const calls = () =>
  bind('advapi32.dll', {
    RegSetKeyValueW: 'int(intptr, void *, void *, uint32, void *, uint32)',
    GetFileSecurityW: 'int(void *, uint32, void *, uint32, void *)',
    ConvertSecurityDescriptorToStringSecurityDescriptorW: 'int(void *, uint32, uint32, void *, void *)',
  });

function setValue(hive: number, key: string, name: string, text: string): void {
  assert.equal(calls().RegSetKeyValueW(hive, widen(key), widen(name), 1, widen(text), widen(text).length), 0);
}

function accessList(path: string): string {
  const [descriptor, dacl] = [Buffer.alloc(4096), 4];
  succeed(calls().GetFileSecurityW(widen(path), dacl, descriptor, descriptor.length, Buffer.alloc(4)));
  const text = received((address) =>
    succeed(calls().ConvertSecurityDescriptorToStringSecurityDescriptorW(descriptor, 1, dacl, address, null)),
  );
  return koffi().decode.string16(BigInt(text));
}

export const windowsChecks: typeof contract = {
  'resolves letter case and the long-path prefix'({ platform, folder }) {
    assert.equal(
      platform.resolve(join(folder, 'MIXED', 'Inner').replace(/^Z/, 'z'), []),
      join(folder, 'mixed', 'inner'),
    );
    assert.equal(platform.resolve(`\\\\?\\${folder}`, []), folder);
  },

  'takes a share for a network volume without touching it'({ platform }) {
    const path = '\\\\server.invalid\\share\\folder';
    const { kind, path: top } = platform.volumeOf(path, platform.mounts());
    assert.deepEqual([kind, top], ['network', '\\\\server.invalid\\share\\']);
  },

  'tells drives apart'({ platform }) {
    const keys = ['C:\\users', 'Z:\\'].map((path) => platform.volumeOf(path, platform.mounts()).key);
    assert.notEqual(keys[0], keys[1]);
  },

  'reports the hidden attribute, which Wine gives to dot files'({ lister, folder }) {
    const entries = list(lister, folder, 'names');
    assert.deepEqual([entries.get('.dot').hidden, entries.get('-rf').hidden], [true, false]);
  },

  'closes a private folder to everyone else'({ platform, folder }) {
    const [open, closed] = [join(folder, 'open'), join(folder, 'closed')];
    fs.mkdirSync(open);
    platform.makePrivateFolder(closed);
    const trustees = (path) => [...accessList(path).matchAll(/;([^;)]+)\)/g)].map(([, trustee]) => trustee);
    assert(trustees(open).includes('WD'), accessList(open));
    // Wine keeps only mode bits, and adds the system account when it reads them back.
    assert.deepEqual(
      trustees(closed).filter((trustee) => trustee !== 'SY'),
      [userSid()],
    );
  },

  'finds sync roots in the registry, each account once'({ platform, folder }) {
    const [personal, work, box, google] = ['OneDrive', 'OneDrive - Firma Ü', 'Box', 'G'].map((name) =>
      join(folder, name),
    );
    for (const path of [personal, work, box, google]) fs.mkdirSync(path);
    const accounts = 'Software\\Microsoft\\OneDrive\\Accounts';
    const manager = 'Software\\Microsoft\\Windows\\CurrentVersion\\Explorer\\SyncRootManager';
    setValue(Hive.user, `${accounts}\\Personal`, 'UserFolder', personal);
    setValue(Hive.user, `${accounts}\\Business1`, 'UserFolder', work);
    setValue(Hive.user, `${accounts}\\Business1`, 'UserEmail', 'me@example.com');
    setValue(Hive.user, `${accounts}\\Business2`, 'UserFolder', join(folder, 'unlinked'));
    setValue(
      Hive.machine,
      `${manager}\\OneDrive!${userSid()}!Personal\\UserSyncRoots`,
      userSid(),
      personal.toUpperCase(),
    );
    setValue(Hive.machine, `${manager}\\Box!${userSid()}!42\\UserSyncRoots`, userSid(), box);
    setValue(Hive.machine, `${manager}\\Dropbox!S-1-5-21-9!other\\UserSyncRoots`, 'S-1-5-21-9', folder);
    const preferences = { per_account_preferences: [{ key: '1', value: { mount_point_path: google } }] };
    setValue(Hive.user, 'Software\\Google\\DriveFS', 'PerAccountPreferences', JSON.stringify(preferences));

    assert.deepEqual(platform.syncRoots(platform.mounts()), [
      { path: work, provider: 'onedrive', account: 'me@example.com' },
      { path: personal, provider: 'onedrive', account: 'Personal' },
      { path: box, provider: 'box', account: '42' },
      { path: google, provider: 'google-drive', account: null },
    ]);
  },

  'reads through the gate, but no stub and no stream'({ folder }) {
    fs.writeFileSync(join(folder, 'report.nextcloud'), ' ');
    assert.equal(readSmallFile(join(folder, 'mixed', 'data'), 10_000).value.length, 10_000);
    assert.deepEqual(readSmallFile(join(folder, 'report'), 9), { outcome: 'placeholder', hashStatus: 'DEFERRED' });
    assert.equal(readSmallFile(join(folder, 'mixed', 'data:stream'), 9).code, 'EINVAL');
  },
};
