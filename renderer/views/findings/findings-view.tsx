import { t } from '../../../shared/messages/index.ts';
import { ViewHeader } from '../../parts/view.tsx';

export function FindingsView() {
  return <ViewHeader title={t('window.findings.title')} />;
}

export function FindingsBadge() {
  return null;
}
