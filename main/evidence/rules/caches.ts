// A variable can point anywhere, so a cache must also look like one inside.
import { dirname, join } from 'node:path';
import { isWithin, namesBelow } from '../../platform/paths.ts';
import type { Machine } from '../machine.ts';
import type { Pattern, Spot } from '../tree.ts';
import { cargoHomes } from './cargo.ts';
import { type Daemon, doubtIf, doubtOthersThan, type Rule } from './rule.ts';

type Places = (machine: Machine) => string[][];

function cache(
  id: string,
  tool: string,
  places: Places,
  inside: Pattern[] | undefined,
  more: Partial<Rule> = {},
): Rule {
  return {
    id,
    category: 'cache',
    tool,
    places: ({ machine }) => places(machine).flat(),
    inside,
    regenerability: 'regenerable',
    recoverability: 'download',
    downloaded: true,
    ...more,
  };
}

/** For a folder that a variable names outright: it must hold nothing else than these. */
const holdsOnly = (own: RegExp): Pick<Rule, 'refine'> => ({
  refine: (spot) => ({ marks: doubtOthersThan(own, spot) }),
});

function npmSetting(machine: Machine, name: string, below = ''): string[] {
  const variable = `npm_config_${name.replace('-', '_')}`;
  const inFile = new RegExp(`^\\s*${name}\\s*=\\s*"?(.+?)"?\\s*$`, 'm').exec(
    machine.hint(join(machine.home, '.npmrc')),
  );
  return [process.env[variable], process.env[variable.toUpperCase()], inFile?.[1]].flatMap((path) =>
    machine.absolute(path, below),
  );
}

const large = { regenerability: 'uncertain', recoverability: 'large-download', doubt: 'large-download' } as const;
const CONDA_HOMES = ['.conda', 'miniconda3', 'anaconda3', 'miniforge3', 'mambaforge', 'micromamba'];

const toolCaches: Rule[] = [
  cache(
    'npm-cache',
    'npm',
    (m) => [
      npmSetting(m, 'cache', '_cacache'),
      m.inHome('.npm/_cacache'),
      m.variable('LOCALAPPDATA', 'npm-cache/_cacache'),
    ],
    undefined,
    { clean: 'npm cache clean --force' },
  ),
  cache(
    'pnpm-store',
    'pnpm',
    (m) => [
      npmSetting(m, 'store-dir'),
      m.variable('PNPM_HOME', 'store'),
      m.inData('pnpm/store'),
      m.inHome('.pnpm-store'),
    ],
    [/^v\d+$/],
    {
      refine(spot) {
        // With the global virtual store, a project's node_modules holds only symbolic links to here.
        const isLinkedTo = spot.children().some((version) => version.child('links')?.folder?.files);
        return { marks: [...doubtOthersThan(/^v\d+$/, spot), ...doubtIf(isLinkedTo, 'linked-packages')] };
      },
      clean: 'pnpm store prune',
    },
  ),
  cache(
    'yarn-cache',
    'Yarn',
    (m) => [
      m.variable('YARN_CACHE_FOLDER'),
      m.toolHome('YARN_GLOBAL_FOLDER', '.yarn/berry', 'cache'),
      m.inData('yarn/berry/cache', 'Yarn/Cache'),
      m.inCaches('yarn', 'Yarn'),
    ],
    [/^v\d+$/, /\.zip$/],
    {
      refine: (spot) => ({
        marks: doubtOthersThan(/^v\d+$|\.zip$/, spot),
        // Since Yarn 2, which keeps archives, the plain command is for the current project's cache.
        clean: spot.file(/\.zip$/) ? 'yarn cache clean --mirror' : 'yarn cache clean',
      }),
    },
  ),
  cache(
    'bun-cache',
    'Bun',
    (m) => [m.variable('BUN_INSTALL_CACHE_DIR'), m.toolHome('BUN_INSTALL', '.bun', 'install/cache')],
    [/.@\d/, /\.npm$/],
    {
      clean: 'bun pm cache rm',
    },
  ),
  cache('cargo-registry', 'Cargo', (m) => [cargoHomes(m, 'registry')], ['cache', 'index', 'src']),
  cache('cargo-git', 'Cargo', (m) => [cargoHomes(m, 'git')], ['db', 'checkouts']),
  cache(
    'pip-cache',
    'pip',
    (m) => [m.variable('PIP_CACHE_DIR'), m.inCaches('pip'), m.variable('LOCALAPPDATA', 'pip/cache')],
    ['http', 'http-v2', 'wheels'],
    {
      ...holdsOnly(/^(http(-v\d+)?|wheels|selfcheck(\.json)?)$/),
      clean: 'pip cache purge',
    },
  ),
  cache(
    'uv-cache',
    'uv',
    (m) => [m.variable('UV_CACHE_DIR'), m.inCaches('uv', 'uv/cache')],
    [/^(archive|wheels|simple|sdists|interpreter)-v\d+$/],
    {
      ...holdsOnly(/-v\d+$|^CACHEDIR\.TAG$/),
      clean: 'uv cache clean',
    },
  ),
  // Its virtual environments lie beside these two.
  cache(
    'poetry-cache',
    'Poetry',
    (m) =>
      ['cache/repositories', 'artifacts'].flatMap((part) => [
        m.variable('POETRY_CACHE_DIR', part),
        m.inCaches(`pypoetry/${part}`, `pypoetry/Cache/${part}`),
      ]),
    [/^[0-9a-f]{2}$/, /^pypi$/i, '_default_cache'],
    // The command leaves the downloaded packages alone.
    { refine: ({ name }) => ({ clean: name === 'artifacts' ? null : 'poetry cache clear --all PyPI' }) },
  ),
  cache('go-build-cache', 'Go', (m) => [m.variable('GOCACHE'), m.inCaches('go-build')], [/^[0-9a-f]{2}$/], {
    // Not `fuzz`: that corpus can take days to find again, and Go's own command spares it.
    ...holdsOnly(/^([0-9a-f]{2}|README|trim\.txt|testexpire\.txt|log\.txt)$/),
    recoverability: 'rebuild',
    clean: 'go clean -cache',
  }),
  cache('go-modules', 'Go', (m) => [m.variable('GOMODCACHE'), m.toolHome('GOPATH', 'go', 'pkg/mod')], ['cache'], {
    ...holdsOnly(/^cache$|\./),
    clean: 'go clean -modcache',
  }),
  cache('gradle-cache', 'Gradle', (m) => [m.toolHome('GRADLE_USER_HOME', '.gradle', 'caches')], undefined, {
    // Its daemon is called `java`, like any other, but keeps its log open.
    refine: ({ path }) => ({ daemon: { names: /^gradle/i, holds: join(dirname(path), 'daemon') } }),
  }),
  cache('maven-repository', 'Maven', (m) => [m.inHome('.m2/repository')], undefined, {
    regenerability: 'uncertain',
    doubt: 'local-installs',
  }),
  cache('nuget-packages', 'NuGet', (m) => [m.variable('NUGET_PACKAGES'), m.inHome('.nuget/packages')], undefined, {
    refine(spot) {
      const isPackage = (child: Spot) => child.subfolder(/^\d+\.\d/);
      const children = spot.children().filter(({ name }) => !name.startsWith('.'));
      return children.some(isPackage) ? { marks: doubtIf(!children.every(isPackage), 'unexpected-contents') } : null;
    },
    clean: 'dotnet nuget locals global-packages --clear',
  }),
  cache(
    'conda-packages',
    'conda',
    (m) => [
      (process.env.CONDA_PKGS_DIRS ?? '').split(',').flatMap((path) => m.absolute(path)),
      m.variable('MAMBA_ROOT_PREFIX', 'pkgs'),
      m.inHome(...CONDA_HOMES.map((home) => `${home}/pkgs`)),
    ],
    ['urls.txt', 'urls'],
    { clean: 'conda clean --all' },
  ),
  cache(
    'homebrew-cache',
    'Homebrew',
    (m) => [m.variable('HOMEBREW_CACHE'), m.inCaches('Homebrew')],
    ['downloads', 'api', 'Cask', /--.+\.tar\.gz$/],
    {
      clean: 'brew cleanup --prune=all',
    },
  ),
  cache('xcode-derived-data', 'Xcode', (m) => [m.inHome('Library/Developer/Xcode/DerivedData')], undefined, {
    recoverability: 'rebuild',
    daemon: { names: /^(Xcode|xcodebuild)$/ },
  }),
  cache(
    'hugging-face',
    'Hugging Face',
    (m) => [m.variable('HF_HUB_CACHE'), m.variable('HF_HOME', 'hub'), m.inCaches('huggingface/hub')],
    [/^(models|datasets|spaces)--/],
    large,
  ),
  cache('ollama-models', 'Ollama', (m) => [m.toolHome('OLLAMA_MODELS', '.ollama/models')], ['blobs'], {
    ...large,
    daemon: { names: /^ollama/i },
  }),
  cache(
    'playwright-browsers',
    'Playwright',
    (m) => [m.variable('PLAYWRIGHT_BROWSERS_PATH'), m.inCaches('ms-playwright')],
    [/^(chromium|firefox|webkit)\w*-\d+$/],
    {
      ...large,
      restore: 'npx playwright install',
      clean: 'npx playwright uninstall --all',
    },
  ),
];

const GENERIC_NAMES =
  /^(cache|caches|config|default|profiles?|data|user|library|application|support|local|roaming|appdata|com|org|app|var|snap|common)$/;

/** An app is known by the folders on the way to its cache, and by what it keeps open beside the cache. */
function appOf({ path, root }: Spot, machine: Machine): { label: string | null; daemon: Daemon } {
  const names = namesBelow(isWithin(path, machine.home) ? machine.home : root.path, dirname(path));
  const wordsOf = (name: string) =>
    (name.toLowerCase().match(/[a-z]{3,}/g) ?? []).filter((word) => !GENERIC_NAMES.test(word));
  const words = names.flatMap(wordsOf);
  return {
    label: names.find((name) => wordsOf(name).length > 0) ?? null,
    daemon: { holds: dirname(path), ...(words.length > 0 && { names: new RegExp(`\\b(${words.join('|')})\\b`, 'i') }) },
  };
}

const isChromiumStore = (spot: Spot | undefined) =>
  spot?.file('index') && (spot.subfolder('index-dir') || spot.file('data_0'));
/** These have the same layout, and hold what a site saved for use offline. */
const SITE_DATA = /^(Service Worker|CacheStorage|IndexedDB|Local Storage)$/;
const appCache = {
  category: 'cache',
  regenerability: 'regenerable',
  recoverability: 'automatic',
  downloaded: true,
} as const;

export const cacheRules: Rule[] = [
  ...toolCaches,
  {
    ...appCache,
    id: 'chromium-cache',
    tool: 'Chromium',
    named: ['Cache', 'Code Cache', 'GPUCache'],
    refine(spot, { machine }) {
      const stores = [spot, spot.child('Cache_Data'), spot.child('js'), spot.child('wasm')];
      return stores.some(isChromiumStore) && !spot.closest(({ name }) => SITE_DATA.test(name))
        ? appOf(spot, machine)
        : null;
    },
  },
  {
    ...appCache,
    id: 'firefox-cache',
    tool: 'Firefox',
    named: ['cache2'],
    refine: (spot, { machine }) =>
      spot.subfolder('entries') &&
      (spot.file('index') || spot.subfolder('doomed') || spot.child('entries')?.file(/^[0-9A-F]{40}$/))
        ? appOf(spot, machine)
        : null,
  },
];
