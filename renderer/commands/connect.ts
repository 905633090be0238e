import { call, onNotice } from '../engine/bridge.ts';
import { usePreferences } from '../shell/preferences.ts';
import { COMMAND_STORES, type Command, commands } from './commands.ts';
import { keysOf } from './keys.ts';

/** Quick enough for a hand on its way to the menu, and it keeps a held arrow key from flooding the main process. */
const MENU_DELAY_MS = 100;

/** Feeds the native menu, and runs commands from it and from the keyboard. */
export function connectCommands(): void {
  onNotice('command', ({ id }) => run(commands().find((command) => command.id === id)));
  // Before the lists hear the key, since they take some of these for their own whatever is held with them.
  window.addEventListener('keydown', onKeyDown, { capture: true });

  let due: number | undefined;
  let sent = '';
  function sendMenu(): void {
    due = undefined;
    if (!usePreferences.getState().settings) return;
    const entries = commands().map(({ icon, run, ...entry }) => entry);
    const now = JSON.stringify(entries);
    if (now !== sent) call('desktop.showMenu', { entries }).catch(console.warn);
    sent = now;
  }
  for (const store of COMMAND_STORES) store.subscribe(() => (due ??= window.setTimeout(sendMenu, MENU_DELAY_MS)));
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.isComposing) return;
  const keys = keysOf(event);
  const isTyping = event.target instanceof HTMLElement && event.target.matches(':read-write');
  if (isTyping && /(Delete|Backspace)$/.test(keys)) return;
  const command = commands().find((one) => one.keys === keys);
  if (!command) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) run(command);
}

/** A dialog has to be answered first. */
function run(command: Command | undefined): void {
  if (command?.enabled && !document.querySelector('dialog:modal')) command.run();
}
