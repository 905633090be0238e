import { Command, CommanderError, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { StowageError, toFailure } from '../../shared/failure.ts';
import { t } from '../../shared/messages/index.ts';
import type { Cli } from './command.ts';
import { COMMANDS } from './commands/index.ts';
import { FORMATS, type Format, print } from './output.ts';
import { EXIT_CODES, type Report } from './report.ts';
import type { Session } from './session.ts';

/** Runs one command, prints its report, and gives the exit code. */
export async function run(args: string[], session: Session): Promise<number> {
  let report = null as Report | null;
  const program = new Command('stowage')
    .description(t('cli.about'))
    .version(manifest.version)
    .addOption(new Option('--format <format>', t('cli.options.format')).choices(FORMATS))
    .option('--state-dir <folder>', t('cli.options.stateDir'))
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => {} })
    .exitOverride()
    .hook('preAction', (_, command) => {
      session.options = command.optsWithGlobals();
    });
  const cli: Cli = {
    program,
    session,
    act:
      (action) =>
      async (...values) => {
        report = await action(...values);
      },
  };
  for (const declare of COMMANDS) declare(cli);

  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return 0;
    session.options.format = formatAskedFor(args);
    const failure = toFailure(error instanceof CommanderError ? usageError(error) : error);
    report = { kind: 'error', data: {}, status: failure.status, failure, human: () => [] };
  }
  // The catalog is whole on disk before anyone hears that the command has succeeded.
  session.close();
  if (report) await print(report, session.format, session.warnings);
  return EXIT_CODES[report?.status ?? 'ok'];
}

function usageError({ code, message }: CommanderError): StowageError {
  const sentence = message.replace(/^error: (.)/, (_, first) => first.toUpperCase()).replace('\n(', ' (');
  return new StowageError('usage', { detail: code === 'commander.help' ? t('cli.noCommand') : sentence }, 'usage');
}

/** A script that asked for JSON gets it even when its arguments could not be parsed. */
function formatAskedFor(args: string[]): Format | undefined {
  return FORMATS.find((format) =>
    args.some(
      (argument, at) => argument === `--format=${format}` || (argument === '--format' && args[at + 1] === format),
    ),
  );
}
