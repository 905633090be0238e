import { chmodSync, linkSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { trashFolders } from '../platform/trash-folders.ts';
import { reportsOn } from './testing/reports.ts';
import { filesHolding, PARAGRAPH, TOKEN } from './testing/samples.ts';

test.each([
  ['a dead line', 'MEMORY.md', '\ufeff[x](x.md)\r\n[é](a.md)\nend', '\ufeff[é](a.md)\nend'],
  ['a dead last line', 'MEMORY.md', '[é](a.md)\r\n[x](x.md)', '[é](a.md)\r\n'],
  ['a repeated paragraph', 'b.md', `é\r\n\r\n${PARAGRAPH}\r\n\r\nend`, 'é\r\n\r\nend'],
  ['a repeated list item', 'b.md', `- é\n- ${PARAGRAPH}\n\nend`, '- é\n\nend'],
  ['a secret', 'b.md', `\ufeffé "${TOKEN}"\r\nend`, '\ufeffé "********"\r\nend'],
])('editing %s keeps every other byte and the mode, and can be undone', async (_, name, before, after) => {
  const { report, apply, job, call, at, stateFolder } = await reportsOn({
    'MEMORY.md': '#',
    'a.md': PARAGRAPH,
    [name]: before,
  });
  chmodSync(at(name), 0o640);
  const made = await report();
  const { planId } = (await apply(made)).result;
  expect(readFileSync(at(name), 'utf8')).toBe(after);
  expect(statSync(at(name)).mode & 0o777).toBe(0o640);
  expect(filesHolding(trashFolders.home(), before)).toHaveLength(1);
  expect(filesHolding(stateFolder, before, TOKEN)).toEqual([]);
  expect((await call('cleanup.audit', { planId })).records).toContainEqual(
    expect.objectContaining({ type: 'outcome', action: 'edit', path: at(name) }),
  );
  expect((await call('reports.get', { id: made.id, details: true })).details.f1.planId).toBe(planId);
  expect((await report()).counts).toMatchObject({ findings: 0, resolved: 1 });
  await job('cleanup.undo', { planId });
  expect(readFileSync(at(name), 'utf8')).toBe(before);
});

test('an edit is refused if the file changed, even after it was confirmed', async () => {
  const { report, call, ended, at } = await reportsOn({ key: `a ${TOKEN}` });
  const { id } = await report();
  const { atime, mtime } = statSync(at('key'));
  const { operationId } = await call('reports.apply', { id, finding: 'f1' });
  writeFileSync(at('key'), `b ${TOKEN}`);
  utimesSync(at('key'), atime, mtime);
  await ended(operationId);
  expect((await call('jobs.get', { operationId })).failure).toMatchObject({ code: 'edit-outdated', status: 'refused' });
  await expect(call('reports.preview', { id, finding: 'f1' })).rejects.toThrow('edit-outdated');
  expect(readFileSync(at('key'), 'utf8')).toBe(`b ${TOKEN}`);
});

test('an edit is refused once the missing note is back, or the other copy has changed', async () => {
  const { report, apply, at } = await reportsOn({
    'MEMORY.md': '[x](x.md)',
    'a.md': PARAGRAPH,
    'b.md': `${PARAGRAPH}\n`,
  });
  const made = await report();
  writeFileSync(at('x.md'), 'back');
  writeFileSync(at('a.md'), 'gone from here');
  await expect(apply(made, 'f1')).rejects.toThrow('edit-unfounded');
  await expect(apply(made, 'f2')).rejects.toThrow('edit-unfounded');
  await expect(apply(made, 'f3')).rejects.toThrow('unknown-report-finding');
});

test('what the executor will not edit is left, with its reason', async () => {
  const { report, apply, at } = await reportsOn({ key: TOKEN });
  linkSync(at('key'), at('twin'));
  expect((await apply(await report())).failure).toMatchObject({ code: 'edit-not-made', status: 'refused' });
  expect(readFileSync(at('key'), 'utf8')).toBe(TOKEN);
});
