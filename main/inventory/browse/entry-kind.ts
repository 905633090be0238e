import { type ContentKind, contentKind } from '../../../shared/content-kind.ts';
import type { ListingReader } from '../../catalog/listing/codec.ts';
import { EntryType } from '../../platform/lister.ts';
import { isPackageName } from '../packages.ts';
import { contentTypeOf } from './describe-item.ts';

const DOT = 0x2e;
/** Seven letters of seven bits make an exact number. */
const LONGEST_KEY = 7;
const MOST_REMEMBERED = 50_000;
const byExtension = new Map<number, ContentKind>();

const kindOfFile = (name: string) => contentKind({ name, type: 'file', contentType: contentTypeOf(name) });

/** What `contentKind` says of an entry. For most files it makes no string. */
export function kindOfEntry(entry: ListingReader): ContentKind {
  if (entry.type === EntryType.directory) {
    const { name } = entry;
    return contentKind({ name, type: 'directory', package: isPackageName(name) });
  }
  if (entry.type !== EntryType.file) return 'other';
  const { names, nameStart } = entry;
  const end = nameStart + entry.nameLength;
  let dot = end - 1;
  let key = 0;
  let bits = 0;
  for (; dot >= nameStart && names[dot] !== DOT; dot--) {
    key = key * 128 + (names[dot] as number);
    bits |= names[dot] as number;
  }
  if (dot < nameStart) return 'other';
  // Digits alone may be the end of `.so.1`, so only an extension with a letter speaks for itself.
  if (dot === nameStart || end - dot > LONGEST_KEY + 1 || bits >> 6 !== 1) return kindOfFile(entry.name);
  let kind = byExtension.get(key);
  if (!kind) {
    kind = kindOfFile(entry.name);
    if (byExtension.size < MOST_REMEMBERED) byExtension.set(key, kind);
  }
  return kind;
}
