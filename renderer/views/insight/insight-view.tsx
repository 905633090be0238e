import { t } from '../../../shared/messages/index.ts';
import { ViewHeader } from '../../parts/view.tsx';

export function InsightView() {
  return <ViewHeader title={t('window.insight.title')} />;
}
