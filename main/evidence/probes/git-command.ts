// Runs git so that it writes nothing, fetches nothing, and starts no program that a repository names.
import { devNull } from 'node:os';
import { dirname, join } from 'node:path';
import { mapOutcome, observed, type ProbeOutcome, unavailable } from '../../../shared/model/evidence.ts';
import { encodeName } from '../../../shared/names.ts';
import { once } from '../../platform/once.ts';
import { findTool, runTool, type Tool } from '../../platform/run-tool.ts';
import { orNull } from '../../platform/system-error.ts';
import type { Machine } from '../machine.ts';

const KEPT_VARIABLES = /^GIT_(CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)|EXEC_PATH)$/;
const FILTER_QUERY = ['config', '-z', '--name-only', '--get-regexp', '^(filter|includeif)\\.'];
/** Without these words, a repository's own settings can define no filter. */
const MAY_ADD_FILTERS = /filter|include|worktreeconfig/i;
/** With one of these, git may take its settings from another file: beside a `HEAD`, if `.git` is damaged. */
const REDIRECTS = ['.git/commondir', 'HEAD'];

const records = (output: string) => output.split('\0').filter(Boolean);

export class GitCommand {
  readonly #machine: Machine;
  readonly #signal: AbortSignal;
  readonly #env = {
    ...Object.fromEntries(
      Object.entries(process.env).filter(([name]) => !/^GIT_/i.test(name) || KEPT_VARIABLES.test(name)),
    ),
    GIT_OPTIONAL_LOCKS: '0',
    GIT_NO_LAZY_FETCH: '1',
    // For a git too old to know the one above: a partial clone would fetch with the repository's own ssh command.
    GIT_ALLOW_PROTOCOL: 'none',
    GIT_TERMINAL_PROMPT: '0',
  };

  constructor(machine: Machine, signal: AbortSignal) {
    this.#machine = machine;
    this.#signal = signal;
  }

  readonly #tool = once(async (): Promise<Tool> => {
    const git = findTool('git');
    if (process.platform !== 'darwin' || git.file !== '/usr/bin/git') return git;
    // Without the developer tools, that one only offers to install them.
    const tools = await runTool(findTool('xcode-select'), ['-p'], { signal: this.#signal });
    return tools.status === 'observed' ? git : { ...git, file: null };
  });

  /** Asked once, so a git that is missing or hangs is also found out once. */
  readonly #usersSettings = once(async () =>
    runTool(await this.#tool(), FILTER_QUERY, { signal: this.#signal, env: this.#env, deadlineMs: 5000 }),
  );

  /** Each record is two letters, a space and a path. `within` limits it to those paths. */
  async status(workTree: string, within: string[]): Promise<ProbeOutcome<string[]>> {
    const filters = await this.#filtersOf(workTree);
    if (filters.status === 'unavailable') return filters;
    // A name that cannot be spelled in an argument cannot be switched off.
    if (filters.value.some((name) => name.includes('=') || !name.isWellFormed()))
      return unavailable('unsupported', { tool: 'git' });
    const off = filters.value.flatMap((name) =>
      ['clean=', 'process=', 'required=false'].flatMap((setting) => ['-c', `${name}.${setting}`]),
    );
    const options = [
      '--porcelain',
      '-z',
      '--no-renames',
      '--ignored=matching',
      '--untracked-files=normal',
      '--ignore-submodules=all',
    ];
    return this.#run(workTree, [...off, '--literal-pathspecs', 'status', ...options, '--', ...within]);
  }

  /** Whether the ignore rules name a folder, even if files in it were added by force. */
  async ignores(workTree: string, folder: string): Promise<ProbeOutcome<boolean>> {
    const answer = await this.#run(
      workTree,
      ['check-ignore', '--no-index', '-z', '--stdin'],
      encodeName(`./${folder}\0`),
    );
    return mapOutcome(answer, (paths) => paths.length > 0);
  }

  /** Status runs a file's clean filter whenever its times have changed. */
  async #filtersOf(workTree: string): Promise<ProbeOutcome<string[]>> {
    let keys = mapOutcome(await this.#usersSettings(), records);
    if (keys.status === 'unavailable') return keys;
    const own = this.#machine.hint(join(workTree, '.git/config'));
    const isElsewhere =
      own === '' || REDIRECTS.some((name) => orNull(() => this.#machine.typeAt(join(workTree, name))) !== null);
    if (isElsewhere || MAY_ADD_FILTERS.test(own) || keys.value.some((key) => key.startsWith('includeif.'))) {
      keys = await this.#run(workTree, FILTER_QUERY);
    }
    if (keys.status === 'unavailable') return keys;
    const names = keys.value
      .filter((key) => key.startsWith('filter.'))
      .map((key) => key.slice(0, key.lastIndexOf('.')));
    return observed([...new Set(names)]);
  }

  async #run(workTree: string, args: string[], input?: Uint8Array): Promise<ProbeOutcome<string[]>> {
    if (![workTree, ...args].every((text) => text.isWellFormed())) return unavailable('unsupported', { tool: 'git' });
    const safely = ['-C', workTree, '--work-tree=.', '-c', 'core.fsmonitor=', '-c', `core.hooksPath=${devNull}`];
    const env = { ...this.#env, GIT_CEILING_DIRECTORIES: dirname(workTree) };
    return mapOutcome(
      await runTool(await this.#tool(), [...safely, ...args], { signal: this.#signal, env, input }),
      records,
    );
  }
}
