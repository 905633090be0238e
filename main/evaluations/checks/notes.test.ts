import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { temporaryFolder, writeTree } from '../../platform/testing/folders.ts';
import { reportsOn } from '../testing/reports.ts';
import { backdate, PARAGRAPH, TOKEN } from '../testing/samples.ts';

const NOTES = {
  'MEMORY.md': '# Index\n\n- [Tests](café notes.md)\n- [Gone](gone note.md)\n- [Me](me.md)\n',
  'café notes.md': `${PARAGRAPH}\n`,
  'me.md': `---\ndescription: who: me\ntype: user\n---\n\n${PARAGRAPH}\n\nToken ${TOKEN}\n`,
  'old.md': 'Intro\n\nDeploy with `make deploy`\n',
};
const FOUND = [
  'secret me.md:8-8',
  'dead_link MEMORY.md:4-4',
  'wrong_scope me.md:3-3',
  'duplicate me.md:6-6',
  'stale old.md:3-3',
];

const inLinks = (change) => (text) => text.replace(/(?<=\]\().*(?=\))/g, change);

test.each([
  ['clean', (text) => text],
  ['with CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['with CR', (text) => text.replaceAll('\n', '\r')],
  ['with a BOM', (text) => `\ufeff${text}`],
  ['without a final newline', (text) => text.trimEnd()],
  ['with trailing spaces', (text) => text.replaceAll('\n', ' \n')],
  ['with no-break spaces', inLinks((link) => link.replaceAll(' ', '\u00a0'))],
  ['with a stray NUL', (text) => `${text}\n\0`],
  ['with decomposed accents', (text) => text.normalize('NFD')],
  ['as UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['as Latin-1', (text) => Buffer.from(text.replaceAll('’', "'"), 'latin1')],
  ['with percent-escapes', inLinks(encodeURIComponent)],
  ['with angle brackets', inLinks((link) => `<${link}>`)],
  ['with titles and anchors', inLinks((link) => `./${link}#top "A title"`)],
])('notes saved %s give the same findings', async (_, save) => {
  const { report, at } = await reportsOn(
    Object.fromEntries(Object.entries(NOTES).map(([name, text]) => [name, save(text)])),
  );
  backdate(at('old.md'), 91);
  expect((await report()).places).toEqual(FOUND);
});

test('Markdown files without an index are not notes', async () => {
  const { 'MEMORY.md': index, ...notes } = NOTES;
  const { report, at } = await reportsOn({ ...notes, 'README.md': index });
  backdate(at('old.md'), 91);
  expect((await report()).places).toEqual(['secret me.md:8-8']);
});

test('only an index’s links to missing files are dead, and a line with a good link stays', async () => {
  const index = [
    '[web](https://example.com/gone.md) [mail](mailto:a@example.com) [top](#top) `[code](gone.md)`',
    '[folder](sub) [deep](sub\\b.md) [literal](100%41.md) [cloud](far.md)',
    '```\n[fenced](gone.md)\n```',
    '[good](a.md) and [bad](gone.md)',
    '',
    '[reference]: <also gone.md>',
  ];
  const tree = { 'a.md': '[note](gone.md)', 'sub/b.md': 'b', '100%41.md': 'c', 'far.md.nextcloud': ' ' };
  const { report } = await reportsOn({ 'MEMORY.md': index.join('\n'), ...tree });
  const { places, details } = await report();
  expect(places).toEqual(['dead_link MEMORY.md:6-6', 'dead_link MEMORY.md:8-8']);
  expect([details.f1.edit, details.f2.edit?.removed]).toEqual([null, ['[reference]: <also gone.md>']]);
});

test('a note about the user is misplaced only in project scope, and only by its front matter', async () => {
  const { report, call, root } = await reportsOn({
    'MEMORY.md': '# Index',
    'a.md': '---\ntype: "user" # me\n---\n',
    'b.md': '---\nmetadata:\n  type: user\n---\n',
    'c.md': '---\ntype: user-guide\nexample: |\n  type: user\n---\n\ntype: user\n',
  });
  expect((await report()).places).toEqual(['wrong_scope a.md:2-2', 'wrong_scope b.md:3-3']);
  for (const scope of ['machine', 'global']) {
    await call('reports.scope', { path: root, scope });
    expect((await report()).places).toEqual([]);
  }
});

test('a paragraph repeats at 24 characters, however wrapped, and only in another note', async () => {
  const [long, short] = ['Use tabs in every files.', 'Use tabs in every file.'];
  const others = '# A heading that is long enough\n\n```\nA code block that is long enough\n```';
  const { report } = await reportsOn({
    'MEMORY.md': '- [The same long entry in both indexes](a.md)',
    'a.md': `${long}\n\n${short}\n\n${others}\n\n${PARAGRAPH}\n\n${PARAGRAPH}`,
    'b.md': `${short}\n\n- ${long.replace(' every', '\n  every')}\n\n${others}`,
    'other/MEMORY.md': '- [The same long entry in both indexes](a.md)\n',
    'other/a.md': 'Nothing alike',
  });
  expect((await report()).places).toEqual(['duplicate b.md:3-4']);
});

test('a paragraph repeats whatever its trailing spaces and the style of its punctuation', async () => {
  const notes = { 'a.md': 'Don\'t say "done" - show it...\n', 'b.md': 'Don’t say “done” – show\u00a0it… \t\n' };
  expect((await (await reportsOn({ 'MEMORY.md': '#', ...notes })).report()).places).toEqual(['duplicate b.md:1-1']);
});

test('global notes are read beside the roots asked for, and keep the paragraph', async () => {
  const { report, call, scan, root, at } = await reportsOn({ 'MEMORY.md': '# Here', 'a.md': `Mine\n\n${PARAGRAPH}` });
  const far = writeTree(temporaryFolder(), { 'n/MEMORY.md': '# Far', 'n/z.md': PARAGRAPH, 'n/key.txt': TOKEN });
  await scan(far);
  expect((await report({ roots: [root] })).places).toEqual([]);
  await expect(call('reports.scope', { path: far, scope: 'global' })).rejects.toThrow('not-notes');
  await call('reports.scope', { path: `${far}/n`, scope: 'global' });
  const { findings, details } = await report({ roots: [root] });
  expect(findings).toMatchObject([{ path: at('a.md'), related: [{ root: far, path: `${far}/n/z.md` }] }]);
  expect(details.f1.grounds.across).toBe('scopes');
  expect((await call('reports.notes', { roots: [root] })).folders).toEqual(
    expect.arrayContaining([
      { path: root, scope: 'project', notes: 2 },
      { path: `${far}/n`, scope: 'global', notes: 2 },
    ]),
  );
  expect(readFileSync(at('a.md'), 'utf8')).toBe(`Mine\n\n${PARAGRAPH}`);
});

test('a note that is nested too deeply to read is listed, and still searched for secrets', async () => {
  const { report } = await reportsOn({ 'MEMORY.md': `${'>'.repeat(9000)} ${TOKEN}` });
  expect(await report()).toMatchObject({ places: ['secret MEMORY.md:1-1'], gaps: ['too-slow MEMORY.md', 'not-asked'] });
});

test('an old note is stale only if it names a path or a command', async () => {
  const stale = [
    'See /etc/app/settings',
    'In ~/code',
    'Edit src/main.ts',
    'Run npm test',
    '`make all`',
    'C:\\Apps',
    '```\nmake all\n```',
  ];
  const fresh = ['Yes and/or no, 1/2/2024', 'See https://example.com/a/b.html', 'Call it `widget`', '[Me](sub/a.md)'];
  const all = [...stale, ...fresh].map((text, at) => [`${String.fromCharCode(97 + at)}.md`, text]);
  const { report, at } = await reportsOn({
    'MEMORY.md': '# Index',
    'young.md': 'Run `make it`',
    ...Object.fromEntries(all),
  });
  for (const [name] of all) backdate(at(name), 91);
  backdate(at('young.md'), 89);
  expect((await report()).places).toEqual(all.slice(0, stale.length).map(([name]) => `stale ${name}:1-1`));
});
