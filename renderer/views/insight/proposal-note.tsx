import { formatFreed, kindName } from '../../../shared/finding-words.ts';
import { t } from '../../../shared/messages/index.ts';
import type { Proposal } from '../../../shared/model/overview.ts';
import { visibleName } from '../../../shared/names.ts';
import { describeProposal, describeReportOnly } from '../../../shared/overview-words.ts';

const REPORTS_SHOWN = 3;

/** The amount asked for, any shortfall, and what other tools could free besides. */
export function ProposalNote({ proposal }: { proposal: Proposal }) {
  const { safe, targetBytes, reportOnly } = proposal;
  return (
    <div className="proposal-note" role="note" data-tone={safe.bytes < targetBytes ? 'warning' : 'good'}>
      <p>{describeProposal(proposal)}</p>
      {reportOnly.length > 0 && (
        <>
          <p className="soft">{describeReportOnly(proposal)}</p>
          <ul>
            {reportOnly.slice(0, REPORTS_SHOWN).map(({ id, kind, cleanupCommand, reclaimableBytes, upTo }) => (
              <li key={id} className="row">
                {kindName(kind)}
                <code className="grow clip soft">{cleanupCommand && visibleName(cleanupCommand)}</code>
                <span className="digits">{formatFreed(reclaimableBytes, upTo)}</span>
              </li>
            ))}
          </ul>
        </>
      )}
      {reportOnly.length > REPORTS_SHOWN && (
        <p className="soft">{t('window.insight.free.more', { count: reportOnly.length - REPORTS_SHOWN })}</p>
      )}
    </div>
  );
}
