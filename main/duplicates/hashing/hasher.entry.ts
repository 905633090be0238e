import { threadParent } from '../../platform/thread.ts';
import { FileTable } from '../file-table.ts';
import { Hasher } from './hasher.ts';
import type { Answer, ToHasher } from './protocol.ts';

const parent = threadParent<Answer, ToHasher>();
let shared: { table: FileTable; meter: Float64Array } | undefined;

parent?.onMessage((message) => {
  if ('columns' in message) shared = { table: new FileTable(message.columns), meter: message.meter };
  else if (shared) parent.send(new Hasher(shared.table, shared.meter, message).run());
});
