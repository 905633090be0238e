import { ScanSearch } from 'lucide-react';
import { t } from '../../shared/messages/index.ts';
import { Button } from '../parts/button.tsx';
import { EmptyState } from '../parts/states.tsx';
import { showView } from '../shell/navigation.ts';

/** What any view shows while there is no root. */
export function NothingScanned() {
  return (
    <EmptyState icon={ScanSearch} title={t('window.roots.none')} text={t('window.roots.noneText')}>
      <Button look="primary" onClick={() => showView('places')}>
        {t('window.places.title')}
      </Button>
    </EmptyState>
  );
}
