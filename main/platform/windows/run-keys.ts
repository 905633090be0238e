import { once } from '../once.ts';
import { advapi, bind, received } from './calls.ts';
import { Hive, textValue } from './registry.ts';
import { narrow, widen } from './wide.ts';

const RUN = 'Software\\Microsoft\\Windows\\CurrentVersion\\Run';
const KEY_QUERY_VALUE = 0x1;
const LONGEST_NAME = 16_384;

const calls = once(() =>
  bind('advapi32.dll', { RegEnumValueW: 'int(intptr, uint32, void *, void *, void *, void *, void *, void *)' }),
);

/** The commands that Windows runs at sign-in, by their names. */
export function runKeyCommands(): { name: string; command: string }[] {
  return [Hive.user, Hive.machine].flatMap((hive) =>
    valueNames(hive).map((name) => ({ name, command: textValue(hive, RUN, name) ?? '' })),
  );
}

function valueNames(hive: number): string[] {
  const key = received((opened) => advapi().RegOpenKeyExW(hive, widen(RUN), 0, KEY_QUERY_VALUE, opened));
  if (!key) return [];
  const names: string[] = [];
  const [name, length] = [Buffer.alloc(LONGEST_NAME * 2), Buffer.alloc(4)];
  for (;;) {
    length.writeUInt32LE(LONGEST_NAME);
    if (calls().RegEnumValueW(key, names.length, name, length, null, null, null, null) !== 0) break;
    names.push(narrow(name.subarray(0, length.readUInt32LE() * 2)));
  }
  advapi().RegCloseKey(key);
  return names;
}
