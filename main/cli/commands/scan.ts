import { Option } from 'commander';
import { StowageError } from '../../../shared/failure.ts';
import { formatBytes, formatDuration, formatSize } from '../../../shared/format.ts';
import { t } from '../../../shared/messages/index.ts';
import type { ScanProgress, ScanResult } from '../../../shared/model/scan.ts';
import { absoluteList, type Cli } from '../command.ts';
import { jobOutcome } from '../session.ts';
import { coverageSummary } from './coverage.ts';

interface ScanOptions {
  resume?: boolean;
  retry?: boolean;
  state: boolean;
}

const counts = ({ files, directories }: { files: number; directories: number }) => ({
  files: t('cli.files', { count: files }),
  folders: t('cli.folders', { count: directories }),
});

function progressLine(progress: ScanProgress | null): string {
  if (!progress) return t('cli.waiting');
  return t('cli.scan.progress', {
    ...counts(progress),
    size: formatBytes(progress.allocatedBytes),
    errors: t('cli.errors', { count: progress.errors }),
    time: formatDuration(progress.elapsedMs),
    root: progress.root,
  });
}

function summary({ roots, totals, coverage, elapsedMs }: ScanResult): string[] {
  const size = (bytes: number) => formatSize(bytes, !coverage.complete);
  return [
    ...roots.map((path) => t('cli.scan.root', { path })),
    t('cli.scan.sizes', { allocated: size(totals.allocatedBytes), logical: size(totals.logicalBytes) }),
    ...(totals.cloudBytes > 0 ? [t('cli.scan.cloud', { size: size(totals.cloudBytes) })] : []),
    t('cli.scan.counts', { ...counts(totals), time: formatDuration(elapsedMs) }),
    ...coverageSummary(coverage),
  ];
}

export function declareScan({ program, session, act }: Cli): void {
  program
    .command('scan')
    .description(t('cli.scan.about'))
    .argument('[paths...]', t('cli.scan.paths'), absoluteList)
    .option('--resume', t('cli.scan.resume'))
    .addOption(new Option('--retry', t('cli.scan.retry')).conflicts('resume'))
    .addOption(new Option('--no-state', t('cli.scan.noState')).conflicts(['resume', 'retry']))
    .action(
      act(async (written: string[], { resume, retry, state }: ScanOptions) => {
        if (!state && session.options.stateDir !== undefined) throw new StowageError('no-state-conflict', {}, 'usage');
        const mode = resume ? 'resume' : retry ? 'retry' : 'full';
        const { operationId } = await session.call('scan.start', { paths: written, mode, approve: true });
        const job = await session.follow<'scan'>(operationId, progressLine);
        const { result } = job;
        return {
          kind: 'scan.result',
          ...jobOutcome(job),
          data: result ?? {},
          human: () => (result ? summary(result) : []),
        };
      }),
    );
}
