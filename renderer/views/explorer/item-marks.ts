import { formatBytes } from '../../../shared/format.ts';
import { t } from '../../../shared/messages/index.ts';
import type { Item } from '../../../shared/model/item.ts';
import type { Tone } from '../../parts/tone.tsx';

export interface Mark {
  tone: Tone;
  /** For the list. */
  label: string;
  /** For the selection: what it means for the sizes. */
  detail: string;
}

/** What a person has to know to read an item's size rightly, most important first. */
export function itemMarks(item: Item): Mark[] {
  const { error, skipped, cloudState, cloudBytes } = item;
  const marks: Mark[] = [];
  const add = (tone: Tone, label: string, detail: string) => marks.push({ tone, label, detail });

  if (error)
    add('warning', t(`terms.errorKind.${error.kind}`), t('window.explorer.detail.error', { code: error.code }));
  else if (item.lowerBound) add('warning', t('window.explorer.mark.partial'), t('window.explorer.detail.partial'));
  if (skipped) add('neutral', t(`terms.skipReason.${skipped}`), t('window.explorer.detail.skipped'));
  if (cloudBytes) {
    const label = t('window.explorer.mark.cloud', { size: formatBytes(cloudBytes) });
    add('accent', label, t('window.explorer.detail.cloud'));
  } else if (cloudState !== 'NOT_CLOUD') {
    const tone = cloudState === 'ERROR_OR_CONFLICT' ? 'warning' : 'accent';
    const provider = t(`terms.provider.${item.provider ?? 'other'}`);
    add(tone, t(`terms.cloudState.${cloudState}`), t('window.explorer.detail.provider', { provider }));
  }
  if (item.type === 'symlink') {
    const target = item.linkTarget ?? t('terms.unknown');
    add('neutral', t('window.explorer.mark.link'), t('window.explorer.detail.link', { target }));
  }
  if (item.type === 'special') add('neutral', t('window.explorer.mark.special'), t('window.explorer.detail.special'));
  if (item.package) add('neutral', t('window.explorer.mark.package'), t('window.explorer.detail.package'));
  if (item.shared) add('neutral', t('window.explorer.mark.shared'), t('window.explorer.detail.shared'));
  return marks;
}
