import './approval.css';
import { FolderPlus } from 'lucide-react';
import { useEffect, useState } from 'react';
import { t } from '../../shared/messages/index.ts';
import { EmptyState } from '../parts/states.tsx';
import { showToast } from '../parts/toasts.tsx';
import { offerFolder } from './roots-store.ts';

/** A folder can be dropped anywhere on the window. It is offered, not approved. */
export function DropTarget() {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const on = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void) =>
      window.addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          event.preventDefault();
          handle(event);
        },
        listening,
      );
    on('dragover', () => setDragging(true));
    on('dragleave', ({ relatedTarget }) => setDragging(relatedTarget !== null));
    on('drop', ({ dataTransfer }) => {
      setDragging(false);
      const [path, ...more] = [...(dataTransfer?.files ?? [])].map(window.stowage.pathOf);
      if (path && more.length === 0) offerFolder(path);
      else showToast('neutral', t('window.roots.dropOne'));
    });
    return () => listening.abort();
  }, []);
  if (!dragging) return null;
  return (
    <div className="drop-target">
      <EmptyState icon={FolderPlus} tone="accent" title={t('window.roots.drop')} text={t('window.roots.dropText')} />
    </div>
  );
}
