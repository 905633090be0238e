import type { CacheStatus } from '../../../shared/contract/system.ts';
import { StowageError } from '../../../shared/failure.ts';
import { formatBytes } from '../../../shared/format.ts';
import { t } from '../../../shared/messages/index.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../../shared/model/settings.ts';
import type { Cli } from '../command.ts';
import type { Report } from '../report.ts';
import { table } from '../table.ts';

function shown(settings: Partial<Settings>): Report {
  const human = () =>
    table(Object.entries(settings), [
      { title: t('cli.column.setting'), cell: ([name]) => name },
      {
        title: t('cli.column.value'),
        cell: ([, value]) => (typeof value === 'string' ? value : JSON.stringify(value)),
      },
    ]);
  return { kind: 'config.result', data: { settings }, human };
}

function settingNamed(name: string): keyof Settings {
  if (Object.hasOwn(DEFAULT_SETTINGS, name)) return name as keyof Settings;
  throw new StowageError('unknown-setting', { name, names: Object.keys(DEFAULT_SETTINGS).join(', ') }, 'usage');
}

/** A value is JSON if it can be, and else a word. */
function parseValue(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function cacheLines({ state, problems, folders, files, scans, catalogBytes }: CacheStatus): string[] {
  const lines = [t(`cli.cache.${state}`), ...problems.map((problem) => t(`cli.cache.${problem}`))];
  if (folders === null || files === null || scans === null) return lines;
  const counts = {
    files: t('cli.files', { count: files }),
    folders: t('cli.folders', { count: folders }),
    scans: t('cli.cache.scans', { count: scans }),
  };
  return [...lines, t('cli.cache.counts', { ...counts, size: formatBytes(catalogBytes ?? 0) })];
}

export function declareConfig({ program, session, act }: Cli): void {
  const config = program.command('config').description(t('cli.config.about'));
  config
    .command('get [name]', { isDefault: true })
    .description(t('cli.config.get'))
    .action(
      act(async (name: string | undefined) => {
        const settings = await session.call('settings.get', {});
        return shown(name === undefined ? settings : { [name]: settings[settingNamed(name)] });
      }),
    );
  config
    .command('set <name> <value>')
    .description(t('cli.config.set'))
    .action(
      act(async (name: string, value: string) =>
        shown(await session.call('settings.set', { [settingNamed(name)]: parseValue(value) })),
      ),
    );

  program
    .command('cache')
    .description(t('cli.cache.about'))
    .command('status', { isDefault: true })
    .description(t('cli.cache.about'))
    .action(
      act(async () => {
        const data = await session.call('cache.status', {});
        return { kind: 'cache.status', data, human: () => cacheLines(data) };
      }),
    );
}
