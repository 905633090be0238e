import { Eye } from 'lucide-react';
import { useState } from 'react';
import { toFailure } from '../../../shared/failure.ts';
import { describeFailure, t } from '../../../shared/messages/index.ts';
import type { Item } from '../../../shared/model/item.ts';
import { call } from '../../engine/bridge.ts';
import { Button } from '../../parts/button.tsx';

/** Twice the widest that the pane gets, for dense screens. */
const LONGEST_SIDE = 720;

type Shown = { bitmap?: ImageBitmap; text: string };

/** The image is drawn on a canvas, so the page needs no `data:` or `blob:` address for it. */
async function load(path: string): Promise<Shown> {
  const preview = await call('folder.preview', { path });
  if (preview.outcome !== 'read') return { text: t(`window.explorer.preview.${preview.outcome}`) };
  const { content, width, height } = preview;
  const resizeWidth = Math.ceil(width * Math.min(1, LONGEST_SIDE / Math.max(width, height)));
  return createImageBitmap(new Blob([content]), { resizeWidth, resizeQuality: 'high' }).then(
    (bitmap) => ({ bitmap, text: t('window.explorer.preview.pixels', { width, height }) }),
    () => ({ text: t('window.explorer.preview.not-an-image') }),
  );
}

/** Nothing is read until the person asks. */
export function ImagePreview({ item: { path, name } }: { item: Item }) {
  const [shown, setShown] = useState<Shown>();
  function show(): void {
    setShown({ text: t('window.parts.loading') });
    load(path).then(setShown, (error) => setShown({ text: describeFailure(toFailure(error)) }));
  }
  const bitmap = shown?.bitmap;
  return (
    <div className="image-preview">
      {bitmap && (
        <canvas
          role="img"
          aria-label={t('window.explorer.preview.label', { name })}
          width={bitmap.width}
          height={bitmap.height}
          ref={(canvas) => canvas?.getContext('2d')?.drawImage(bitmap, 0, 0)}
        />
      )}
      {shown ? (
        <p className="soft" role="status">
          {shown.text}
        </p>
      ) : (
        <Button icon={Eye} onClick={show}>
          {t('window.explorer.preview.show')}
        </Button>
      )}
    </div>
  );
}
