import { t } from '../../shared/messages/index.ts';
import type { Import } from '../../shared/model/transfer.ts';
import { splitPath } from '../engine/paths.ts';
import { Banner } from '../parts/tone.tsx';

export function ImportBanner({ imported: { sourcePath, file, program, errorCount } }: { imported: Import }) {
  const sentences = [
    t('window.roots.imported.banner', { path: sourcePath, file: splitPath(file).name, program }),
    errorCount > 0 && t('window.coverage.banner.errors', { count: errorCount }),
  ];
  return <Banner tone="accent">{sentences.filter(Boolean).join(' ')}</Banner>;
}
