import manifest from '../../package.json' with { type: 'json' };
import type { Connection } from '../catalog/connection.ts';
import { fromStored, type StoredName, toStored } from '../catalog/stored-name.ts';
import { shortHash } from './short-hash.ts';

type Remembered = Map<string, [stamp: string, answer: unknown]>;

/** What earlier runs learnt about one folder's files, so that only those which changed are read again. */
export class FolderMemory {
  readonly #catalog: Connection;
  readonly #path: StoredName;
  readonly #earlier: Remembered;
  readonly #now: Remembered = new Map();
  #hasLearnt = false;

  constructor(catalog: Connection, path: string) {
    this.#catalog = catalog;
    this.#path = toStored(path);
    const files = catalog.value<string>('SELECT files FROM examined_folder WHERE path = ?', this.#path);
    this.#earlier = new Map(JSON.parse(files ?? '[]'));
  }

  /** An answer holds while its `basis` does, and until the next release, whose rules may differ. `null` is not kept. */
  recall<Answer>(question: string, basis: string, find: () => Answer | null): Answer | null {
    const stamp = shortHash(manifest.version, basis);
    const known = this.#earlier.get(question);
    const isKnown = known?.[0] === stamp;
    const answer = isKnown ? (known[1] as Answer) : find();
    if (answer === null) return null;
    this.#hasLearnt ||= !isKnown;
    this.#now.set(question, [stamp, answer]);
    return answer;
  }

  /** What was not asked this time is forgotten. */
  save(): void {
    if (!this.#hasLearnt && this.#now.size === this.#earlier.size) return;
    this.#catalog.run(
      'INSERT OR REPLACE INTO examined_folder VALUES (?, ?)',
      this.#path,
      JSON.stringify([...this.#now]),
    );
  }
}

export function forgetFolders(catalog: Connection, isGone: (path: string) => boolean): void {
  const gone = catalog
    .column<StoredName>('SELECT path FROM examined_folder')
    .filter((path) => isGone(fromStored(path)));
  catalog.write(() => {
    for (const path of gone) catalog.run('DELETE FROM examined_folder WHERE path = ?', path);
  });
}
