import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { entryPoint } from '../platform/entry-point.ts';
import { temporaryFolder } from '../platform/testing/folders.ts';
import { runUnderWine, winePath } from '../platform/testing/wine.ts';
import { CARGO_PROJECT, idleTree, NPM_PROJECT, under } from './testing/projects.ts';

/** Runs in Node for Windows, with a process at work in one project and a sign-in command that leads into another. */
const SCRIPT = String.raw`
const { spawn, spawnSync } = require('node:child_process');
const [cli, root, state] = process.argv.slice(2);
const worker = spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], { cwd: root + '\\BUSY\\node_modules', stdio: 'ignore' });
const key = 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Run';
spawnSync('reg', ['add', key, '/v', 'App', '/d', root + '\\login\\target\\release\\app --flag'], { stdio: 'ignore' });
const stowage = (stdio, ...args) => spawnSync(process.execPath, [cli, '--format', 'json', '--state-dir', state, ...args], { stdio });
stowage('ignore', 'scan', root);
stowage('inherit', 'findings');
worker.kill();
`;

test('under Wine, working folders and sign-in commands are seen', { timeout: 300_000 }, () => {
  const root = idleTree({
    ...under('idle', NPM_PROJECT),
    ...under('busy', NPM_PROJECT),
    ...under('login', CARGO_PROJECT),
  });
  const scratch = temporaryFolder();
  writeFileSync(join(scratch, 'script.cjs'), SCRIPT);
  const { stdout, stderr } = runUnderWine(
    join(scratch, 'script.cjs'),
    [entryPoint('cli'), root, join(scratch, 'state')].map(winePath),
  );
  expect(stderr).toBe('');
  const { findings } = JSON.parse(stdout).data;
  const reasonsOf = (name) => findings.find(({ path }) => path === winePath(join(root, name))).reasons;
  expect(reasonsOf('idle/node_modules')).toEqual([]);
  expect(reasonsOf('busy/node_modules')).toMatchObject([{ code: 'in-use', how: 'working-folder', process: 'node' }]);
  expect(reasonsOf('login/target')).toMatchObject([{ code: 'referenced', from: 'login-item', path: 'App' }]);
});
