import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Bridge, Channels } from '../shared/contract/desktop.ts';

const channels: Channels = { request: 'stowage:request', notice: 'stowage:notice' };

const bridge: Bridge<File> = {
  request: (name, input) => ipcRenderer.invoke(channels.request, JSON.stringify({ name, input })),
  onNotice(listener) {
    ipcRenderer.on(channels.notice, (_event, notice) => listener(notice));
  },
  pathOf: (file) => webUtils.getPathForFile(file),
};

contextBridge.exposeInMainWorld('stowage', bridge);
