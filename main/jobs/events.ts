import type { Checked, Result } from '../../shared/contract/index.ts';
import { EVENT_PAGE_LIMIT } from '../../shared/contract/system.ts';
import { StowageError } from '../../shared/failure.ts';
import type { EventPayloads, JobEvent } from '../../shared/model/job.ts';
import type { Connection } from '../catalog/connection.ts';

const KEPT_EVENTS = 20_000;
const OF_JOB = 'operation = coalesce(?, operation)';
const CURSOR = /^([0-9a-f]{8})-(\d{1,15})$/;

interface EventRow {
  sequence: number;
  operation: string;
  at: number;
  type: JobEvent['type'];
  payload: string;
}

export function addEvents<Type extends keyof EventPayloads>(
  journal: Connection,
  operationId: string,
  type: Type,
  payloads: EventPayloads[Type][],
): void {
  const rows = payloads.flatMap((payload) => [operationId, Date.now(), type, JSON.stringify(payload)]);
  journal.write(() => {
    journal.insertAll('INSERT INTO event (operation, at, type, payload)', 4, rows);
    journal.run('DELETE FROM event WHERE sequence <= (SELECT max(sequence) FROM event) - ?', KEPT_EVENTS);
  });
}

export function readEvents(journal: Connection, request: Checked<'events.read'>): Result<'events.read'> {
  const { operationId = null, after } = request;
  const [, stream, position] = (after && CURSOR.exec(after)) || [];
  if (after !== undefined && !stream) throw new StowageError('bad-cursor', { cursor: after }, 'usage');
  return journal.read(() => {
    const ours = journal.value<string>('SELECT id FROM stream');
    const cursorAt = (sequence: number) => `${ours}-${sequence}`;
    const beforeFirst = (journal.value<number | null>('SELECT min(sequence) FROM event') ?? 1) - 1;
    const last = journal.value<number | null>('SELECT max(sequence) FROM event') ?? 0;
    const limit = Math.min(request.limit || EVENT_PAGE_LIMIT, EVENT_PAGE_LIMIT);
    const beforeLatest = `SELECT sequence FROM event WHERE ${OF_JOB} ORDER BY sequence DESC LIMIT 1 OFFSET ?`;
    const start = (request.latest && journal.value<number>(beforeLatest, operationId, limit)) || beforeFirst;
    const from = after === undefined ? start : Number(position);
    if (after !== undefined && (stream !== ours || from < beforeFirst || from > last)) {
      const cursor = cursorAt(beforeFirst);
      const reset = { sequence: beforeFirst, cursor, operationId, at: new Date().toISOString() };
      return { events: [{ ...reset, type: 'stream.reset_required', payload: {} }], cursor, more: false };
    }
    const sql = `SELECT * FROM event WHERE sequence > ? AND ${OF_JOB} ORDER BY sequence LIMIT ?`;
    const rows = journal.rows<EventRow>(sql, from, operationId, limit + 1);
    const events = rows.slice(0, limit).map(({ sequence, operation, at, type, payload }) => ({
      sequence,
      cursor: cursorAt(sequence),
      operationId: operation,
      at: new Date(at).toISOString(),
      type,
      payload: JSON.parse(payload),
    }));
    const more = rows.length > limit;
    return { events, cursor: (more && events.at(-1)?.cursor) || cursorAt(last), more };
  });
}
