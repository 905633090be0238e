import './treemap.css';
import { type MouseEvent, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { KIND_NAMES, kindColor } from '../../../shared/content-kind.ts';
import { formatSize } from '../../../shared/format.ts';
import { t } from '../../../shared/messages/index.ts';
import type { MapNode } from '../../../shared/model/item.ts';
import { useSize } from '../../parts/use-size.ts';
import { type Box, boxAt, layOutMap } from './map-layout.ts';
import { nodeName, paintMap } from './map-paint.ts';

interface TreemapProps {
  folder: MapNode | undefined;
  /** Names of the folder's own children, as in the list. */
  selected: string | null;
  highlighted: string | null;
  onSelect(name: string | null): void;
  onPoint(name: string | null): void;
  onOpen(trail: MapNode[]): void;
}

/** The list's row for a box: the outermost box around it. The merged small items have none. */
const rowOf = (box: Box | undefined) => (box?.trail[0] && box.trail[0].type !== 'rest' ? box.trail[0].name : null);

export function Treemap({ folder, selected, highlighted, onSelect, onPoint, onOpen }: TreemapProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width, height } = useSize(canvas);
  const [pointer, setPointer] = useState<{ x: number; y: number } | null>(null);
  const boxes = useMemo(
    () => (folder ? layOutMap(folder, { x: 0, y: 0, width, height }) : []),
    [folder, width, height],
  );
  usePainting(canvas, boxes);

  const boxUnder = ({ nativeEvent }: MouseEvent) => boxAt(boxes, nativeEvent.offsetX, nativeEvent.offsetY);
  const rowBox = (name: string | null) => (name === null ? undefined : boxes.find((box) => rowOf(box) === name));
  const pointed = pointer ? boxAt(boxes, pointer.x, pointer.y) : undefined;
  return (
    <div className="treemap">
      <div>
        <canvas
          ref={canvas}
          role="img"
          aria-label={t('window.explorer.map')}
          onClick={(event) => onSelect(rowOf(boxUnder(event)))}
          onDoubleClick={(event) => onOpen(boxUnder(event)?.trail ?? [])}
          onPointerMove={(event) => {
            setPointer({ x: event.nativeEvent.offsetX, y: event.nativeEvent.offsetY });
            onPoint(rowOf(boxUnder(event)));
          }}
          onPointerLeave={() => {
            setPointer(null);
            onPoint(null);
          }}
        />
        {folder && width > 0 && boxes.length === 0 && <p className="soft">{t('window.explorer.noSpace')}</p>}
        <Outline box={pointed ?? rowBox(highlighted)} look="pointed" />
        <Outline box={rowBox(selected)} look="selected" />
        {pointer && pointed && <Tooltip box={pointed} x={pointer.x / width} y={pointer.y / height} />}
      </div>
      <ul className="map-key soft" aria-label={t('window.explorer.key')}>
        {KIND_NAMES.map((kind) => (
          <li key={kind}>
            <span style={{ background: kindColor(kind) }} />
            {t(`window.explorer.kind.${kind}`)}
          </li>
        ))}
      </ul>
    </div>
  );
}

/** Paints again when the theme changes, or the window moves to a screen of another density. */
function usePainting(canvas: { current: HTMLCanvasElement | null }, boxes: Box[]): void {
  useLayoutEffect(() => {
    let watched: MediaQueryList[] = [];
    const unwatch = () => {
      for (const media of watched) media.onchange = null;
    };
    function paint() {
      if (canvas.current) paintMap(canvas.current, boxes);
      unwatch();
      watched = ['(prefers-color-scheme: dark)', `(resolution: ${devicePixelRatio}dppx)`].map((q) => matchMedia(q));
      for (const media of watched) media.onchange = paint;
    }
    paint();
    return unwatch;
  }, [canvas, boxes]);
}

function Outline({ box, look }: { box: Box | undefined; look: 'pointed' | 'selected' }) {
  if (!box) return null;
  const { x: left, y: top, width, height } = box;
  return <span className="map-outline" data-look={look} style={{ left, top, width, height }} />;
}

/** `x` and `y` are shares of the map. Shifting by the same share of its own width keeps the tooltip inside. */
function Tooltip({ box: { node, trail, kind }, x, y }: { box: Box; x: number; y: number }) {
  const translate = `${-100 * x}% ${y > 0.7 ? 'calc(-100% - 12px)' : '22px'}`;
  const facts = [formatSize(node.bytes, node.lowerBound)];
  if (node.type === 'file') facts.push(t(`window.explorer.kind.${kind}`));
  if (node.type === 'directory') facts.push(t('window.explorer.folder'));
  return (
    <div className="map-tooltip" role="tooltip" style={{ left: `${100 * x}%`, top: `${100 * y}%`, translate }}>
      {trail.length > 1 && <p className="soft clip">{trail.slice(0, -1).map(nodeName).join(' › ')}</p>}
      <h2 className="clip">{nodeName(node)}</h2>
      <p className="digits">{facts.join(' · ')}</p>
    </div>
  );
}
