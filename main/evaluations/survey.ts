// The one pass over the catalog's folders. Each is handed to the checks that need no other folder.
import type { Provider } from '../../shared/model/cloud.ts';
import { decodeName } from '../../shared/names.ts';
import { subfolders } from '../catalog/folders.ts';
import { failureOf } from '../catalog/gaps.ts';
import { forEachEntry } from '../catalog/listing/codec.ts';
import { readListing } from '../catalog/listing/listings.ts';
import { Recogniser } from '../evidence/recognise.ts';
import type { Spot } from '../evidence/tree.ts';
import { cloudZone } from '../inventory/cloud-state.ts';
import { gapEntries, gapsBelow } from '../inventory/coverage.ts';
import { type Located, outermost, type Place } from '../inventory/place.ts';
import { CloudMark, EntryType, type RawEntry } from '../platform/lister.ts';
import { childPath, isWithin } from '../platform/paths.ts';
import { type Area, areaFinder, isPersonal } from './areas.ts';
import { checkConflictCopies } from './checks/conflict-copies.ts';
import { checkLinks } from './checks/dangling-links.ts';
import { checkOldFiles } from './checks/old-files.ts';
import { type Note, readTexts } from './checks/texts.ts';
import { FolderMemory, forgetFolders } from './folder-memory.ts';
import type { Inquiry } from './inquiry.ts';
import { versionOf } from './patch.ts';
import type { Source } from './suspect.ts';

/** A scene remembers every entry that it has seen, so it is replaced after so many. */
const ENTRIES_PER_SCENE = 50_000;

export type SeenFile = Source & Pick<RawEntry, 'logical' | 'allocated' | 'modified'> & { name: string };

export interface Visit {
  path: string;
  area: Area;
  synced: Provider | null;
  /** The regular files whose content is here, by name. */
  files: Map<string, SeenFile>;
  links: { path: string; target: string }[];
  memory: FolderMemory;
}

export interface Surveyed {
  notes: Note[];
  /** The outermost folders in sync roots that a rule takes for build artifacts. */
  artifacts: { path: string; provider: Provider }[];
}

/** Of the `beside` folders, only the notes are looked at. */
export async function survey(inquiry: Inquiry, places: Place[], beside: Place[]): Promise<Surveyed> {
  const { store } = inquiry;
  const surveyor = new Surveyor(inquiry);
  for (const place of outermost(store, places)) await surveyor.walk(place);
  for (const place of beside) await surveyor.readNotes(place);
  const isAsked = (path: string) => places.some((place) => isWithin(path, place.path));
  const isApproved = (path: string) => inquiry.roots.some((root) => isWithin(path, root.path));
  forgetFolders(store.catalog, (path) => !surveyor.visited.has(path) && (isAsked(path) || !isApproved(path)));
  return surveyor;
}

class Surveyor implements Surveyed {
  readonly notes: Note[] = [];
  readonly artifacts: Surveyed['artifacts'] = [];
  readonly visited = new Set<string>();
  readonly #inquiry: Inquiry;
  #view: { scene: Recogniser; areaOf(folder: Spot): Area; entries: number } | undefined;

  constructor(inquiry: Inquiry) {
    this.#inquiry = inquiry;
  }

  async walk(place: Located): Promise<void> {
    const inquiry = this.#inquiry;
    const { store, unchecked } = inquiry;
    for (const { kind, code, path } of gapEntries(store, gapsBelow(store, place), { after: 0, limit: 0 })) {
      const isInCloud = kind === 'placeholder-folder' || kind === 'inaccessible-placeholder';
      if (kind === 'path-race') unchecked.add('changed', path);
      else unchecked.add(isInCloud ? 'placeholder' : code === null ? 'left-out' : 'unreadable', path);
    }
    const waiting = place.folder ? [{ id: place.folder.id, isExempt: false }] : [];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      await inquiry.pace();
      const found = this.#find(next.id);
      if (!found) continue;
      const { spot, area } = found;
      if (area.isOffLimits) {
        unchecked.add('exempt', spot.path);
        continue;
      }
      if (area.mayHoldKeys && !next.isExempt) unchecked.add('exempt', spot.path, 'secret');
      const visit = this.#visit(next.id, spot, area);
      this.#noteArtifact(spot, visit.synced);
      for (const note of await readTexts(inquiry, visit)) this.notes.push(note);
      await checkConflictCopies(inquiry, visit);
      await checkLinks(inquiry, visit);
      checkOldFiles(inquiry, visit);
      visit.memory.save();
      for (const { id } of subfolders(store.catalog, next.id)) waiting.push({ id, isExempt: area.mayHoldKeys });
    }
  }

  async readNotes(place: Place): Promise<void> {
    const id = this.#scene().scene.tree.at(place.path)?.folder?.id;
    const found = id !== undefined && this.#find(id);
    if (!found || !isPersonal(found.area)) return void this.#inquiry.unchecked.add('unreadable', place.path);
    const visit = this.#visit(id, found.spot, found.area);
    for (const note of await readTexts(this.#inquiry, visit, 'notes')) this.notes.push(note);
    visit.memory.save();
  }

  #scene() {
    if (!this.#view || this.#view.entries > ENTRIES_PER_SCENE) {
      const { store, machine } = this.#inquiry;
      const scene = new Recogniser(store, machine);
      this.#view = { scene, areaOf: areaFinder(scene, store.folder), entries: 0 };
    }
    return this.#view;
  }

  /** Not a folder that the scan failed on: what the catalog has of it is old, and its drive may never answer. */
  #find(id: number): { spot: Spot; area: Area } | undefined {
    const { scene, areaOf } = this.#scene();
    const spot = failureOf(scene.tree.catalog, id) === undefined ? scene.tree.byId(id) : undefined;
    return spot && { spot, area: areaOf(spot) };
  }

  #visit(id: number, { path, root }: Spot, area: Area): Visit {
    const { store, machine, unchecked } = this.#inquiry;
    const view = this.#scene();
    const zone = cloudZone(path, root.volume, machine.syncRoots());
    const memory = new FolderMemory(store.catalog, path);
    const visit: Visit = { path, area, synced: zone?.provider ?? null, files: new Map(), links: [], memory };
    this.visited.add(path);
    forEachEntry(readListing(store.catalog, id), (entry) => {
      view.entries++;
      if (entry.error !== null || entry.skipped !== null) return;
      const { name, logical, allocated, modified, linkTarget } = entry;
      const file = childPath(path, name);
      if (linkTarget) visit.links.push({ path: file, target: decodeName(linkTarget) });
      if (entry.type !== EntryType.file) return;
      if (entry.cloud === CloudMark.placeholder || zone?.mounted) unchecked.add('placeholder', file);
      else visit.files.set(name, { name, path: file, version: versionOf(entry), logical, allocated, modified });
    });
    return visit;
  }

  #noteArtifact(spot: Spot, provider: Provider | null): void {
    const outer = this.artifacts.at(-1);
    if (provider === null || (outer && isWithin(spot.path, outer.path))) return;
    const { scene } = this.#scene();
    const known = scene.tree.at(spot.path);
    if (known && scene.match(known)?.rule.category === 'artifact') this.artifacts.push({ path: spot.path, provider });
  }
}
