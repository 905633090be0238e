import type { Handle } from './opener.ts';

/** Goes down from an open folder one step at a time, closing each folder behind it, also on failure. */
export function descend<Step>(
  top: Handle,
  steps: Step[],
  open: (parent: Handle, step: Step, isLast: boolean) => Handle,
  close: (folder: Handle) => void,
): Handle {
  return steps.reduce((parent, step, index) => {
    try {
      return open(parent, step, index === steps.length - 1);
    } finally {
      close(parent);
    }
  }, top);
}
