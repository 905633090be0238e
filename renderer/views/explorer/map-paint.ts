import { formatSize } from '../../../shared/format.ts';
import { t } from '../../../shared/messages/index.ts';
import type { Colouring, MapNode } from '../../../shared/model/map.ts';
import { visibleName } from '../../../shared/names.ts';
import { type Box, TITLE_HEIGHT } from './map-layout.ts';
import { shadeToken } from './shades.ts';

const PADDING = 6;

export const nodeName = (node: MapNode): string =>
  node.type === 'rest' ? t('window.explorer.smaller', { count: node.count ?? 0 }) : visibleName(node.name);

export function paintMap(canvas: HTMLCanvasElement, boxes: Box[], colouring: Colouring): void {
  const context = canvas.getContext('2d');
  if (!context) return;
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  context.scale(devicePixelRatio, devicePixelRatio);
  context.textBaseline = 'middle';
  const style = getComputedStyle(canvas);
  const tokens: Record<string, string> = {};
  const token = (name: string) => (tokens[name] ??= style.getPropertyValue(`--${name}`));

  for (const { x, y, width, height, shape, node, trail } of boxes) {
    if (shape === 'frame') continue;
    context.fillStyle = token(
      shape === 'titled' ? `map-frame-${trail.length % 2 ? 'odd' : 'even'}` : shadeToken(colouring, node.shade),
    );
    context.globalAlpha = node.type === 'rest' ? 0.55 : 1;
    // Corners are most of the cost of painting, and a small box has no room for them.
    if (Math.min(width, height) < 12) {
      context.fillRect(x, y, width, height);
      continue;
    }
    context.beginPath();
    context.roundRect(x, y, width, height, Math.min(shape === 'titled' ? 5 : 3, width / 5, height / 5));
    context.fill();
  }

  context.globalAlpha = 1;
  const font = style.fontFamily;
  for (const { x, y, width, height, shape, node } of boxes) {
    if (shape === 'frame' || width < 34 || height < TITLE_HEIGHT) continue;
    const titled = shape === 'titled';
    const room = width - 2 * PADDING;
    const size = formatSize(node.bytes, node.lowerBound);
    context.font = `${titled ? 600 : 500} 11px ${font}`;
    context.fillStyle = token(titled ? 'ink' : 'map-ink');
    const name = shorten(context, nodeName(node), room);
    if (name === null) continue;
    const nameWidth = context.measureText(name).width;
    const line = y + (titled || height < 24 ? TITLE_HEIGHT / 2 + 1 : 13);
    context.fillText(name, x + PADDING, line);

    context.font = `11px ${font}`;
    const sizeWidth = context.measureText(size).width;
    if (titled) context.fillStyle = token('ink-soft');
    if (!titled && height >= 38 && sizeWidth <= room) context.fillText(size, x + PADDING, line + 14);
    else if (nameWidth + PADDING + sizeWidth <= room) context.fillText(size, x + 2 * PADDING + nameWidth, line);
  }
}

/** `null` if too little would be left to be worth reading. */
function shorten(context: CanvasRenderingContext2D, text: string, room: number): string | null {
  const width = context.measureText(text).width;
  if (width <= room) return text;
  const characters = [...text];
  const cut = (length: number) => `${characters.slice(0, length).join('')}…`;
  let length = Math.floor((characters.length * room) / width);
  while (length > 1 && context.measureText(cut(length)).width > room) length--;
  return length < 5 ? null : cut(length);
}
