import { constants } from 'node:fs';
import type { FileHandle } from 'node:fs/promises';
import { StowageError } from '../../../shared/failure.ts';
import type { Import } from '../../../shared/model/transfer.ts';
import { shownImports, sweepImports } from '../../catalog/imports.ts';
import type { Store } from '../../catalog/store.ts';
import { waitForLock } from '../../platform/lock.ts';
import { errorCode, errorKind } from '../../platform/system-error.ts';
import { fsPath, userFs } from '../../platform/user-fs.ts';
import { describeImport } from '../imported.ts';
import type { JobContext } from '../job-context.ts';
import { ImportWriter } from './import-writer.ts';
import { checkLimit } from './limits.ts';
import { NcduReader } from './ncdu-reader.ts';
import { StowageReader } from './stowage-reader.ts';

const GLANCE_BYTES = 4096;
const BYTE_ORDER_MARK = Buffer.from('\ufeff');

/** How each format starts and ends, so that a wrong or cut file is refused before any of it is stored. */
const FORMATS = [
  { Reader: NcduReader, start: /^\s*\[\s*\d+\s*,\s*\d+\s*,\s*\{/, end: /\]\s*\]\s*$/ },
  { Reader: StowageReader, start: /^[^\n]*"schema"\s*:\s*"stowage\.export\//, end: /"end"\s*:\s*true[^\n]*\}\s*$/ },
];

export async function importFile(file: string, context: JobContext<'import'>): Promise<Import[]> {
  const { store, signal } = context;
  const handle = await openFile(file);
  try {
    const { Reader, start } = await recognise(handle, file);
    return await sweptAfter(store, signal, async () => {
      const writer = new ImportWriter(store.catalog, file);
      const reader = new Reader(writer);
      for await (const piece of handle.createReadStream({ start, autoClose: false })) {
        signal.throwIfAborted();
        reader.write(piece);
        context.progress({ entries: writer.entries });
      }
      reader.end();
      const ids = writer.finish();
      return shownImports(store.catalog)
        .filter(({ id }) => ids.includes(id))
        .map(describeImport)
        .reverse();
    });
  } finally {
    await handle.close();
  }
}

export const sweep = ({ store, signal }: JobContext<'sweep'>): Promise<number> =>
  sweptAfter(store, signal, () => sweepImports(store.catalog));

/** However the work ends, no half of a tree stays, from it or from an import that was killed. */
async function sweptAfter<Result>(store: Store, signal: AbortSignal, work: () => Promise<Result>) {
  const lock = await waitForLock(() => store.tryLock('imports'), signal);
  try {
    return await work().finally(() => sweepImports(store.catalog));
  } finally {
    lock.release();
  }
}

async function openFile(path: string): Promise<FileHandle> {
  try {
    // A pipe would block the opening itself.
    return await userFs().promises.open(fsPath(path), constants.O_RDONLY | constants.O_NONBLOCK);
  } catch (error) {
    const code = errorCode(error) ?? '';
    if (code === 'ENOENT') throw new StowageError('path-missing', { path });
    throw new StowageError(errorKind(code) === 'permission-denied' ? 'path-denied' : 'path-unreadable', { path, code });
  }
}

async function recognise(handle: FileHandle, file: string) {
  const status = await handle.stat();
  if (!status.isFile()) throw new StowageError('not-a-file', { path: file });
  checkLimit('fileBytes', status.size, file);
  const glance = async (position: number) => {
    const { buffer, bytesRead } = await handle.read({ buffer: Buffer.alloc(GLANCE_BYTES), position });
    return buffer.subarray(0, bytesRead);
  };
  const head = await glance(0);
  const start = head.indexOf(BYTE_ORDER_MARK) === 0 ? BYTE_ORDER_MARK.length : 0;
  const format = FORMATS.find((candidate) => candidate.start.test(head.toString('utf8', start)));
  if (!format) throw new StowageError('import-foreign', { file });
  const tail = await glance(Math.max(status.size - GLANCE_BYTES, 0));
  if (!format.end.test(tail.toString())) throw new StowageError('import-truncated', { file });
  return { Reader: format.Reader, start };
}
