import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Failure, StowageError } from '../../shared/failure.ts';
import { platform } from '../platform/index.ts';
import { type Lock, tryLock } from '../platform/lock.ts';
import { errorCode } from '../platform/system-error.ts';
import { Connection } from './connection.ts';
import { isDiskFull, keepReserve, releaseReserve } from './reserve.ts';
import { type DatabaseName, SCHEMAS } from './schemas.ts';

const MIGRATION_PATIENCE_MS = 60_000;

export const isDamage = (error: unknown): boolean => /^SQLITE_(CORRUPT|NOTADB)/.test(errorCode(error) ?? '');
const isUnwritable = (error: unknown) => /^SQLITE_(READONLY|CANTOPEN|PERM)/.test(errorCode(error) ?? '');

/** The state folder: three databases, each opened on first use, and the locks. Without a folder, nothing is kept. */
export class Store {
  readonly folder: string | null;
  readonly #warn: (warning: Failure) => void;
  readonly #open = new Map<DatabaseName, Connection>();
  #prepared = false;

  constructor(folder: string | null, warn: (warning: Failure) => void = () => {}) {
    this.folder = folder;
    this.#warn = warn;
  }

  get catalog(): Connection {
    return this.#open.get('catalog') ?? this.#connect('catalog');
  }

  get state(): Connection {
    return this.#open.get('state') ?? this.#connect('state');
  }

  get journal(): Connection {
    return this.#open.get('journal') ?? this.#connect('journal');
  }

  /** Where a lock's file is; `null` without a folder. */
  lockFile(name: string): string | null {
    return this.#path('locks', name) || null;
  }

  /** `null` if another process holds it. */
  tryLock(name: string, patienceMs = 0): Lock | null {
    const file = this.lockFile(name);
    return file ? tryLock(file, patienceMs) : { release() {} };
  }

  /** Turns a database's error into one that names the cause, and makes the repair that the cause calls for. */
  explain(error: unknown): unknown {
    const path = this.folder;
    if (!path) return error;
    if (isDiskFull(error)) {
      releaseReserve(path);
      return new StowageError('state-full', { path });
    }
    if (isUnwritable(error)) return new StowageError('state-unwritable', { path, code: errorCode(error) ?? '' });
    const damaged = isDamage(error) && [...this.#open].find(([, connection]) => !isSound(connection));
    return damaged ? this.#setAside(damaged[0]) : error;
  }

  close(): void {
    for (const connection of this.#open.values()) connection.close();
    this.#open.clear();
  }

  #path(...names: string[]): string {
    if (!this.folder) return '';
    if (!this.#prepared) {
      try {
        platform.makePrivateFolder(this.folder);
        mkdirSync(join(this.folder, 'locks'), { recursive: true });
      } catch (error) {
        throw new StowageError('state-unwritable', { path: this.folder, code: errorCode(error) ?? '' });
      }
      keepReserve(this.folder);
      this.#prepared = true;
    }
    return join(this.folder, ...names);
  }

  #connect(name: DatabaseName): Connection {
    const schema = SCHEMAS[name];
    const connect = () =>
      new Connection(this.#path(schema.file), schema, () => this.tryLock('migrate', MIGRATION_PATIENCE_MS));
    let connection: Connection;
    try {
      connection = connect();
    } catch (error) {
      if (this.folder && isDiskFull(error)) releaseReserve(this.folder);
      else if (!isDamage(error)) throw error;
      else if (name === 'state') throw this.#setAside(name);
      else this.#warn(this.#setAside(name).failure);
      connection = connect();
    }
    this.#open.set(name, connection);
    return connection;
  }

  /** Moves a damaged database to the quarantine, unless it is the one that cannot be rebuilt. */
  #setAside(name: DatabaseName): StowageError {
    const { file } = SCHEMAS[name];
    if (name === 'state') return new StowageError('state-damaged', { path: this.#path(file) });
    this.#open.get(name)?.close();
    this.#open.delete(name);
    const path = this.#path('quarantine', `${Date.now()}-${file}`);
    mkdirSync(this.#path('quarantine'), { recursive: true });
    for (const suffix of ['', '-wal']) {
      if (existsSync(this.#path(file + suffix))) renameSync(this.#path(file + suffix), path + suffix);
    }
    rmSync(this.#path(`${file}-shm`), { force: true });
    return new StowageError(`${name}-quarantined`, { path });
  }
}

function isSound(connection: Connection): boolean {
  try {
    return connection.value('PRAGMA quick_check(1)') === 'ok';
  } catch {
    return false;
  }
}
