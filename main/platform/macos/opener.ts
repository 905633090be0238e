import { EntryType, RawEntry } from '../lister.ts';
import { confirmOpened, type Opener } from '../opener.ts';
import { checked, type MacCalls } from './calls.ts';
import { Items, OpenFor } from './items.ts';

export function createMacOpener(calls: MacCalls): Opener {
  const entry = new RawEntry();
  const items = new Items(calls);
  const opener: Opener = {
    entry,
    openTop: (path) => items.openFolder(path, OpenFor.passing),
    look: (folder, name) => items.inspect(folder, name, entry),
    open(folder, name, admit) {
      opener.look(folder, name);
      if (!admit()) return null;
      const flags = entry.type === EntryType.directory ? OpenFor.passing : OpenFor.reading;
      return confirmOpened(opener, items.open(folder, name, flags));
    },
    describe: (file) => items.describe(file, entry),
    read: (file, into, position) => checked(calls, calls.pread(file, into, Math.min(into.length, 2 ** 30), position)),
    close: items.close,
  };
  return opener;
}
