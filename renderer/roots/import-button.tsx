import { FileInput } from 'lucide-react';
import { t } from '../../shared/messages/index.ts';
import { Button } from '../parts/button.tsx';
import { importFile } from './transfer.ts';

export const ImportButton = () => (
  <Button icon={FileInput} onClick={importFile}>
    {t('window.roots.import')}
  </Button>
);
