import { formatBytes } from '../../shared/format.ts';
import { t } from '../../shared/messages/index.ts';
import type { ExportFormat } from '../../shared/model/transfer.ts';
import { act } from '../engine/act.ts';
import { onNotice } from '../engine/bridge.ts';
import { showToast } from '../parts/toasts.tsx';
import { openFolder } from '../shell/navigation.ts';
import { refreshRoots, useRoots } from './roots-store.ts';

/** What this window asked for, and so has to tell the end of. */
const awaited = new Set<string>();

function awaitJob(started: { operationId: string } | null | undefined): void {
  if (started) awaited.add(started.operationId);
}

export const importFile = (): Promise<void> => act('desktop.import', {}).then(awaitJob);

export const exportRoot = (path: string, name: string, as: ExportFormat): Promise<void> =>
  act('desktop.export', { path, name, as }).then(awaitJob);

onNotice('jobs', ({ jobs }) => {
  for (const job of jobs) {
    if (!job.endedAt || !awaited.delete(job.operationId)) continue;
    if (job.kind === 'export' && job.result?.file) {
      const { file, bytes } = job.result;
      showToast('good', t('window.roots.exported', { file, size: formatBytes(bytes) }));
    }
    if (job.kind !== 'import') continue;
    const [first] = job.result?.imports ?? [];
    // An import that had to be killed has left part of a tree.
    if (!first) void act('insight.removeImport', {});
    else {
      refreshRoots();
      useRoots.setState(({ imports }) => ({ imports: [first, ...imports.filter(({ id }) => id !== first.id)] }));
      openFolder(first.path);
    }
  }
});
