import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app, type BrowserWindow, screen } from 'electron';
import { fitInto, type Placement, placementSchema } from './placement.ts';

const file = () => join(app.getPath('userData'), 'placement.json');

/** Where the window last was, moved onto a screen that is there now. */
export function lastPlacement(): Placement | undefined {
  try {
    const { bounds, maximized } = placementSchema.parse(JSON.parse(readFileSync(file(), 'utf8')));
    return { bounds: fitInto(bounds, screen.getDisplayMatching(bounds).workArea), maximized };
  } catch {
    // A first launch, or a damaged file: the window opens at its usual size.
    return undefined;
  }
}

export function rememberPlacement(window: BrowserWindow): void {
  window.on('close', () => {
    const placement: Placement = { bounds: window.getNormalBounds(), maximized: window.isMaximized() };
    try {
      writeFileSync(file(), JSON.stringify(placement));
    } catch (error) {
      // A full disk must not keep the window from closing.
      console.error(error);
    }
  });
}
