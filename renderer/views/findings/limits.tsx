import { describeLimits } from '../../../shared/finding-words.ts';
import { t } from '../../../shared/messages/index.ts';
import type { Pass } from '../../../shared/model/findings.ts';
import { Banner } from '../../parts/tone.tsx';
import { useChecking } from './use-check.ts';

/** What the last check could not see. A failure is always in sight, and the rest is one click away. */
export function Limits({ pass, open }: { pass: Pass; open: boolean }) {
  const stopped = !useChecking() && !pass.endedAt;
  const limits = describeLimits(pass);
  const failures = [
    ...(stopped ? [t('findings.limits.stopped')] : []),
    ...limits.filter(({ isFailure }) => isFailure).map(({ text }) => text),
  ];
  const others = limits.filter(({ isFailure }) => !isFailure);
  return (
    <footer className="findings-limits">
      {failures.length > 0 && <Banner tone="warning">{failures.join(' ')}</Banner>}
      {others.length > 0 && (
        <details className="soft" open={open}>
          <summary>{t('window.findings.limits', { count: others.length })}</summary>
          <ul>
            {others.map(({ text }) => (
              <li key={text}>{text}</li>
            ))}
          </ul>
        </details>
      )}
    </footer>
  );
}
