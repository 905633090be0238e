// What must not be removed because of where it is. What an item holds is in contents.ts.
import { dirname } from 'node:path';
import type { Guard, Mark } from '../../shared/model/evidence.ts';
import { stateFolderPath } from '../catalog/state-folder.ts';
import type { Store } from '../catalog/store.ts';
import { readRoots } from '../inventory/approved-roots.ts';
import { routeThrough } from '../inventory/mount-routes.ts';
import { platform } from '../platform/index.ts';
import { mountOf } from '../platform/mount-table.ts';
import { childPath, innermost, isWithin } from '../platform/paths.ts';
import { orNull } from '../platform/system-error.ts';
import { chosen } from './choices.ts';
import { KEEP_MARKER } from './contents.ts';
import { type GuardedPlace, markFor } from './guarded-place.ts';
import type { Machine } from './machine.ts';
import { HOME_CREDENTIALS, homeOf, secretPlaceOf } from './program-owned.ts';
import { isBareRepository } from './recognise.ts';
import type { Spot } from './tree.ts';

/** The system's, though a scan does not leave them out. */
const SYSTEM_DATA = ['var/lib', 'var/cache', 'var/log', 'var/spool', 'nix', 'private/etc', 'Library', 'ProgramData'];
/** The person's, though they lie in a system folder. */
const NOT_SYSTEM = ['run/media', 'run/user', 'dev/shm'];

/** The guarded places as they are at one moment. */
export class Guards {
  readonly #machine: Machine;
  readonly #places: GuardedPlace[];
  readonly #keepers = new Map<string, string | null>();

  constructor(store: Store, machine: Machine) {
    this.#machine = machine;
    const as = (code: Guard, paths: string[]) => paths.map((path) => ({ code, path }));
    const existing = (paths: string[]) => paths.flatMap((path) => machine.resolve(path) ?? []);
    const pathsOf = (places: { path: string }[]) => places.map(({ path }) => path);
    const protectedPaths = chosen(store, 'protected');
    this.#places = [
      ...as('protected-path', [...protectedPaths, ...existing(protectedPaths)]),
      ...as('root', pathsOf(readRoots(store))),
      ...as('home', [machine.home]),
      ...as('mount-point', pathsOf(machine.mounts)),
      ...as('sync-root', pathsOf(machine.syncRoots())),
      ...as('system-folder', [...platform.systemFolders(), ...machine.inSystem(...SYSTEM_DATA)]),
      ...as('state-folder', existing([store.folder ?? [], stateFolderPath()].flat())),
      // A dotfile manager keeps the real ones elsewhere, under other names.
      ...as('credential-store', existing(machine.inHome('.ssh', '.gnupg', ...HOME_CREDENTIALS))),
    ];
  }

  /** A path, and the others that show the same files through bind mounts. */
  routesTo(path: string): string[] {
    const { mounts } = this.#machine;
    const own = mountOf(path, mounts);
    const twins = mounts.filter((mount) => mount !== own && mount.device === own.device);
    return [path, ...twins.flatMap((mount) => routeThrough(mount.path, path, mounts) ?? [])];
  }

  /** At most one of each kind. */
  marksAt(spot: Spot, routes: string[]): Mark[] {
    const marks = routes.flatMap((path) => this.#placesAround(path).flatMap((place) => markFor(place, path)));
    const bare = spot.parent?.closest(isBareRepository);
    if (bare) marks.push({ code: 'git-data', relation: 'inside', path: bare.path });
    // A marker that was put there since the scan counts, and so does one above the root.
    const live = this.#keeperOf(spot.folder ? spot.path : dirname(spot.path));
    const keeper =
      live ?? (this.#machine.canHang(spot.path) ? spot.closest((above) => above.entries.has(KEEP_MARKER))?.path : null);
    if (keeper) marks.push(...markFor({ code: 'keep-marker', path: keeper }, spot.path));
    return marks;
  }

  #placesAround(path: string): GuardedPlace[] {
    const machine = this.#machine;
    const own = innermost(
      [machine.home, ...machine.inSystem(...NOT_SYSTEM)].map((folder) => ({ path: folder })),
      path,
    );
    const isLifted = ({ code, path: place }: GuardedPlace) =>
      code === 'system-folder' && own && own.path !== place && isWithin(own.path, place);
    // `/home` holds homes, whoever's they are.
    const anyHome = homeOf(path, machine.home) ?? homeOf(childPath(path, '*'), machine.home);
    const homes = anyHome ? [{ code: 'home', path: anyHome } as const] : [];
    return [...this.#places.filter((place) => !isLifted(place)), ...homes, ...secretPlaceOf(path)];
  }

  #keeperOf(folder: string): string | null {
    let keeper = this.#keepers.get(folder);
    if (keeper === undefined) {
      const isMarked = orNull(() => this.#machine.typeAt(childPath(folder, KEEP_MARKER))) !== null;
      keeper = isMarked ? folder : dirname(folder) === folder ? null : this.#keeperOf(dirname(folder));
      this.#keepers.set(folder, keeper);
    }
    return keeper;
  }
}
