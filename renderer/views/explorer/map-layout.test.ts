import { expect, test } from 'vitest';
import { boxAt, layOutMap } from './map-layout.ts';

const AREA = { x: 0, y: 0, width: 900, height: 600 };
const file = (name, bytes, contentType) => ({ name, type: 'file', bytes, contentType });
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

test('a folder too small to open up takes the colour of most of its bytes', () => {
  const mixed = folder('mixed', 9, [file('a', 4, 'video/mp4'), file('b', 3, 'image/png'), file('c', 2, 'image/gif')]);
  const boxes = layOutMap(folder('', 9, [mixed]), { ...AREA, width: 20 });
  expect(boxes).toMatchObject([{ shape: 'tile', kind: 'image' }]);
});
