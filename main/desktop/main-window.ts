import { BrowserWindow, Menu, nativeTheme, session } from 'electron';
import { t } from '../../shared/messages/index.ts';
import { APP_ORIGIN, builtFile, serveApp } from './app-protocol.ts';

const MOST_RELOADS = 3;

export function openMainWindow(): BrowserWindow {
  // Without `persist:` the session is held in memory: all that Stowage remembers is in its databases.
  const pageSession = session.fromPartition('window');
  serveApp(pageSession);
  const window = new BrowserWindow({
    title: t('window.shell.name'),
    icon: builtFile('..', 'assets', 'icon.png'),
    width: 1280,
    height: 800,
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

/** Electron's default menu links to the web. macOS needs one all the same, for Quit, Copy and Paste. */
export function replaceDefaultMenu(): void {
  const roles = [{ role: 'appMenu' }, { role: 'editMenu' }, { role: 'windowMenu' }] as const;
  Menu.setApplicationMenu(process.platform === 'darwin' ? Menu.buildFromTemplate([...roles]) : null);
}
