import { advapi, received } from './calls.ts';
import { narrow, widen } from './wide.ts';

/** The predefined keys, as 64-bit Windows extends their sign. */
export const Hive = { user: 0x80000001 | 0, machine: 0x80000002 | 0 } as const;

const KEY_ENUMERATE_SUB_KEYS = 0x8;
/** This also takes a value with variables in it, and expands them. */
const RRF_RT_REG_SZ = 0x2;
const LONGEST_KEY = 256;

/** Empty if the key is missing or closed to us. */
export function subkeys(hive: number, path: string): string[] {
  const { RegOpenKeyExW, RegEnumKeyW, RegCloseKey } = advapi();
  const key = received((opened) => RegOpenKeyExW(hive, widen(path), 0, KEY_ENUMERATE_SUB_KEYS, opened));
  if (!key) return [];
  const names: string[] = [];
  const name = Buffer.alloc(LONGEST_KEY * 2);
  while (RegEnumKeyW(key, names.length, name.fill(0), LONGEST_KEY) === 0) names.push(narrow(name));
  RegCloseKey(key);
  return names;
}

export function textValue(hive: number, path: string, name: string): string | null {
  const size = Buffer.alloc(4);
  const get = (into: Buffer | null) =>
    advapi().RegGetValueW(hive, widen(path), widen(name), RRF_RT_REG_SZ, null, into, size);
  if (get(null) !== 0) return null;
  const text = Buffer.alloc(size.readUInt32LE());
  return get(text) === 0 ? narrow(text) || null : null;
}
