import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { SetupError, say } from '../../setup/commands.js';
import { createWhole } from '../../setup/create-whole.js';
import { timeProcess } from '../measure.ts';
import { type CommandLine, outputOf, stowage } from '../programs.ts';
import { table } from '../report.ts';
import type { Suite } from '../suite.ts';
import { DISK_TEMP } from '../tree.ts';

const PROJECTS = 200;
const PACKAGES = 110;
const SOURCES = 200;
/** With its folders, a package has 44 entries. Names that rules look for are common inside real ones, too. */
const PACKAGE_FILES = [
  ...['package.json', 'README.md', 'LICENSE', '.npmignore', 'bin/cli.js', 'node_modules/inner/index.js'],
  ...Array.from({ length: 32 }, (_, index) => `${index % 2 ? 'dist' : 'lib'}/module-${index}.js`),
];

function writeProject(folder: string): void {
  const files = [
    ...['package.json', 'package-lock.json'],
    ...Array.from({ length: SOURCES }, (_, index) => `src/part-${index % 10}/file-${index}.ts`),
    ...Array.from({ length: PACKAGES }, (_, index) =>
      PACKAGE_FILES.map((name) => `node_modules/package-${index}/${name}`),
    ).flat(),
  ].map((name) => join(folder, name));
  for (const parent of new Set(files.map(dirname))) mkdirSync(parent, { recursive: true });
  for (const file of files) writeFileSync(file, '');
  writeFileSync(join(folder, '.gitignore'), 'node_modules\n');
  execFileSync('find', [folder, '-exec', 'touch', '-d', '1 year ago', '{}', '+']);
  const identity = ['-c', 'user.name=Benchmark', '-c', 'user.email=benchmark@example.invalid'];
  for (const args of [
    ['init', '-q'],
    ['add', '-A'],
    ['commit', '-qm', 'Start'],
  ])
    execFileSync('git', [...identity, ...args], { cwd: folder });
}

/** A million entries in 200 idle git projects. */
function projectsTree(): string {
  const tree = join(DISK_TEMP, `stowage-bench-projects-${process.getuid?.()}`);
  createWhole(tree, (scratch) => {
    say(`Building ${tree}, once…`);
    for (let index = 0; index < PROJECTS; index++) writeProject(join(scratch, `project-${index}`));
    return scratch;
  });
  return tree;
}

export const findings: Suite = async function* ({ tree, runs, scratch }) {
  // Docker's answer depends on the machine's images, so it is asked where no engine listens.
  const noDocker = `DOCKER_HOST=unix://${scratch}/docker.sock`;
  const command = (...args: string[]): CommandLine => [
    'env',
    noDocker,
    ...stowage(...args, '--format', 'json', '--state-dir', join(scratch, 'findings')),
  ];
  const { totals } = JSON.parse(outputOf(command('scan', tree ?? projectsTree()))).data;
  const samples: { candidates: number; pass: number; process: number }[] = [];
  let found = 0;
  for (let run = 0; run < runs; run++) {
    const process = await timeProcess(command('findings', '--limit', '0'));
    const { data } = JSON.parse(outputOf(command('findings', '--cached', '--limit', '1')));
    if (!tree && data.totals.safe.count !== PROJECTS)
      throw new SetupError(`${data.totals.safe.count} of ${PROJECTS} projects are safe.`);
    found = data.count;
    samples.push({
      candidates: data.candidatesMs / 1000,
      pass: (Date.parse(data.endedAt) - Date.parse(data.startedAt)) / 1000,
      process,
    });
  }
  function row(name: string, measure: keyof (typeof samples)[number], required: string): string[] {
    const times = samples.map((sample) => sample[measure]).sort((a, b) => a - b);
    const [median, fastest, slowest] = [times[times.length >> 1], times[0], times.at(-1)].map((seconds) =>
      seconds?.toFixed(2),
    );
    return [name, `${median}`, `${fastest}–${slowest}`, required];
  }
  yield `${found} findings in a catalog of ${(totals.files + totals.directories).toLocaleString('en')} entries, warm cache.`;
  yield table(
    ['Measure', 'Median (s)', 'Range (s)', 'Required (s)'],
    [
      row('Candidates stored', 'candidates', '0.5'),
      row('Fully correlated', 'pass', '3'),
      row('Whole `stowage findings` process', 'process', ''),
    ],
  );
};
