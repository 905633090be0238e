import { app, nativeTheme } from 'electron';
import type { Call } from '../../shared/contract/index.ts';
import { displayOf, type Language, systemLanguage } from '../../shared/display.ts';
import { setDisplay } from '../../shared/messages/index.ts';
import { scannablePaths } from '../../shared/model/root.ts';
import type { Settings } from '../../shared/model/settings.ts';

export const desktopLanguage = (): Language =>
  systemLanguage(process.env, () => app.getPreferredSystemLanguages()[0] ?? '');

export function followSettings(settings: Settings): Promise<void> {
  // The page's colours follow `prefers-color-scheme`, so this one switch themes it and the native frame alike.
  if (nativeTheme.themeSource !== settings.theme) nativeTheme.themeSource = settings.theme;
  return setDisplay(displayOf(settings, desktopLanguage));
}

export async function rescanIfWanted(call: Call): Promise<void> {
  if (!(await call('settings.get', {})).rescanAtLaunch) return;
  const paths = scannablePaths((await call('roots.list', {})).roots);
  if (paths.length > 0) await call('scan.start', { paths });
}
