import { once } from 'node:events';
import { cpSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { root } from '../setup/places.cjs';

// The package as npm installs it: no sources and no development dependencies.
const installed = realpathSync(mkdtempSync(join(tmpdir(), 'stowage-launcher-')));
const launcher = join(installed, 'scripts/stowage.cjs');
const options = {
  reject: false,
  env: { ELECTRON_OVERRIDE_DIST_PATH: installed, ELECTRON_RUN_AS_NODE: undefined },
};
const STAY_ALIVE = `setInterval(() => {}, 1000); console.log(process.pid);`;

beforeAll(() => {
  for (const part of ['package.json', 'scripts', 'dist/main']) {
    cpSync(join(root, part), join(installed, part), { recursive: true });
  }
  symlinkSync(process.execPath, join(installed, 'electron'));
});
afterAll(() => rmSync(installed, { recursive: true }));

const standIn = (source, name = 'cli') => writeFileSync(join(installed, `dist/main/${name}.cjs`), source);
const printing = (expression) => standIn(`console.log(JSON.stringify(${expression})); process.send({ exit: 0 });`);
const launch = (args = [], env = {}) =>
  execa('node', [launcher, ...args], { ...options, env: { ...options.env, ...env } });

async function launchUntilReady(source) {
  standIn(source + STAY_ALIVE);
  const running = launch();
  await once(running.stdout, 'data');
  // Wrapped, since returning the promise itself would wait for the exit.
  return { running };
}

describe('starting the command line', () => {
  test('runs it on Node 22 or later, with its arguments and without certificates to load', async () => {
    printing(`[parseInt(process.versions.node) >= 22, process.argv.slice(2), Object.keys(process.env)]`);
    const args = ['scan', '', 'a "b"', '--inspect', 'café'];
    const { stdout } = await launch(args, { NODE_EXTRA_CA_CERTS: launcher, STOWAGE_ARGUMENTS: '["stale"]' });
    const [newEnough, received, variables] = JSON.parse(stdout);
    expect([newEnough, received]).toEqual([true, args]);
    expect(variables).not.toContain('NODE_EXTRA_CA_CERTS');
    expect(variables).not.toContain('STOWAGE_ARGUMENTS');
  });

  test('uses the host’s Node when that is new enough, with no other runtime in reach', async () => {
    printing('process.execPath');
    const env = { ELECTRON_OVERRIDE_DIST_PATH: undefined };
    const { stdout, stderr } = await execa(process.execPath, [launcher], { env });
    expect([JSON.parse(stdout), stderr]).toEqual([process.execPath, '']);
  });

  test.runIf(process.platform === 'linux')('keeps bytes that are not UTF-8 apart from a real U+FFFD', async () => {
    printing('JSON.parse(process.env.STOWAGE_ARGUMENTS)');
    const script = String.raw`exec node --no-warnings "$0" ls $'n\xe0' $'n\xef\xbf\xbd' ''`;
    const { stdout } = await execa('bash', ['-c', script, launcher], options);
    expect(JSON.parse(stdout)).toEqual(['ls', 'n\udce0', 'n\ufffd', '']);
  });
});

describe('ending', () => {
  test('exits with the code that the child sends, though the child lives on', async () => {
    standIn(`${STAY_ALIVE}
      for (const output of [1, 2]) require('node:fs').closeSync(output);
      process.send({ exit: 3 });`);
    const { exitCode, stdout } = await launch();
    onTestFinished(() => void process.kill(Number(stdout), 'SIGKILL'));
    expect(exitCode).toBe(3);
    expect(process.kill(Number(stdout), 0)).toBe(true);
  });

  test('does not lose a code sent just before the child dies', async () => {
    standIn(`process.send({ exit: 4 }, () => process.kill(process.pid, 'SIGKILL'));`);
    expect(await launch()).toMatchObject({ exitCode: 4, stderr: '' });
  });

  test.each([
    ['process.exit(0)', 'exit code 0'],
    [`process.kill(process.pid, 'SIGKILL')`, 'SIGKILL'],
  ])('fails with one sentence when the child ends by %s', async (source, cause) => {
    standIn(source);
    expect(await launch()).toMatchObject({ exitCode: 1, stderr: `Stowage stopped unexpectedly (${cause}).` });
  });
});

describe.runIf(process.platform !== 'win32')('interrupting', () => {
  test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])('%s asks the child to cancel and waits for its answer', async (signal) => {
    const { running } = await launchUntilReady(
      `process.on('message', ({ cancel }) => process.send({ exit: cancel ? 42 : 0 }, () => process.exit()));`,
    );
    process.kill(running.pid, signal);
    expect((await running).exitCode).toBe(42);
  });

  test('a child that dies when asked to cancel counts as cancelled', async () => {
    const { running } = await launchUntilReady(`process.on('message', () => process.exit(1));`);
    process.kill(running.pid, 'SIGINT');
    expect(await running).toMatchObject({ exitCode: 130, stderr: '' });
  });

  // In both of these the output closes, and so the test ends, only if the child is gone too.
  test('kills a child that does not answer', async () => {
    const { running } = await launchUntilReady('');
    process.kill(running.pid, 'SIGTERM');
    expect((await running).exitCode).toBe(130);
  });

  test('a second signal kills the child before it can answer', async () => {
    const { running } = await launchUntilReady(`process.on('message', () => {
      process.kill(process.ppid, 'SIGINT');
      setTimeout(() => process.send({ exit: 42 }), 1900);
    });`);
    process.kill(running.pid, 'SIGINT');
    expect((await running).exitCode).toBe(130);
  });
});

test('opens the app as Electron, not as Node, when the child asks for the window', async () => {
  standIn(`process.send({ window: ['--offer=/a b'] }, () => process.exit());`);
  standIn(
    `console.log(JSON.stringify([process.type, process.argv.at(-1)])); require('electron').app.exit(7);`,
    'desktop',
  );
  const { exitCode, stdout } = await launch([], { ELECTRON_RUN_AS_NODE: '1' });
  expect([exitCode, JSON.parse(stdout)]).toEqual([7, ['browser', '--offer=/a b']]);
});
