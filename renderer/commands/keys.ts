export const IS_MAC = navigator.userAgent.includes('Macintosh');

/** The key that most shortcuts start with. */
export const MOD = IS_MAC ? 'Cmd' : 'Ctrl';

const MAC_SIGNS: Record<string, string> = { Cmd: '⌘', Shift: '⇧', Enter: '↩', Backspace: '⌫' };

/** A key press as a shortcut is written, such as `Ctrl+Shift+R`. */
export function keysOf({ key, code, metaKey, ctrlKey, altKey, shiftKey }: KeyboardEvent): string {
  // A layout may have no Latin letters, or its digits under Shift. The key's place then stands for it.
  const byPlace = code.startsWith('Digit') || (code.startsWith('Key') && !/^[ -~]+$/.test(key));
  const name = byPlace ? code.slice(-1) : key.length === 1 ? key.toUpperCase() : key;
  return [metaKey && 'Cmd', ctrlKey && 'Ctrl', altKey && 'Alt', shiftKey && 'Shift', name].filter(Boolean).join('+');
}

export const showKeys = (keys: string): string =>
  IS_MAC
    ? keys
        .split('+')
        .map((key) => MAC_SIGNS[key] ?? key)
        .join('')
    : keys;
