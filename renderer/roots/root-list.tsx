import './root-list.css';
import { FileInput, FileOutput, RefreshCw, X } from 'lucide-react';
import { useState } from 'react';
import { formatSize } from '../../shared/format.ts';
import { t } from '../../shared/messages/index.ts';
import type { Root } from '../../shared/model/root.ts';
import { EXPORT_FORMATS } from '../../shared/model/transfer.ts';
import { act } from '../engine/act.ts';
import { startScan, useScanning } from '../jobs/jobs-store.ts';
import { Button } from '../parts/button.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { Menu } from '../parts/menu.tsx';
import { SizeBar } from '../parts/size-bar.tsx';
import { Spinner } from '../parts/states.tsx';
import { NameText, PathText, ScanAge } from '../parts/text.tsx';
import { showToast } from '../parts/toasts.tsx';
import { openFolder, useNavigation } from '../shell/navigation.ts';
import { ImportEntry } from './import-entry.tsx';
import { RootIcon } from './root-icon.tsx';
import { rootOf, useRoots } from './roots-store.ts';
import { exportRoot, importFile } from './transfer.ts';

export function RootList({ browsing }: { browsing: boolean }) {
  const roots = useRoots((state) => state.roots);
  const imports = useRoots((state) => state.imports);
  const folder = useNavigation((state) => state.folder);
  const current = browsing && folder ? (rootOf(imports, folder) ?? rootOf(roots, folder)) : undefined;
  return (
    <ul aria-label={t('window.roots.heading')}>
      {roots.map((root) => (
        <RootEntry key={root.path} root={root} current={root === current} />
      ))}
      {imports.map((imported) => (
        <ImportEntry key={imported.id} imported={imported} current={imported === current} />
      ))}
    </ul>
  );
}

function RootEntry({ root, current }: { root: Root; current: boolean }) {
  const { path, name, totals, capacity, available, unfinished } = root;
  const scanning = useScanning(path);
  const [removing, setRemoving] = useState(false);
  const canScan = available && !scanning;
  return (
    <li className="root-entry" data-current={current || undefined}>
      <button type="button" aria-current={current || undefined} onClick={() => openFolder(path)}>
        <span className="row">
          {scanning ? <Spinner /> : <RootIcon kind={root.kind} />}
          <NameText name={name} />
          {totals && (
            <span className="digits soft">{formatSize(totals.allocatedBytes, unfinished || root.errorCount > 0)}</span>
          )}
        </span>
        {totals && capacity && <SizeBar part={totals.allocatedBytes} whole={capacity.totalBytes} />}
      </button>
      <div className="row">
        <RootState root={root} scanning={scanning} />
        {unfinished && canScan && (
          <button type="button" className="root-resume" onClick={() => startScan([path], 'resume')}>
            {t('window.scan.resume')}
          </button>
        )}
        <Menu
          label={t('window.roots.actions', { name })}
          items={[
            { label: t('window.scan.again'), icon: RefreshCw, disabled: !canScan, run: () => startScan([path]) },
            ...EXPORT_FORMATS.map((as) => ({
              label: t(`window.roots.export.${as}`),
              icon: FileOutput,
              disabled: !totals,
              run: () => exportRoot(path, name, as),
            })),
            { label: t('window.roots.import'), icon: FileInput, run: importFile },
            { label: t('window.roots.remove'), icon: X, run: () => setRemoving(true) },
          ]}
        />
      </div>
      {removing && <RemoveDialog root={root} close={() => setRemoving(false)} />}
    </li>
  );
}

function RootState({ root, scanning }: { root: Root; scanning: boolean }) {
  const say = (state: 'scanning' | 'unplugged' | 'unfinished' | 'partial' | 'notScanned', warn: boolean) => (
    <span className={warn ? 'clip root-warning' : 'clip soft'}>{t(`window.roots.state.${state}`)}</span>
  );
  if (scanning) return say('scanning', false);
  if (!root.available) return say('unplugged', true);
  if (root.unfinished) return say('unfinished', true);
  if (root.errorCount > 0) return say('partial', true);
  return root.scannedAt ? <ScanAge time={root.scannedAt} /> : say('notScanned', false);
}

export function RemoveDialog({ root: { path, name }, close }: { root: Root; close(): void }) {
  async function remove() {
    close();
    if (await act('roots.remove', { path })) showToast('good', t('window.roots.removed', { name }));
  }
  return (
    <Dialog
      title={t('window.roots.removeTitle', { name })}
      onCancel={close}
      action={
        <Button look="primary" onClick={remove}>
          {t('window.roots.removeAction')}
        </Button>
      }
    >
      <PathText path={path} />
      <p>{t('window.roots.removeText')}</p>
    </Dialog>
  );
}
