import { randomBytes } from 'node:crypto';
import { cpSync, mkdirSync, mkdtempSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SetupError, say } from '../../setup/commands.js';
import { ensureSystemPackages } from '../../setup/system-packages.js';
import { peakMemory } from '../measure.ts';
import { type CommandLine, condaPeer, outputOf, stowage, systemPeer } from '../programs.ts';
import { type Contender, type Result, race } from '../race.ts';
import { type Target, targetTable, timingTable } from '../report.ts';
import type { Cache, Options } from '../suite.ts';

/** Each lists every group of non-empty files, hidden ones too, and writes nothing else. */
const PEERS = {
  jdupes: { install: () => systemPeer('jdupes'), flags: ['-rq'] },
  fclones: { install: () => condaPeer('fclones'), flags: ['group', '--hidden', '--no-ignore'] },
  // Given a path after -o, it would rename whatever is there.
  rmlint: { install: () => systemPeer('rmlint'), flags: ['--hidden', '-T', 'df', '-o', 'fdupes:stdout'] },
};

const RUNS = {
  scanned: { name: 'Stowage, already scanned', caches: ['warm'], required: 2, goal: 3 },
  first: { name: 'Stowage, from nothing', caches: ['warm', 'cold'], required: 1.25, goal: 2 },
  again: { name: 'Stowage, scan and compare again', caches: ['warm'], required: 3, goal: 5 },
};

/** With `--tree` it measures on that folder, which should be a real one, and otherwise on media-like files. */
export async function* duplicates(options: Options): AsyncIterable<string> {
  ensureSystemPackages('bench');
  const peers = Object.entries(PEERS)
    .filter(([name]) => options.only?.includes(name) ?? true)
    .map(([name, { install, flags }]) => ({ name, flags, ...install() }));
  const tree = realpathSync(options.tree ?? mediaTree(join(options.scratch, 'media')));
  const inState = (state: string, ...args: string[]) => stowage(...args, '--format', 'json', '--state-dir', state);
  const compare = (state: string, ...args: string[]) => inState(state, 'duplicates', '--limit', '0', ...args);
  const freshState = () => mkdtempSync(join(options.scratch, 'state-'));

  const [scanned, compared] = [freshState(), freshState()];
  outputOf(inState(scanned, 'scan', tree));
  yield '## Duplicates';
  yield `${checkGroups(compare(compared, '--scan', tree), tree)} Timed runs of each program: ${options.runs}.`;
  yield peers.map(({ name, version, flags }) => `- ${name} ${version}: \`${flags.join(' ')}\``).join('\n');

  const commands: Record<keyof typeof RUNS, Contender['command']> = {
    scanned(fresh) {
      cpSync(scanned, fresh, { recursive: true });
      return compare(fresh);
    },
    first: (fresh) => compare(fresh, '--scan', tree),
    again: () => compare(compared, '--scan'),
  };
  const measured = (await peakMemory(commands.first(freshState()))) / 1e6;
  const targets: Target[] = [{ name: 'Peak memory, all processes', measured, unit: ' MB', required: 400, goal: 300 }];

  for (const cache of options.caches) {
    const ours = Object.entries(RUNS)
      .filter(([, { caches }]) => caches.includes(cache))
      .map(([key, run]) => ({ ...run, command: commands[key as keyof typeof RUNS] }));
    const theirs = peers.map(
      ({ name, program, flags }): Contender => ({ name, command: () => [program, ...flags, tree] }),
    );
    // fclones drops what it has read from the page cache, which would slow whoever ran after it.
    const evicts = ({ name }: Contender) => name === 'fclones';
    const results = await race([...ours, ...theirs.filter((peer) => !evicts(peer))], cache, options);
    if (theirs.some(evicts))
      results.push(...(await race(theirs.filter(evicts).map(warmed(cache, tree)), cache, options)));
    yield `### With a ${cache} cache`;
    yield timingTable(results, results.find(({ name }) => name === RUNS.first.name) as Result);
    const [best] = results.slice(ours.length).sort((a, b) => a.median - b.median);
    for (const [index, { name, required, goal }] of best ? ours.entries() : []) {
      const speed = (best as Result).median / (results[index] as Result).median;
      targets.push({ name: `${name}, ${cache}, against ${best?.name}`, measured: speed, unit: '×', required, goal });
    }
  }
  yield '### Targets';
  yield targetTable(targets);
}

const jdupes = (tree: string): CommandLine => ['jdupes', '-rq0', '--hard-links', tree];

/** A command is made before its clock starts. */
const warmed =
  (cache: Cache, tree: string) =>
  ({ name, command }: Contender): Contender => ({
    name,
    command(fresh) {
      if (cache === 'warm') outputOf(jdupes(tree));
      return command(fresh);
    },
  });

/** Refuses to time an answer that is wrong. Groups are compared as sets of inodes, which leaves hard links aside. */
function checkGroups(command: CommandLine, tree: string): string {
  const { groups, files }: { groups: { paths: string[] }[]; files: number } = JSON.parse(outputOf(command)).data;
  const inodes = (paths: string[]) => [...new Set(paths.map((path) => statSync(path).ino))].sort().join();
  const ours = new Set(groups.map(({ paths }) => inodes(paths)));
  const printed = outputOf(jdupes(tree)).split('\0\0');
  const theirs = printed.map((set) => inodes(set.split('\0').filter(Boolean))).filter((set) => set.includes(','));
  if (theirs.length !== ours.size || !theirs.every((set) => ours.has(set))) {
    throw new SetupError(`Stowage's ${ours.size} groups in ${tree} are not the ${theirs.length} of jdupes.`);
  }
  return `${files.toLocaleString('en')} non-empty files; the ${ours.size.toLocaleString('en')} groups equal those of jdupes.`;
}

const MEDIA_SETS = 32;

/** Each original has a copy and a near miss, whose one different byte is somewhere from its start to its end. */
function mediaTree(folder: string): string {
  say('Writing media-like files…');
  mkdirSync(folder);
  for (let set = 0; set < MEDIA_SETS; set++) {
    const content = randomBytes((16 + 2 * set) * 2 ** 20);
    writeFileSync(join(folder, `${set}.mov`), content);
    writeFileSync(join(folder, `${set} copy.mov`), content);
    const at = Math.floor(((((set * 13) % MEDIA_SETS) + 0.5) / MEDIA_SETS) * content.length);
    content.writeUInt8(content.readUInt8(at) ^ 1, at);
    writeFileSync(join(folder, `${set} edited.mov`), content);
  }
  return folder;
}
