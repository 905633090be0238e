import { BrowserWindow, nativeTheme, session } from 'electron';
import { t } from '../../shared/messages/index.ts';
import { APP_ORIGIN, builtFile, serveApp } from './app-protocol.ts';
import { lastPlacement, rememberPlacement } from './window-state.ts';

const MOST_RELOADS = 3;

export function openMainWindow(): BrowserWindow {
  // Without `persist:` the session is held in memory: all that Stowage remembers is in its databases.
  const pageSession = session.fromPartition('window');
  serveApp(pageSession);
  const placement = lastPlacement();
  const window = new BrowserWindow({
    title: t('window.shell.name'),
    icon: builtFile('..', 'assets', 'icon.png'),
    width: 1280,
    height: 800,
    ...placement?.bounds,
    minWidth: 900,
    minHeight: 560,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#17191d' : '#ffffff',
    webPreferences: {
      session: pageSession,
      preload: builtFile('preload', 'index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  if (placement?.maximized) window.maximize();
  rememberPlacement(window);
  const load = () => void window.loadURL(`${APP_ORIGIN}/index.html`).catch(console.error);
  let reloads = 0;
  window.webContents.on('render-process-gone', () => (reloads++ < MOST_RELOADS ? load() : window.close()));
  load();
  return window;
}

export function bringToFront(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  window.focus();
}
