import { expect, onTestFinished, test } from 'vitest';
import { Store } from '../catalog/store.ts';
import { addEvents, readEvents } from './events.ts';

function journalWith(count) {
  const store = new Store(null);
  onTestFinished(() => store.close());
  const add = (more) => addEvents(store.journal, 'job', 'error', Array(more).fill({ path: '/a' }));
  add(count);
  return { add, read: (request) => readEvents(store.journal, { limit: 0, ...request }) };
}

test('events come in pages of at most 1,024, with none lost or repeated', () => {
  const { read } = journalWith(2500);
  const pages = [read({ limit: 5000 })];
  while (pages.at(-1).more) pages.push(read({ after: pages.at(-1).cursor }));
  expect(pages.map(({ events }) => events.length)).toEqual([1024, 1024, 452]);
  expect(pages.flatMap(({ events }) => events).map(({ sequence }) => sequence)).toEqual(
    Array.from({ length: 2500 }, (_, at) => at + 1),
  );
});

test('a cursor that has fallen out of the journal, or was never in it, asks for a reset', () => {
  const { read, add } = journalWith(2);
  const { cursor } = read({});
  add(25_000);
  for (const after of [cursor, cursor.replace(/\d+$/, '999999'), journalWith(1).read({}).cursor]) {
    expect(read({ after }).events).toMatchObject([{ type: 'stream.reset_required' }]);
  }
  expect(read({}).events[0].sequence).toBe(5003);
});
