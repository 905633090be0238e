import { t } from '../../../shared/messages/index.ts';
import { ViewHeader } from '../../parts/view.tsx';

export function ReportsView() {
  return <ViewHeader title={t('window.reports.title')} />;
}
