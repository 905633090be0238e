import { type RefObject, useLayoutEffect, useRef } from 'react';
import { joinPath } from '../../engine/paths.ts';
import type { Box } from './map-layout.ts';

const ZOOM = { duration: 200, easing: 'cubic-bezier(0.2, 0, 0, 1)' };

interface Shown {
  path: string | undefined;
  boxes: Box[];
}

const boxOf = (path: string | undefined, { path: top = '', boxes }: Shown) =>
  boxes.find(
    ({ node, trail }) => node.type === 'directory' && joinPath(top, ...trail.map(({ name }) => name)) === path,
  );

/** Grows a folder's map out of its box, and shrinks it back in, so that the eye keeps its place. */
export function useZoom(canvas: RefObject<HTMLElement | null>, path: string | undefined, boxes: Box[]): void {
  const last = useRef<Shown>({ path, boxes });
  useLayoutEffect(() => {
    const [before, now] = [last.current, { path, boxes }];
    last.current = now;
    if (before.path === path || !canvas.current || matchMedia('(prefers-reduced-motion: reduce)').matches) return;
    const inward = boxOf(path, before);
    const box = inward ?? boxOf(before.path, now);
    if (!box) return;
    const { clientWidth, clientHeight } = canvas.current;
    const intoBox = new DOMMatrix([box.width / clientWidth, 0, 0, box.height / clientHeight, box.x, box.y]);
    canvas.current.animate({ transform: [String(inward ? intoBox : intoBox.inverse()), 'none'] }, ZOOM);
  }, [canvas, path, boxes]);
}
