import type { WindowInput, WindowName, WindowResult } from '../../shared/contract/desktop.ts';
import { toFailure } from '../../shared/failure.ts';
import { describeFailure } from '../../shared/messages/index.ts';
import { showToast } from '../parts/toasts.tsx';
import { announce, call, onNotice } from './bridge.ts';

/** Does what the person asked for, and refreshes what is on screen. A failure is shown, and gives `undefined`. */
export async function act<Name extends WindowName>(
  name: Name,
  input: WindowInput<Name>,
): Promise<WindowResult<Name> | undefined> {
  try {
    return await call(name, input);
  } catch (error) {
    showToast('danger', describeFailure(toFailure(error)));
    return undefined;
  } finally {
    announce({ type: 'catalog' });
  }
}

onNotice('warning', ({ warning }) => showToast('warning', describeFailure(warning)));
