import { t } from '../../../shared/messages/index.ts';
import type { Shelf } from '../../../shared/model/findings.ts';
import { Badge, type Tone } from '../../parts/tone.tsx';

export const SHELF_TONES: Record<Shelf, Tone> = {
  safe: 'good',
  ask: 'warning',
  protected: 'danger',
  reportOnly: 'accent',
  unchecked: 'neutral',
};

export const ShelfBadge = ({ shelf }: { shelf: Shelf }) => (
  <Badge tone={SHELF_TONES[shelf]}>{t(`findings.shelf.${shelf}`)}</Badge>
);
