import { nameOf } from '../catalog/listing/codec.ts';
import { RawEntry } from '../platform/lister.ts';

const entry = new RawEntry();

/** Decodes one of many names that lie end to end. */
export function nameBetween(names: Buffer, start: number, end: number): string {
  entry.names = names;
  entry.nameStart = start;
  entry.nameLength = end - start;
  return nameOf(entry);
}
