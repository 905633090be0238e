// Findings as the last pass left them. They belong to the catalog, and can be found again.
import { dirname } from 'node:path';
import { mapOutcome } from '../../shared/model/evidence.ts';
import type { Described, Finding, Pass, Saving } from '../../shared/model/findings.ts';
import type { Store } from '../catalog/store.ts';
import { fromStored, type StoredName, toStored } from '../catalog/stored-name.ts';
import { readRoots } from '../inventory/approved-roots.ts';
import { isWithin } from '../platform/paths.ts';
import { decide, isFresh } from '../policy/decide.ts';
import { chosen } from './choices.ts';
import { sizesAt } from './describe.ts';
import { markFor } from './guarded-place.ts';
import { PathIndex } from './path-index.ts';
import { Tree } from './tree.ts';

/** What stands before the path in the id of a cloud folder's downloads. A drive letter is shorter. */
const PROVIDER = /^[\w-]{2,}:/;

const storedIds = (store: Store) => store.catalog.column<StoredName>('SELECT id FROM finding').map(fromStored);

export function saveFindings(store: Store, items: Described[], checked: boolean): void {
  // What an earlier pass found stays on show until this one has checked it.
  const sql = `INSERT OR ${checked ? 'REPLACE' : 'IGNORE'} INTO finding VALUES (?, ?, 0, ?)`;
  store.catalog.write(() => {
    for (const item of items) store.catalog.run(sql, toStored(item.id), +checked, JSON.stringify(item));
  });
}

export function dropFindings(store: Store, isGone: (id: string) => boolean): void {
  store.catalog.write(() => {
    for (const id of storedIds(store).filter(isGone))
      store.catalog.run('DELETE FROM finding WHERE id = ?', toStored(id));
  });
}

/** Call it after a root was removed. The last pass's account of what it examined names paths too. */
export function forgetUnapprovedFindings(store: Store): void {
  const roots = readRoots(store);
  const isApproved = (path: string) => roots.some((root) => isWithin(path, root.path));
  dropFindings(store, (id) => !id.startsWith('docker:') && !isApproved(id.replace(PROVIDER, '')));
  const pass = readPass(store);
  if (!pass) return;
  const notExamined = pass.notExamined.filter(({ path, reason }) => reason === 'outside-roots' || isApproved(path));
  savePass(store, { ...pass, notExamined });
}

export function savePass(store: Store, pass: Pass): void {
  store.catalog.run('INSERT OR REPLACE INTO finding_pass VALUES (1, ?)', JSON.stringify(pass));
}

/** `null` if findings were never looked for. */
export const readPass = (store: Store): Pass | null =>
  JSON.parse(store.catalog.value<string>('SELECT pass FROM finding_pass') ?? 'null');

/** Every finding in the approved roots, largest first, classed as of now and with the person's latest choices. */
export function readFindings(store: Store, now = Date.now()): Finding[] {
  const roots = readRoots(store);
  const dismissed = new Set(chosen(store, 'dismissed'));
  const protectedPaths = chosen(store, 'protected');
  const rows = store.catalog.rows<{ checked: number; item: string }>(
    'SELECT checked, item FROM finding WHERE NOT moved',
  );
  const findings = rows.flatMap((row): Finding[] => {
    const item: Described = JSON.parse(row.item);
    const { path, evidence } = item;
    if (path !== null && !roots.some((root) => isWithin(path, root.path))) return [];
    const [guarded] =
      path === null ? [] : protectedPaths.flatMap((place) => markFor({ code: 'protected-path', path: place }, path));
    evidence.marks = mapOutcome(evidence.marks, (marks) =>
      guarded ? [guarded, ...marks.filter(({ code }) => code !== guarded.code)] : marks,
    );
    return [{ ...item, ...decide(evidence, now), dismissed: dismissed.has(item.id), checked: row.checked === 1 }];
  });
  return findings.sort((a, b) => (b.reclaimableBytes ?? 0) - (a.reclaimableBytes ?? 0) || (a.id < b.id ? -1 : 1));
}

/** Takes a protection that was lifted out of the stored evidence, so that it shows without a new pass. */
export function forgetProtection(store: Store, path: string): void {
  store.catalog.write(() => {
    for (const row of store.catalog.rows<{ id: StoredName; item: string }>(
      "SELECT id, item FROM finding WHERE instr(item, 'protected-path')",
    )) {
      const item: Described = JSON.parse(row.item);
      item.evidence.marks = mapOutcome(item.evidence.marks, (marks) =>
        marks.filter((mark) => mark.code !== 'protected-path' || mark.path !== path),
      );
      store.catalog.run('UPDATE finding SET item = ? WHERE id = ?', JSON.stringify(item), row.id);
    }
  });
}

/**
 * What could be freed, largest first, without what was dismissed or is not checked yet. No two hold the same bytes,
 * except that a cloud folder's downloads, which are report-only, include the findings inside it.
 */
export function savings(store: Store, now = Date.now()): Saving[] {
  return readFindings(store, now).flatMap(
    ({ id, path, kind, category, volume, reportOnly, reclaimableBytes, upTo, evidence, dismissed, checked }) => {
      if (dismissed || !checked || reclaimableBytes === null) return [];
      const { recoverability, cleanupCommand, collectedAt } = evidence;
      const { policy } = decide(evidence, Date.parse(collectedAt));
      const stale = !isFresh(collectedAt, now);
      return [
        {
          id,
          path,
          kind,
          category,
          volume,
          policy,
          stale,
          reportOnly,
          reclaimableBytes,
          upTo,
          recoverability,
          cleanupCommand,
        },
      ];
    },
  );
}

/** Call it after these paths went to the trash and the catalog was brought up to date. */
export const noteMoved = (store: Store, paths: string[]): void => follow(store, paths, true);

/** Call it after these paths came back and the catalog was brought up to date. */
export const noteReturned = (store: Store, paths: string[]): void => follow(store, paths, false);

/** Findings at or below the paths go or return, and those around them take their new size from the catalog. */
function follow(store: Store, paths: string[], moved: boolean): void {
  const { catalog } = store;
  const stored = new PathIndex(storedIds(store).map((path) => ({ path })));
  const around = new Set<string>();
  for (const path of paths) {
    for (let above = dirname(path); !around.has(above); above = dirname(above)) around.add(above);
  }
  const tree = new Tree(store, readRoots(store));
  catalog.write(() => {
    for (const { path } of paths.flatMap((path) => stored.within(path))) {
      catalog.run('UPDATE finding SET moved = ? WHERE id = ?', +moved, toStored(path));
    }
    for (const { path } of [...around].flatMap((path) => stored.at(path))) {
      const [spot, json] = [
        tree.at(path),
        catalog.value<string>('SELECT item FROM finding WHERE id = ?', toStored(path)),
      ];
      if (!spot || !json) continue;
      const item: Described = JSON.parse(json);
      const { reclaimableBytes, sizes } = sizesAt(spot);
      const resized = { ...item, reclaimableBytes, evidence: { ...item.evidence, ...sizes } };
      catalog.run('UPDATE finding SET item = ? WHERE id = ?', JSON.stringify(resized), toStored(path));
    }
  });
}
