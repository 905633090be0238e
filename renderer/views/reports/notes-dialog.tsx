import { useState } from 'react';
import { t } from '../../../shared/messages/index.ts';
import { NOTE_SCOPES, type NoteScope, type NotesFolder } from '../../../shared/model/reports.ts';
import { act } from '../../engine/act.ts';
import { useQuery } from '../../engine/use-query.ts';
import { Button } from '../../parts/button.tsx';
import { Dialog } from '../../parts/dialog.tsx';
import { Answer } from '../../parts/states.tsx';
import { PathText } from '../../parts/text.tsx';
import { Banner } from '../../parts/tone.tsx';

interface NotesDialogProps {
  roots: string[];
  /** Is given the folders that were on screen. */
  onSend(folders: string[]): void;
  onCancel(): void;
}

/** The notes folders with their scopes, the model command, and what asking it would send. */
export function NotesDialog({ roots, onSend, onCancel }: NotesDialogProps) {
  const notes = useQuery('reports.notes', { roots });
  const saved = useQuery('settings.get', {}).data?.modelCommand ?? [];
  const [typed, setTyped] = useState<string>();
  const modelCommand = typed?.split('\n').flatMap((word) => word.trim() || []) ?? saved;
  const folders = notes.data?.folders ?? [];
  const count = folders.reduce((sum, folder) => sum + folder.notes, 0);
  const canSend = modelCommand.length > 0 && count > 1;
  const save = () => act('settings.set', { modelCommand });

  return (
    <Dialog
      title={t('window.reports.notes.title')}
      action={
        <Button
          look="primary"
          disabled={!canSend}
          onClick={async () => (await save()) && onSend(folders.map(({ path }) => path))}
        >
          {t('window.reports.notes.send')}
        </Button>
      }
      cancelLabel={t('window.reports.notes.close')}
      onCancel={onCancel}
    >
      <p className="soft">{t('window.reports.notes.text')}</p>
      <Answer to={notes}>
        {() =>
          folders.length === 0 ? (
            <p>{t('window.reports.notes.none')}</p>
          ) : (
            <ul className="report-notes" aria-label={t('window.reports.notes.title')}>
              {folders.map((folder) => (
                <Folder key={folder.path} {...folder} />
              ))}
            </ul>
          )
        }
      </Answer>
      <label className="report-command">
        <h3>{t('window.reports.notes.command')}</h3>
        <span className="soft">{t('window.reports.notes.commandText')}</span>
        <textarea
          rows={3}
          spellCheck={false}
          placeholder={t('window.reports.notes.commandHint')}
          value={typed ?? saved.join('\n')}
          onChange={({ target }) => setTyped(target.value)}
          onBlur={() => typed !== undefined && save()}
        />
      </label>
      {canSend && <Banner tone="warning">{t('window.reports.notes.willSend', { count })}</Banner>}
    </Dialog>
  );
}

function Folder({ path, scope, notes }: NotesFolder) {
  return (
    <li className="row">
      <div className="grow">
        <PathText path={path} />
      </div>
      <span className="digits soft">{t('window.reports.notes.count', { count: notes })}</span>
      <select
        aria-label={t('window.reports.notes.scopeOf', { path })}
        value={scope}
        onChange={({ target }) => act('reports.scope', { path, scope: target.value as NoteScope })}
      >
        {NOTE_SCOPES.toReversed().map((option) => (
          <option key={option} value={option}>
            {t(`reports.scope.${option}`)}
          </option>
        ))}
      </select>
    </li>
  );
}
