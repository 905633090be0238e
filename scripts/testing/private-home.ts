// Runs before every test file, so that no test can reach the real home folder, trash or caches.
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

const HOME_FOLDERS = {
  HOME: '',
  USERPROFILE: '',
  APPDATA: 'AppData/Roaming',
  LOCALAPPDATA: 'AppData/Local',
  XDG_CACHE_HOME: '.cache',
  XDG_CONFIG_HOME: '.config',
  XDG_DATA_HOME: '.local/share',
  XDG_STATE_HOME: '.local/state',
  XDG_RUNTIME_DIR: '.run',
  CARGO_HOME: '.cargo',
  RUSTUP_HOME: '.rustup',
  GOPATH: 'go',
  GRADLE_USER_HOME: '.gradle',
  DOCKER_CONFIG: '.docker',
  npm_config_cache: '.npm',
};

/** Without these, each tool falls back on a place inside the home folder. */
const OVERRIDES =
  /^(STOWAGE_|GIT_(?!SSL)|DOCKER_|PYENV_ROOT$|NVM_DIR$|SDKMAN_|ASDF_|MISE_|NUGET_|CONDA_|POETRY_|PLAYWRIGHT_BROWSERS_PATH$|OLLAMA_|HOMEBREW_|CARGO_BUILD_TARGET_DIR$|npm_config_store_dir$|CARGO_TARGET_DIR$|GO(MOD)?CACHE$|(PIP|UV)_CACHE_DIR$|PNPM_|YARN_|BUN_|HF_|OneDrive|WINEPREFIX$)/;

const home = realpathSync(mkdtempSync(join(tmpdir(), 'stowage-home-')));
for (const name of Object.keys(process.env)) if (OVERRIDES.test(name)) delete process.env[name];
for (const [name, folder] of Object.entries(HOME_FOLDERS)) process.env[name] = join(home, folder);
// Tests read English, whatever language their machine speaks.
delete process.env.LC_ALL;
process.env.LC_MESSAGES = 'C';
process.env.DOCKER_HOST = `unix://${home}/docker.sock`;
mkdirSync(join(home, HOME_FOLDERS.XDG_RUNTIME_DIR), { mode: 0o700 });

afterAll(() => rmSync(home, { recursive: true, force: true }));
