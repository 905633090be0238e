import './approval.css';
import { CloudOff, Eye, Folder, Lock } from 'lucide-react';
import { useState } from 'react';
import { type Failure, toFailure } from '../../shared/failure.ts';
import { describeFailure, t } from '../../shared/messages/index.ts';
import { Button } from '../parts/button.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { NameText } from '../parts/text.tsx';
import { Banner } from '../parts/tone.tsx';
import { approveAndScan, offerFolder, useRoots } from './roots-store.ts';

const PROMISES = [
  ['reads', Eye],
  ['cloud', CloudOff],
  ['private', Lock],
] as const;

export function ApprovalDialog() {
  const offered = useRoots((state) => state.offered);
  return offered && <Approval key={offered} path={offered} />;
}

function Approval({ path }: { path: string }) {
  const [outcome, setOutcome] = useState<Failure | 'working' | null>(null);
  function approve() {
    setOutcome('working');
    approveAndScan(path).catch((error) => setOutcome(toFailure(error)));
  }
  return (
    <Dialog
      title={t('window.roots.approveTitle')}
      onCancel={() => offerFolder(null)}
      action={
        <Button look="primary" disabled={outcome === 'working'} onClick={approve}>
          {t('window.roots.approve')}
        </Button>
      }
    >
      <p className="approval-path row">
        <Folder />
        <NameText name={path} />
      </p>
      <ul className="approval-promises">
        {PROMISES.map(([promise, Icon]) => (
          <li key={promise}>
            <Icon />
            <h3>{t(`window.roots.promise.${promise}.title`)}</h3>
            <p className="soft">{t(`window.roots.promise.${promise}.text`)}</p>
          </li>
        ))}
      </ul>
      {outcome && outcome !== 'working' && <Banner tone="danger">{describeFailure(outcome)}</Banner>}
    </Dialog>
  );
}
