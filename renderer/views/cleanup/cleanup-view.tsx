import { t } from '../../../shared/messages/index.ts';
import { ViewHeader } from '../../parts/view.tsx';

export function CleanupView() {
  return <ViewHeader title={t('window.cleanup.title')} />;
}

export function CleanupBadge() {
  return null;
}
