import { Undo2 } from 'lucide-react';
import { useState } from 'react';
import type { Result } from '../../../shared/contract/index.ts';
import { t } from '../../../shared/messages/index.ts';
import type { EditAction, SuggestedEdit } from '../../../shared/model/reports.ts';
import { editCaution } from '../../../shared/report-words.ts';
import { act } from '../../engine/act.ts';
import { useQuery } from '../../engine/use-query.ts';
import { Button } from '../../parts/button.tsx';
import { Dialog } from '../../parts/dialog.tsx';
import { PathText } from '../../parts/text.tsx';
import { Banner } from '../../parts/tone.tsx';
import { undo } from '../../review/flow.ts';
import { Diff } from './quotes.tsx';

export function EditButton({ id, finding, action }: { id: string; finding: string; action: EditAction }) {
  const [preview, setPreview] = useState<Result<'reports.preview'>>();
  const words = t(`reports.action.${action}`);

  async function apply(): Promise<void> {
    setPreview(undefined);
    await act('reports.apply', { id, finding });
  }

  return (
    <>
      <Button onClick={async () => setPreview(await act('reports.preview', { id, finding }))}>
        {t('window.reports.askEdit', { action: words })}
      </Button>
      {preview && (
        <Dialog
          title={t('window.reports.confirmEdit', { action: words })}
          action={
            <Button look="primary" onClick={apply}>
              {words}
            </Button>
          }
          onCancel={() => setPreview(undefined)}
        >
          <PathText path={preview.path} />
          <Diff edit={preview.edit} />
          <Banner tone={action === 'mask-secret' ? 'warning' : 'neutral'}>{editCaution(preview.edit)}</Banner>
        </Dialog>
      )}
    </>
  );
}

/** What has become of an edit's original since. */
export function Edited({ planId, edit }: { planId: string; edit: SuggestedEdit }) {
  const [item] = useQuery('cleanup.items', { planId }).data?.items ?? [];
  if (!item) return null;
  if (item.outcome.startsWith('restored')) return <Banner tone="neutral">{t('window.reports.undone')}</Banner>;
  if (item.outcome !== 'edited') return <Banner tone="good">{t('window.reports.editedForGood')}</Banner>;
  const undoButton = (
    <Button icon={Undo2} onClick={() => undo({ planId })}>
      {t('window.reports.undo')}
    </Button>
  );
  return edit.action === 'mask-secret' ? (
    <Banner tone="warning" actions={undoButton}>
      {t('window.reports.masked')} {editCaution(edit)}
    </Banner>
  ) : (
    <Banner tone="good" actions={undoButton}>
      {t('window.reports.edited')}
    </Banner>
  );
}
