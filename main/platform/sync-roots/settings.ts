import type { SyncRoot } from '../volume.ts';

const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

/** Dropbox's `info.json`, which has an entry for each account, such as `personal` and `business`. */
export function dropboxRoots(text: string): SyncRoot[] {
  let info: unknown;
  try {
    info = JSON.parse(text);
  } catch {
    return [];
  }
  return Object.entries(isRecord(info) ? info : {}).flatMap(([account, details]) => {
    // A team's root holds the member's own folder.
    const path = isRecord(details) && (details.root_path ?? details.path);
    return typeof path === 'string' ? [{ path, provider: 'dropbox', account }] : [];
  });
}

/** Nextcloud's settings, in Qt's INI format, with keys such as `0\Folders\1\localPath` for account 0. */
export function nextcloudRoots(text: string): SyncRoot[] {
  const settings = new Map(
    [...text.matchAll(/^([^=\r\n]+)=(.*)$/gm)].map(([, key = '', value = '']) => [key.trim(), qtString(value.trim())]),
  );
  return [...settings].flatMap(([key, path]) => {
    const number = /^(\d+)\\.+\\localPath$/.exec(key)?.[1];
    if (number === undefined) return [];
    const user = settings.get(`${number}\\dav_user`);
    const server = URL.parse(settings.get(`${number}\\url`) ?? '')?.host;
    return [{ path, provider: 'nextcloud', account: [user, server].filter(Boolean).join('@') || null }];
  });
}

function qtString(value: string): string {
  return value.replace(/"|\\x([0-9a-f]{1,4})|\\(.)/gi, (_, hex?: string, escaped?: string) =>
    hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (escaped ?? ''),
  );
}

/** The settings of the `onedrive` client for Linux, which has a folder of them for each account. */
export function oneDriveRoots(text: string, home: string, account: string | null): SyncRoot[] {
  const folder = /^\s*sync_dir\s*=\s*"(.*)"/m.exec(text)?.[1];
  return folder ? [{ path: folder.replace(/^~/, () => home), provider: 'onedrive', account }] : [];
}
