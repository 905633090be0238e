import { execFileSync } from 'node:child_process';
import { chmodSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { du } from '../../api/testing/engine.ts';
import { age, commitAll, idleTree, keepRunning, NPM_PROJECT, summary, under } from '../../evidence/testing/projects.ts';
import { entryPoint } from '../../platform/entry-point.ts';
import { temporaryFolder, writeTree } from '../../platform/testing/folders.ts';
import { testCli, UNPRIVILEGED } from '../testing/stowage.ts';

const classes = (root, { data }) =>
  Object.fromEntries(data.findings.map((finding) => [finding.path.slice(root.length + 1), summary(finding)]));

test('projects really built with npm, Cargo and Python are ask while fresh, and safe once idle', {
  timeout: 120_000,
}, async () => {
  const root = writeTree(temporaryFolder(), {
    'lib/package.json': '{"name":"lib","version":"1.0.0"}',
    'web/package.json': '{"name":"web","version":"1.0.0"}',
    'web/.gitignore': 'node_modules',
    'rust/Cargo.toml': '[package]\nname = "rust"\nversion = "0.1.0"\n',
    'rust/src/main.rs': 'fn main() {}',
    'rust/.gitignore': '/target',
    'py/requirements.txt': '',
    'py/app/__init__.py': '',
  });
  // The toolchain is only read. All that is written goes to the test's own folders.
  const env = {
    ...process.env,
    ELECTRON_RUN_AS_NODE: undefined,
    PYTHONDONTWRITEBYTECODE: '1',
    RUSTUP_HOME: join(userInfo().homedir, '.rustup'),
  };
  const run = (folder, program, ...args) =>
    execFileSync(program, args, { cwd: join(root, folder), env, stdio: 'pipe' });
  run('lib', 'npm', 'pack', '--offline');
  run('web', 'npm', 'install', '--offline', '--no-audit', '../lib/lib-1.0.0.tgz');
  run('rust', 'cargo', 'build', '--offline');
  run('py', 'python3', '-m', 'venv', '--without-pip', '.venv');
  run('py', 'python3', '-m', 'compileall', 'app');
  for (const project of ['web', 'rust']) commitAll(join(root, project));
  const artifacts = ['web/node_modules', 'rust/target', 'py/.venv', 'py/app/__pycache__'];
  const all = (verdict) => Object.fromEntries(artifacts.map((name) => [name, verdict]));

  const { json } = testCli();
  await json('scan', root);
  expect(classes(root, await json('findings'))).toEqual(all('ask recently-active'));
  await json('scan', age(root));
  const idle = await json('findings');
  expect(classes(root, idle)).toEqual(all('safe'));
  expect(idle).toMatchObject({
    code: 0,
    status: 'ok',
    data: { totals: { safe: { bytes: du(...artifacts.map((name) => join(root, name))) } } },
  });
});

test('an ordinary user reaches safe, sees their own processes, and is told how many were hidden', async () => {
  const home = idleTree({ ...under('idle', NPM_PROJECT), ...under('busy', NPM_PROJECT) });
  commitAll(join(home, 'idle'));
  execFileSync('chown', ['-R', '65534:65534', home]);
  // Reading any file lets it load a checkout in root's home. It gives no sight of other users' processes.
  const asNobody = [
    '--reuid=65534',
    '--regid=65534',
    '--clear-groups',
    '--inh-caps=+dac_read_search',
    '--ambient-caps=+dac_read_search',
  ];
  const env = {
    PATH: '/usr/bin:/bin',
    HOME: home,
    DOCKER_HOST: `unix://${home}/docker.sock`,
    ELECTRON_RUN_AS_NODE: '1',
  };
  const stowage = (...args) =>
    JSON.parse(
      execFileSync('setpriv', [...asNobody, process.execPath, entryPoint('cli'), '--format', 'json', ...args], {
        env,
        encoding: 'utf8',
      }),
    );
  await keepRunning('setpriv', [...asNobody, 'cat'], { cwd: join(home, 'busy/node_modules') });
  stowage('scan', home);
  const result = stowage('findings');
  expect(classes(home, result)).toEqual({ 'idle/node_modules': 'safe', 'busy/node_modules': 'ask in-use' });
  expect(result.data.hiddenProcesses).toBeGreaterThan(0);
});

test('explain, protect and dismiss say what they did in plain words, with names made inert', async () => {
  const root = idleTree({ ...under('a\x1b[2J', NPM_PROJECT), 'notes.txt': 'x' });
  const { run, json } = testCli({ cwd: root });
  await run('scan', '.');
  const packages = 'a\x1b[2J/node_modules';
  const listed = (await run('findings')).stdout;
  expect(listed).toMatch(/Safe +Node packages +\S+a\\x1b\[2J\/node_modules\n/);
  const explained = (await run('explain', packages)).stdout;
  expect(explained).toMatch(/git +Not in a repository/);
  expect(explained).toContain('Run: npm ci');
  expect(listed + explained).not.toContain('\x1b');

  await run('protect', packages);
  expect((await json('explain', packages)).data.findings).toMatchObject([
    { policy: 'protected', reasons: [{ code: 'protected-path', message: 'It is a path that you protected.' }] },
  ]);
  expect((await json('protect')).data.paths).toEqual([join(root, packages)]);
  await run('protect', '--undo', packages);
  await run('dismiss', packages);
  expect((await run('findings', '--cached')).stdout).toMatch(/^Nothing found in what was examined\.\nDismissed: 1/);
  expect(classes(root, await json('explain', 'notes.txt'))).toEqual({ 'notes.txt': 'ask picked' });
});

test('imported data can be explained, and is protected', async () => {
  const file = join(temporaryFolder(), 'server.json');
  writeFileSync(
    file,
    JSON.stringify([1, 0, {}, [{ name: '/srv/elsewhere' }, [{ name: 'logs' }, { name: 'a', asize: 5, dsize: 4096 }]]]),
  );
  const { json } = testCli();
  await json('import', file);
  const [finding] = (await json('explain', '/srv/elsewhere/logs')).data.findings;
  expect([summary(finding), finding.evidence.physicalBytes.value, finding.evidence.sources]).toEqual([
    'protected imported',
    4096,
    ['import'],
  ]);
});

test('bad requests name their cause, and a fault in the person’s rules makes the result partial', async () => {
  const root = idleTree({ 'in/a': 'x', out: null });
  const { json, run, stateFolder } = testCli({ cwd: root });
  const outcome = async (...args) => {
    const { code, errors } = await json(...args);
    return `${code} ${errors[0].code}`;
  };
  expect(await outcome('findings')).toBe('1 no-roots');
  await json('scan', 'in');
  expect(await outcome('findings', '--kind', 'nope')).toBe('2 unknown-kind');
  expect(await outcome('explain', 'out')).toBe('1 not-approved');
  expect(await outcome('protect', 'missing')).toBe('1 path-missing');
  expect(await outcome('protect', '--undo', 'out')).toBe('1 not-protected');
  expect(await outcome('dismiss', 'in/a')).toBe('1 unknown-finding');
  writeFileSync(join(stateFolder, 'rules.json'), '{"rules":[{"id":7}]}');
  expect(await run('findings')).toMatchObject({
    code: 3,
    stdout: expect.stringContaining('rules[0].id is missing or not valid'),
  });
});

test('an artifact that could not be read is protected, and one that was excluded is named as not examined', async () => {
  const root = idleTree({ ...under('locked', NPM_PROJECT), 'rust/Cargo.toml': '', 'rust/target/a': 'x' });
  chmodSync(join(root, 'locked/node_modules'), 0);
  const { json } = testCli({ prefix: UNPRIVILEGED });
  await json('exclusions', 'add', 'target/');
  await json('scan', root);
  const result = await json('findings');
  expect([result.status, classes(root, result)]).toEqual([
    'partial',
    { 'locked/node_modules': 'protected not-fully-read' },
  ]);
  expect(result.data.notExamined).toEqual(
    expect.arrayContaining([
      { path: root, reason: 'partly-read', detector: null },
      { path: join(root, 'rust/target'), reason: 'not-scanned', detector: 'cargo-target' },
    ]),
  );
});
