import { stringify } from 'csv-stringify/sync';
import { visibleName } from '../../../shared/names.ts';
import { isoTime } from '../../../shared/time.ts';
import { unfinishedTest } from '../../catalog/pending.ts';
import { platform } from '../../platform/index.ts';
import { errorKind } from '../../platform/system-error.ts';
import { sizeOf } from '../browse/contents.ts';
import { typeOf } from '../browse/describe-item.ts';
import { cloudState, cloudZone } from '../cloud-state.ts';
import { known } from './fields.ts';
import type { Exported } from './walk-catalog.ts';

const COLUMNS = 'type,path,name,logicalBytes,allocatedBytes,modifiedAt,linkCount,cloudState,lowerBound,error,skipped';
/** Without it, Excel takes the file for the system's old code page. */
const BYTE_ORDER_MARK = '\ufeff';
const ROWS_PER_PIECE = 256;
// Quotes keep a name in one cell also where the list separator is a semicolon.
const OPTIONS = { escape_formulas: true, quoted_string: true, record_delimiter: '\r\n' };

/** A folder's sizes cover all that it holds. */
export function* csvText({ store, tops, walk }: Exported): Generator<string> {
  yield `${BYTE_ORDER_MARK}${COLUMNS}\r\n`;
  const syncRoots = platform.syncRoots(platform.mounts());
  const isUnfinished = unfinishedTest(store.catalog);
  const rows: unknown[][] = [];
  for (const top of tops) {
    for (const { path, name, entry, folder, error, skipped } of walk(top.path, [top])) {
      rows.push([
        typeOf(entry),
        visibleName(path),
        visibleName(name),
        known(sizeOf(entry, folder, 'logical')),
        known(sizeOf(entry, folder, 'allocated')),
        isoTime(entry.modified / 1000),
        entry.links || null,
        cloudState(entry, name, error, cloudZone(path, top.root.volume, syncRoots)),
        folder && (folder.errors > 0 || error !== null || isUnfinished(folder.id)) ? 1 : 0,
        error && errorKind(error),
        skipped,
      ]);
      if (rows.length === ROWS_PER_PIECE) yield stringify(rows.splice(0), OPTIONS);
    }
  }
  yield stringify(rows, OPTIONS);
}
