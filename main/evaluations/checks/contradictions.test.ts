import { expect, test } from 'vitest';
import { answering, reportsOn, standIn } from '../testing/reports.ts';
import { TOKEN } from '../testing/samples.ts';

const NOTES = { 'MEMORY.md': '# Index\n', 'a.md': `Use tabs.\n`, 'b.md': `Hello\nNever use tabs. ${TOKEN}\n` };
const CLAIM = { file: '1/a.md', lines: [1, 1], otherFile: '1/b.md', otherLines: [2, 2], reason: `Tabs. ${TOKEN}` };

async function withModel({ modelCommand }) {
  const reports = await reportsOn(NOTES);
  await reports.call('settings.set', { modelCommand });
  return reports;
}

test('the model runs only when asked, sees no secret or path, and is believed only about lines that exist', async () => {
  const model = answering(
    { ...CLAIM, file: '1/unknown.md' },
    { ...CLAIM, otherLines: [3, 3] },
    { ...CLAIM, lines: [0, 1] },
    { ...CLAIM, otherLines: [2, 1] },
    { ...CLAIM, otherFile: '1/a.md', otherLines: [1, 1] },
    'nonsense',
    CLAIM,
    { ...CLAIM, file: '1/b.md', lines: [2, 2], otherFile: '1/a.md', otherLines: [1, 1] },
  );
  const { report, root, at } = await withModel(model);
  expect((await report()).gaps).toEqual(['not-asked']);
  expect(model.prompt()).toBeNull();

  const made = await report({ contradictions: true });
  expect(model.prompt()).toContain('2: Never use tabs. ••••••••\n');
  expect(model.prompt()).not.toContain(root);
  expect(made.places).toEqual(['secret b.md:2-2', 'contradiction a.md:1-1']);
  expect(made.findings[1].related).toEqual([{ root, path: at('b.md') }]);
  expect(made.details.f2).toMatchObject({
    grounds: { explanation: 'Tabs. ••••••••' },
    excerpts: [{ text: ['Use tabs.'] }, { line: 2, text: ['Never use tabs. ••••••••'] }],
  });
  expect((await report()).changes.resolved).toEqual([]);
});

test('a folder that the person was not shown is not sent', async () => {
  const model = answering();
  const { report } = await withModel(model);
  expect((await report({ contradictions: true, sendOnly: [] })).skipped).toMatchObject([{ reason: 'not-asked' }]);
  expect(model.prompt()).toBeNull();
});

test.each([
  ['fails', () => standIn('exit 3'), 'model-failed', 60],
  ['is missing', () => ({ modelCommand: ['/nonexistent/model'] }), 'model-failed', 60],
  ['rambles', () => standIn('echo I think so'), 'model-unclear', 60],
  ['hangs', () => standIn('sleep 600; true'), 'model-timed-out', 1],
])('a model that %s leaves the rest of the report', async (_, model, reason, modelSeconds) => {
  const { report } = await withModel(model());
  expect(await report({ contradictions: true, modelSeconds })).toMatchObject({
    state: 'done',
    places: ['secret b.md:2-2'],
    gaps: [reason],
  });
});

test('asking without a model command is refused at once', async () => {
  await expect((await reportsOn(NOTES)).report({ contradictions: true })).rejects.toThrow('no-model-command');
});
