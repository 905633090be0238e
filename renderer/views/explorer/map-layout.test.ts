import { expect, test } from 'vitest';
import { boxAt, layOutMap } from './map-layout.ts';

const AREA = { x: 0, y: 0, width: 900, height: 600 };
const file = (name, bytes) => ({ name, type: 'file', bytes });
const folder = (name, bytes, children) => ({ name, type: 'directory', bytes, children });
const share = ({ width, height }) => (width * height) / (AREA.width * AREA.height);

test('a folder’s area follows its own size, even when hard links make its children add up to more', () => {
  const linked = folder('linked', 100, [file('a', 100), file('b', 100)]);
  const boxes = layOutMap(folder('', 400, [linked, file('big', 300), file('empty', 0)]), AREA);
  expect(boxes.map(({ node }) => node.name)).toEqual(['big', 'linked', 'a', 'b']);
  expect(share(boxes[1])).toBeCloseTo(0.25, 1);
  expect(share(boxes[2]) + share(boxes[3])).toBeLessThan(share(boxes[1]));
  expect(boxAt(boxes, boxes[3].x, boxes[3].y).trail.map(({ name }) => name)).toEqual(['linked', 'b']);
});

test('a folder too small to open up is one tile', () => {
  const boxes = layOutMap(folder('', 9, [folder('narrow', 9, [file('a', 5), file('b', 4)])]), { ...AREA, width: 20 });
  expect(boxes).toMatchObject([{ shape: 'tile', node: { name: 'narrow' } }]);
});
