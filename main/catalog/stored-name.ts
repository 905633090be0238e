import { decodeName, encodeName } from '../../shared/names.ts';

/** A name or path in SQLite: text, or a blob of its bytes in the rare case that they are not UTF-8. */
export type StoredName = string | Uint8Array;

export const toStored = (name: string): StoredName => (name.isWellFormed() ? name : encodeName(name));
export const fromStored = (name: StoredName): string => (typeof name === 'string' ? name : decodeName(name));
