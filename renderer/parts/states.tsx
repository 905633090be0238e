import './states.css';
import { CircleAlert, LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Failure } from '../../shared/failure.ts';
import { describeFailure, t } from '../../shared/messages/index.ts';
import type { Query } from '../engine/use-query.ts';
import { Button } from './button.tsx';
import type { Tone } from './tone.tsx';

interface EmptyStateProps {
  icon: LucideIcon;
  tone?: Tone;
  title: string;
  text?: string;
  /** The next steps, as buttons. */
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, tone = 'neutral', title, text, children }: EmptyStateProps) {
  return (
    <div className="empty-state" data-tone={tone}>
      <Icon />
      <h2>{title}</h2>
      {text && <p className="soft">{text}</p>}
      {children && <div className="row">{children}</div>}
    </div>
  );
}

export const Spinner = () => <LoaderCircle className="spin" />;

/** Stays invisible for a moment, so that a quick answer shows no flash of it. */
export function Loading({ text = t('window.parts.loading') }: { text?: string }) {
  return (
    <p className="loading row soft" role="status">
      <Spinner />
      {text}
    </p>
  );
}

export function Failed({ failure, retry }: { failure: Failure; retry(): void }) {
  return (
    <EmptyState icon={CircleAlert} tone="danger" title={t('window.parts.failed')} text={describeFailure(failure)}>
      <Button onClick={retry}>{t('window.parts.tryAgain')}</Button>
    </EmptyState>
  );
}

/** Shows a query's answer, or that it is loading or has failed. */
export function Answer<Value>({ to: query, children }: { to: Query<Value>; children(data: Value): ReactNode }) {
  if (query.failure) return <Failed failure={query.failure} retry={query.retry} />;
  return query.data === undefined ? <Loading /> : children(query.data);
}
