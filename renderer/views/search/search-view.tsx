import { t } from '../../../shared/messages/index.ts';
import { ViewHeader } from '../../parts/view.tsx';

export function SearchView() {
  return <ViewHeader title={t('window.search.title')} />;
}
