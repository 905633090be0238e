import './shades.css';
import { t } from '../../../shared/messages/index.ts';
import type { Colouring, Shade } from '../../../shared/model/map.ts';

/** The name of a CSS variable, without its dashes. */
export const shadeToken = (colouring: Colouring, shade: Shade): string =>
  shade === 'unknown' ? 'shade-unknown' : `${colouring}-${shade.toLowerCase().replaceAll('_', '-')}`;

export function shadeName(colouring: Colouring, shade: Shade): string {
  const group = colouring === 'cloud' ? 'terms.cloudState' : `window.explorer.${colouring}`;
  return t(`${group}.${shade}`, { defaultValue: t('terms.unknown') });
}
