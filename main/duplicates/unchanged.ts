import { createHash } from 'node:crypto';
import type { Connection } from '../catalog/connection.ts';
import { allListings } from '../catalog/listing/all-listings.ts';
import type { Place } from '../inventory/place.ts';
import { cloneSupport } from '../platform/clones.ts';

/**
 * Equal for two runs only if they are given the same files, since a listing holds each file's identity and times.
 * `null` where clones are measured: sharing leaves no trace in a listing.
 */
export function inputsDigest(catalog: Connection, roots: Place[], minSize: number): string | null {
  if (roots.some(({ root }) => cloneSupport(root.volume.type) === 'measured')) return null;
  const digest = createHash('sha256').update(JSON.stringify([roots.map(({ root }) => root), minSize]));
  const folders: number[] = [];
  for (const { folder, chunk } of allListings(catalog)) {
    folders.push(folder);
    digest.update(chunk);
  }
  return digest.update(Float64Array.from(folders)).digest('base64');
}
