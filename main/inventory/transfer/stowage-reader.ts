import { StringDecoder } from 'node:string_decoder';
import { StowageError } from '../../../shared/failure.ts';
import { encodeName } from '../../../shared/names.ts';
import { CloudMark, EntryType, RawEntry } from '../../platform/lister.ts';
import { checked } from './fields.ts';
import type { FormatReader, ImportWriter } from './import-writer.ts';
import { checkLimit } from './limits.ts';
import { entryLine, lastLine, SCHEMA, topLine } from './stowage-format.ts';

export class StowageReader implements FormatReader {
  readonly #writer: ImportWriter;
  readonly #decoder = new StringDecoder();
  #unfinished = '';
  #part: 'header' | 'entries' | 'over' = 'header';

  constructor(writer: ImportWriter) {
    this.#writer = writer;
  }

  write(piece: Buffer): void {
    const lines = (this.#unfinished + this.#decoder.write(piece)).split('\n');
    this.#unfinished = lines.pop() ?? '';
    checkLimit('recordBytes', this.#unfinished.length, this.#writer.file);
    for (const line of lines) this.#take(line);
  }

  end(): void {
    this.#take(this.#unfinished);
    if (this.#part !== 'over') throw new StowageError('import-truncated', { file: this.#writer.file });
  }

  #take(text: string): void {
    if (text.trim() === '') return;
    const writer = this.#writer;
    const line = parse(text);
    if (!line || this.#part === 'over') throw new StowageError('import-damaged', writer.where);
    if (this.#part === 'header') {
      if (line.schema !== SCHEMA) throw new StowageError('import-version', { file: writer.file });
      this.#part = 'entries';
    } else if (line.end) {
      const { entries } = checked(lastLine, line, writer.where);
      if (entries !== writer.entries || entries === 0)
        throw new StowageError('import-truncated', { file: writer.file });
      this.#part = 'over';
    } else this.#takeEntry(line);
  }

  #takeEntry(line: unknown): void {
    const writer = this.#writer;
    const found = checked(entryLine, line, writer.where);
    const { depth, name } = found;
    const entry = new RawEntry();
    entry.type = EntryType[found.type];
    entry.logical = found.logicalBytes ?? Number.NaN;
    entry.allocated = found.allocatedBytes;
    entry.modified = found.modified ?? Number.NaN;
    entry.changed = found.changed ?? Number.NaN;
    entry.created = found.created ?? Number.NaN;
    entry.accessed = found.accessed ?? Number.NaN;
    entry.links = found.links ?? 1;
    entry.linkTarget = found.target === undefined ? null : encodeName(found.target);
    entry.hidden = found.hidden ?? false;
    entry.cloud = CloudMark[found.cloud ?? 'none'];
    entry.error = found.error ?? null;
    if (depth > 0) writer.add({ depth, name, entry, skipped: found.skipped ?? null, identity: found.inode ?? null });
    else writer.beginTree({ ...checked(topLine, line, writer.where), path: name, program: 'Stowage' }, entry);
  }
}

function parse(text: string): Record<string, unknown> | null {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
