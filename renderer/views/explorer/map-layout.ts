import { hierarchy, treemap, treemapSquarify } from 'd3-hierarchy';
import type { MapNode } from '../../../shared/model/map.ts';

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Box extends Rect {
  node: MapNode;
  /** The nodes from the folder on screen down to this one, without that folder. */
  trail: MapNode[];
  /** A `frame` is a folder with boxes inside it, under its name if it is `titled`. */
  shape: 'tile' | 'frame' | 'titled';
}

export const TITLE_HEIGHT = 19;
const INSET = 3;
const SMALLEST_FRAME = 26;

/** Boxes in painting order: each folder comes before what it holds. */
export function layOutMap(folder: MapNode, area: Rect, above: MapNode[] = []): Box[] {
  // Level by level, since hard links can make a folder smaller than the sum of its children.
  const level = hierarchy(folder, (node) => (node === folder ? node.children?.filter(({ bytes }) => bytes > 0) : null))
    .sum((node) => (node === folder ? 0 : node.bytes))
    .sort((a, b) => Number(a.data.type === 'rest') - Number(b.data.type === 'rest') || b.data.bytes - a.data.bytes);
  const layout = treemap<MapNode>()
    .tile(treemapSquarify.ratio(1.2))
    .size([area.width, area.height])
    .paddingInner(above.length === 0 ? 4 : above.length === 1 ? 2 : 1)
    .round(true);

  return (layout(level).children ?? []).flatMap(({ data: node, x0, y0, x1, y1 }) => {
    const rect = { x: area.x + x0, y: area.y + y0, width: x1 - x0, height: y1 - y0 };
    if (rect.width < 1 || rect.height < 1) return [];
    const trail = [...above, node];
    const shape = shapeOf(node, rect);
    if (shape === 'tile') return [{ ...rect, node, trail, shape }];
    const [top, side] = shape === 'titled' ? [TITLE_HEIGHT, INSET] : [0, 0];
    const inner = { x: rect.x + side, y: rect.y + top, width: rect.width - 2 * side, height: rect.height - top - side };
    return [{ ...rect, node, trail, shape }, ...layOutMap(node, inner, trail)];
  });
}

function shapeOf(node: MapNode, { width, height }: Rect): Box['shape'] {
  const hasDetail = node.children?.some(({ type, bytes }) => type !== 'rest' && bytes > 0);
  if (!hasDetail || Math.min(width, height) < SMALLEST_FRAME) return 'tile';
  return width >= 56 && height >= 48 ? 'titled' : 'frame';
}

/** The innermost box at a point. */
export const boxAt = (boxes: Box[], x: number, y: number): Box | undefined =>
  boxes.findLast((box) => x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height);
