import { t } from '../../../shared/messages/index.ts';
import { ViewHeader } from '../../parts/view.tsx';

export function DuplicatesView() {
  return <ViewHeader title={t('window.duplicates.title')} />;
}
