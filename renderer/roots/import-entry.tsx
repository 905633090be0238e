import { FileInput, X } from 'lucide-react';
import { formatSize } from '../../shared/format.ts';
import { t } from '../../shared/messages/index.ts';
import type { Import } from '../../shared/model/transfer.ts';
import { act } from '../engine/act.ts';
import { Menu } from '../parts/menu.tsx';
import { NameText } from '../parts/text.tsx';
import { showToast } from '../parts/toasts.tsx';
import { openFolder } from '../shell/navigation.ts';

export function ImportEntry({ imported, current }: { imported: Import; current: boolean }) {
  const { id, path, name, allocatedBytes, errorCount } = imported;
  async function remove() {
    if (await act('insight.removeImport', { id })) showToast('good', t('window.roots.removed', { name }));
  }
  return (
    <li className="root-entry" data-current={current || undefined}>
      <button type="button" aria-current={current || undefined} onClick={() => openFolder(path)}>
        <span className="row">
          <FileInput />
          <NameText name={name} />
          <span className="digits soft">{formatSize(allocatedBytes, errorCount > 0)}</span>
        </span>
      </button>
      <div className="row">
        <span className="clip soft">{t('window.roots.imported.state')}</span>
        <Menu
          label={t('window.roots.imported.actions', { name })}
          items={[{ label: t('window.roots.imported.remove'), icon: X, run: remove }]}
        />
      </div>
    </li>
  );
}
