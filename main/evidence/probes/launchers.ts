// What on PATH or among the login items leads into a folder.
import { dirname, join, resolve } from 'node:path';
import { parseBuffer } from 'bplist-parser';
import { observed, type ProbeOutcome, type Reference, type Unavailable } from '../../../shared/model/evidence.ts';
import { decodeName } from '../../../shared/names.ts';
import { childPath, isWithin } from '../../platform/paths.ts';
import { programFolders } from '../../platform/run-tool.ts';
import { orNull } from '../../platform/system-error.ts';
import { fsPath, userFs } from '../../platform/user-fs.ts';
import { runKeyCommands } from '../../platform/windows/run-keys.ts';
import type { Machine } from '../machine.ts';
import { PathIndex } from '../path-index.ts';
import type { Match } from '../rules/rule.ts';

/** `path` is where it leads. */
interface Lead {
  path: string;
  reference: Reference;
  isFolderOnPath?: true;
}

const LOGIN_FILE = /\.(desktop|service|plist|lnk|bat|cmd)$/i;
const STARTUP = 'Microsoft/Windows/Start Menu/Programs/Startup';
/** A quoted path, a property list's string, a path in a command, and the rest of a line for one with spaces. */
const PATH_PATTERNS = [
  /"([^"\n]+)"/g,
  /'([^'\n]+)'/g,
  /<string>([^<]+)</g,
  /((?:[^\s"'=<>\\]|\\ ?)+)/g,
  /=-?(.+)/g,
  /([a-z]:\\[^\0"]+)/gi,
];

function leadsOnPath(machine: Machine): Lead[] {
  // A window is started with a shorter PATH than a shell's.
  const usual = [
    ...machine.inHome('.local/bin', 'bin', '.cargo/bin'),
    ...machine.inSystem('usr/local/bin', 'opt/homebrew/bin'),
  ];
  return programFolders(usual).flatMap((folder): Lead[] => {
    const entries =
      orNull(() => userFs().readdirSync(fsPath(folder), { encoding: 'buffer', withFileTypes: true })) ?? [];
    const links = entries
      .filter((entry) => entry.isSymbolicLink())
      .map(({ name }) => childPath(folder, decodeName(name)));
    const leads = links.flatMap((link) => {
      // A venv's python leads through the venv and out again.
      const first = orNull(() => resolve(folder, decodeName(userFs().readlinkSync(fsPath(link), 'buffer'))));
      const stops = [first, first && machine.resolve(dirname(first)), machine.resolve(link)];
      return stops.flatMap((path): Lead[] => (path ? [{ path, reference: { from: 'path', path: link } }] : []));
    });
    return [{ path: folder, reference: { from: 'path', path: folder }, isFolderOnPath: true }, ...leads];
  });
}

function textOf(bytes: Buffer): string {
  if (bytes.toString('latin1', 0, 6) !== 'bplist')
    return `${decodeName(bytes)}\n${bytes.includes(0) ? bytes.toString('utf16le') : ''}`;
  try {
    return JSON.stringify(parseBuffer(bytes));
  } catch {
    return '';
  }
}

function leadsIn(text: string, item: string, machine: Machine): Lead[] {
  const words = PATH_PATTERNS.flatMap((pattern) => [...text.matchAll(pattern)].map(([, word = '']) => word));
  const written = words.flatMap((word) =>
    machine.absolute(word.trim().replace(/^%h/, '~').replaceAll('\\ ', ' ').replaceAll('&amp;', '&')),
  );
  const paths = [...new Set(written)].flatMap((path) => [path, machine.resolve(path) ?? path]);
  return paths.map((path) => ({ path, reference: { from: 'login-item', path: item } }));
}

export class LauncherProbe {
  readonly #home: string;
  readonly #leads: PathIndex<Lead>;
  /** One of the person's login items could not be read, and may point anywhere. */
  #unread: Unavailable | undefined;

  constructor(machine: Machine) {
    this.#home = machine.home;
    const own = [
      ...machine.inConfig('autostart', 'systemd/user'),
      ...machine.inHome('Library/LaunchAgents'),
      ...machine.variable('APPDATA', STARTUP),
    ];
    const shared = machine.inSystem(
      'etc/xdg/autostart',
      'etc/systemd/system',
      'Library/LaunchAgents',
      'Library/LaunchDaemons',
    );
    const fromFiles = [...own, ...shared].flatMap((folder) =>
      machine
        .namesIn(folder)
        .filter((name) => LOGIN_FILE.test(name))
        .flatMap((name) => {
          const path = join(folder, name);
          const read = machine.read(path);
          if (read.status === 'observed') return read.value ? leadsIn(textOf(read.value), path, machine) : [];
          if (read.reason === 'permission-denied' && own.includes(folder)) this.#unread = { ...read, detail: path };
          return [];
        }),
    );
    const commands = process.platform === 'win32' ? runKeyCommands() : [];
    const fromRegistry = commands.flatMap(({ name, command }) => leadsIn(command, name, machine));
    this.#leads = new PathIndex([...leadsOnPath(machine), ...fromFiles, ...fromRegistry]);
  }

  look(routes: string[], match: Match | undefined, workTree: string | null): ProbeOutcome<Reference[]> {
    const leads = [...routes.flatMap((path) => this.#leads.within(path)), ...this.#needing(match, workTree)];
    const references = [...new Map(leads.map(({ reference }) => [reference.path, reference])).values()];
    return references.length === 0 && this.#unread ? this.#unread : observed(references);
  }

  /** A program that is started from a project needs the project's packages, and a toolkit in git all of itself. */
  #needing(match: Match | undefined, workTree: string | null): Lead[] {
    if (match?.rule.category !== 'artifact' || !match.project) return [];
    const belowHome = (folders: (string | null)[]) =>
      folders.flatMap((path) => (path && !isWithin(this.#home, path) ? [path] : []));
    const programs = match.rule.downloaded
      ? belowHome([match.project.path]).flatMap((path) => this.#leads.within(path))
      : [];
    const toolkits = belowHome([workTree, match.project.path]).flatMap((path) => this.#leads.at(join(path, 'bin')));
    return [...programs.filter((lead) => !lead.isFolderOnPath), ...toolkits.filter((lead) => lead.isFolderOnPath)];
  }
}
