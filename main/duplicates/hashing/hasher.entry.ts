import { ReadGate } from '../../inventory/read-gate.ts';
import { threadParent } from '../../platform/thread.ts';
import { FileTable } from '../file-table.ts';
import { Hasher } from './hasher.ts';
import type { Answer, ToHasher } from './protocol.ts';

const parent = threadParent<Answer, ToHasher>();
const gate = new ReadGate();
process.on('exit', () => gate.close());
let shared: { table: FileTable; meter: Float64Array } | undefined;

parent?.onMessage((message) => {
  if ('columns' in message) shared = { table: new FileTable(message.columns), meter: message.meter };
  else if (shared) parent.send(new Hasher(shared.table, shared.meter, gate, message).run());
  // Its folders stay open only for as long as tasks follow each other without a break.
  setImmediate(() => gate.close());
});
