import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeReason } from '../../../shared/reasons.ts';
import { temporaryFolder, writeTree } from '../../platform/testing/folders.ts';
import { Machine } from '../machine.ts';
import {
  age,
  commitAll,
  git,
  idleTree,
  NPM_PROJECT,
  newHome,
  scanned,
  setVariable,
  standIn,
  summary,
  under,
} from '../testing/projects.ts';
import { readIndex } from './git-index.ts';

const REAL_GIT = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();

function repository(tree = {}) {
  const root = idleTree(under('app', { ...NPM_PROJECT, ...tree }));
  const app = join(root, 'app');
  commitAll(app);
  return { root, app };
}

/** Every name, size and time below a folder. */
const fingerprint = (folder) => execFileSync('find', [folder, '-printf', '%p %s %T@ %C@\\n'], { encoding: 'utf8' });

test('an ignored build folder with a file added by force is protected, also where git cannot run', async () => {
  const { root, app } = repository({ 'build/keep.txt': 'x', 'node_modules/patched/index.js': 'x' });
  git(app, 'add', '-f', 'build/keep.txt', 'node_modules/patched');
  git(app, 'commit', '-qm', 'Keep');
  const { findings, verdict } = await scanned(root);
  const { 'app/build': build, 'app/node_modules': packages } = await findings();
  expect(build.reasons[0]).toEqual({
    code: 'tracked-files',
    count: 1,
    path: join(app, 'build/keep.txt'),
    policy: 'protected',
  });
  expect(summary(packages)).toBe('protected tracked-files');
  setVariable('PATH', temporaryFolder());
  expect(await verdict('app/node_modules')).toBe('protected tracked-files evidence-missing');
});

test('uncommitted work in the project is a reason, and artifacts that are not ignored are not work', async () => {
  const root = idleTree({
    ...under('a', NPM_PROJECT),
    ...under('b', NPM_PROJECT),
    ...under('c', NPM_PROJECT),
    ...under('d', NPM_PROJECT),
  });
  rmSync(join(root, 'd/.gitignore'));
  git(root, 'init', '-q');
  git(root, 'add', '--', '*.json', '*/.gitignore');
  git(root, 'commit', '-qm', 'Start');
  const { verdict } = await scanned(age(writeTree(root, { 'a/package.json': '{ }', 'b/new.js': '' })));
  expect(await verdict('a/node_modules')).toBe('ask uncommitted-work');
  expect(await verdict('b/node_modules')).toBe('ask uncommitted-work');
  expect(await verdict('c/node_modules')).toBe('safe');
  expect(await verdict('d/node_modules')).toBe('safe');
});

test('a repository above the root, a linked work tree and a submodule each answer for themselves', async () => {
  const { root, app } = repository({ ...under('web', NPM_PROJECT), 'web/.gitignore': '', '.gitignore': '' });
  git(app, 'worktree', 'add', '-q', '../linked');
  commitAll(writeTree(join(root, 'outer'), { readme: '' }));
  git(join(root, 'outer'), '-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', app, 'sub');
  age(root);
  expect(await (await scanned(join(app, 'web'))).verdict('node_modules')).toBe('protected tracked-files');
  const { verdict } = await scanned(root);
  expect(await verdict('linked/node_modules')).toBe('protected tracked-files');
  expect(await verdict('outer/sub/node_modules')).toBe('protected tracked-files');
});

test.each(['config', 'include', 'global', 'includeIf', 'worktree'])(
  'nothing that is configured runs, and nothing is written: filters in %s',
  async (where) => {
    const home = newHome();
    const { root, app } = repository({
      '.gitattributes': '*.json filter=a.b\n*.js filter=long\n',
      'a.js': 'x',
      'dist/a.js': 'x',
    });
    git(app, 'add', '-f', 'dist');
    git(app, 'commit', '-qm', 'Keep');
    const trap = join(writeTree(home, { trap: `#!/bin/sh\ntouch ${home}/ran\n` }), 'trap');
    chmodSync(trap, 0o755);
    const filters = `[FILTER "a.b"]\nclean = ${trap}\nrequired = true\n[filter "long"]\nprocess = ${trap}\n`;
    const own = `${readFileSync(join(app, '.git/config'))}[core]\nfsmonitor = ${trap}\npager = ${trap}\n`;
    const settings = {
      config: { 'app/.git/config': own + filters },
      include: { 'app/.git/config': `${own}[include]\npath = more\n`, 'app/.git/more': filters },
      global: { 'app/.git/config': own, global: filters },
      includeIf: { 'app/.git/config': own, global: `[includeIf "gitdir:${app}/"]\npath = more\n`, more: filters },
      worktree: {
        'app/.git/config': `${own}[extensions]\nworktreeConfig = true\n`,
        'app/.git/config.worktree': filters,
      },
    };
    writeTree(root, { global: '', ...settings[where], 'app/.git/hooks/post-index-change': readFileSync(trap) });
    chmodSync(join(app, '.git/hooks/post-index-change'), 0o755);
    setVariable('GIT_CONFIG_GLOBAL', join(root, 'global'));
    for (const name of ['package.json', 'a.js']) utimesSync(join(app, name), 1000, 1000);
    const before = fingerprint(app);

    const findings = await (await scanned(root)).findings();
    expect([summary(findings['app/node_modules']), findings['app/dist'].policy]).toEqual(['safe', 'protected']);
    expect(existsSync(join(home, 'ran'))).toBe(false);
    expect(fingerprint(app)).toBe(before);
    // The trap is real: git's own status springs it.
    spawnSync('git', ['--no-optional-locks', '-c', 'core.fsmonitor=', 'status'], { cwd: app });
    expect(existsSync(join(home, 'ran'))).toBe(true);
  },
);

test('a filter does not run where git takes the work tree itself for the repository', async () => {
  const { root, app } = repository({ '.gitattributes': '*.json filter=a\n' });
  const ran = join(temporaryFolder(), 'ran');
  git(app, 'config', 'filter.a.clean', `touch ${ran}; cat`);
  execFileSync('sh', ['-c', 'mv .git/* . && echo "[core]" > .git/config'], { cwd: app });
  await (await scanned(age(root))).assess('app/node_modules');
  expect(existsSync(ran)).toBe(false);
  git(app, '--work-tree=.', 'status');
  expect(existsSync(ran)).toBe(true);
});

test('git is not run on a split index, which it would touch, and tracked files still protect', async () => {
  const { root, app } = repository(under('kept', { ...NPM_PROJECT, '.gitignore': '!node_modules' }));
  git(app, 'update-index', '--split-index');
  const before = fingerprint(age(app));
  const { assess, verdict } = await scanned(root);
  expect((await assess('app/node_modules')).reasons.map(describeReason)).toEqual([
    'Couldn’t check its git state: git would write to this repository, because its index is split.',
  ]);
  expect(await verdict('app/kept/node_modules')).toBe('protected tracked-files evidence-missing');
  expect(fingerprint(app)).toBe(before);
});

test('a partial clone does not fetch with the repository’s own command', async () => {
  const { root, app } = repository();
  const ran = join(temporaryFolder(), 'ran');
  const tree = git(app, 'rev-parse', 'HEAD^{tree}').trim();
  rmSync(join(app, '.git/objects', tree.slice(0, 2), tree.slice(2)));
  for (const setting of ['remote.o.url=.', 'remote.o.promisor=true', `remote.o.uploadpack=touch ${ran}; false`])
    git(app, 'config', ...setting.split('='));
  expect(await (await scanned(root)).verdict('app/node_modules')).toBe('ask evidence-missing');
  expect(existsSync(ran)).toBe(false);
});

test.each([
  ['missing', null, 'Couldn’t check its git state: git is not installed.'],
  ['failing', 'echo "fatal: no luck" >&2; exit 128', 'Couldn’t check its git state: git failed (fatal: no luck).'],
  ['hanging', 'sleep 600 & echo $$ $! > "$0.pids"; wait', 'Couldn’t check its git state: git did not answer in time.'],
])(
  'with git %s, that one field is unavailable and the class is ask',
  { timeout: 30_000 },
  async (how, script, words) => {
    const { root } = repository();
    const { assess } = await scanned(age(writeTree(root, under('plain', NPM_PROJECT))));
    const folder = script ? standIn('git', script) : setVariable('PATH', temporaryFolder());
    const item = await assess('app/node_modules');
    expect(item).toMatchObject({ policy: 'ask', completeness: 'partial', missing: ['gitState'], confidence: 'medium' });
    expect(item.reasons.map(describeReason)).toEqual([words]);
    expect((await assess('plain/node_modules')).policy).toBe('safe');
    const pids = how === 'hanging' ? readFileSync(join(folder, 'git.pids'), 'utf8').trim().split(' ') : [];
    const isAlive = (pid) => existsSync(`/proc/${pid}/cwd`);
    await expect.poll(() => pids.filter(isAlive)).toEqual([]);
  },
);

test('a damaged index makes the git state unavailable', async () => {
  const { root, app } = repository();
  writeFileSync(join(app, '.git/index'), 'DIRC\0\0\0\x02\xff\xff');
  expect(await (await scanned(root)).verdict('app/node_modules')).toBe('ask evidence-missing');
});

test('git is not run where it could download a placeholder', async () => {
  const stubbed = {
    '..git.icloud': 'stub',
    '.package.json.icloud': 'stub',
    'package-lock.json': '{}',
    'node_modules/a': 'x',
  };
  const home = newHome({
    ...under('stubbed', stubbed),
    ...under('Dropbox/app', { ...NPM_PROJECT, 'src/.a.js.icloud': 'stub' }),
  });
  commitAll(join(home, 'Dropbox/app'));
  const folder = standIn('git', 'touch "$0.ran"');
  const findings = await (await scanned(home)).findings();
  for (const name of ['stubbed/node_modules', 'Dropbox/app/node_modules']) {
    expect(findings[name]).toMatchObject({
      policy: 'ask',
      evidence: { gitState: { status: 'unavailable', because: 'cloud-only' } },
    });
  }
  expect(existsSync(join(folder, 'git.ran'))).toBe(false);
});

test('a repository is asked once, however many items are in it', async () => {
  const names = Array.from({ length: 200 }, (_, index) => `files/${index}`);
  const { root, app } = repository(Object.fromEntries(names.map((name) => [name, 'x'])));
  const assessor = (await scanned(root)).assessor();
  const folder = standIn('git', `echo "$*" >> "$0.log"; exec ${REAL_GIT} "$@"`);
  const subjects = names.map((name) => ({ path: join(app, name) }));
  expect(new Set((await assessor.assess(subjects)).map(summary))).toEqual(new Set(['ask tracked-files picked']));
  await assessor.assess(subjects.slice(0, 1));
  expect(readFileSync(join(folder, 'git.log'), 'utf8').match(/ status /g)).toHaveLength(1);
});

test.each([
  ['version 2', [], []],
  ['version 3', [], ['update-index', '--skip-worktree', 'a']],
  ['version 4', [], ['update-index', '--index-version', '4']],
  ['SHA-256', ['--object-format=sha256'], []],
  ['SHA-256 in version 4', ['--object-format=sha256'], ['update-index', '--index-version', '4']],
  ['a split index', [], ['update-index', '--split-index']],
])('the index is read as git reads it: %s', (_, initOptions, change) => {
  const long = `${'long/'.repeat(60)}name`;
  const app = idleTree({ a: '', [long]: '', 'm/é "x"\n': '', 'm/n/o': '', 'm/n/p': '' });
  commitAll(app, ...initOptions);
  if (change.length > 0) git(app, ...change);
  git(writeTree(app, { later: '' }), 'add', 'later');
  const { value } = readIndex(join(app, '.git'), new Machine());
  expect(value.paths.toSorted()).toEqual(git(app, 'ls-files', '-z').split('\0').slice(0, -1).toSorted());
});
