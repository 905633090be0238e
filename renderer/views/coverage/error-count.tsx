import { formatCount } from '../../../shared/format.ts';
import { t } from '../../../shared/messages/index.ts';
import type { Root } from '../../../shared/model/root.ts';
import { Badge } from '../../parts/tone.tsx';
import { outermost, useRoots } from '../../roots/roots-store.ts';

export const errorsIn = (roots: Root[]): number => outermost(roots).reduce((sum, root) => sum + root.errorCount, 0);

export function ErrorCount() {
  const count = useRoots(({ roots }) => errorsIn(roots));
  if (count === 0) return null;
  return (
    <Badge tone="warning" title={t('window.coverage.errors', { count })}>
      {formatCount(count)}
    </Badge>
  );
}
