import { type BrowserWindow, dialog } from 'electron';
import { t } from '../../shared/messages/index.ts';
import { EXPORT_ENDINGS, type ExportFormat } from '../../shared/model/transfer.ts';

const UNFIT_FOR_A_NAME = /[^\p{L}\p{N} ._-]/gu;

export async function chooseImport(window: BrowserWindow): Promise<string | undefined> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    properties: ['openFile', 'dontAddToRecent'],
    filters: [
      { name: t('window.roots.files.exports'), extensions: [EXPORT_ENDINGS.stowage, EXPORT_ENDINGS.ncdu] },
      { name: t('window.roots.files.all'), extensions: ['*'] },
    ],
  });
  return filePaths[0];
}

export async function chooseExport(window: BrowserWindow, name: string, as: ExportFormat): Promise<string | undefined> {
  const { filePath } = await dialog.showSaveDialog(window, {
    defaultPath: `${name.replace(UNFIT_FOR_A_NAME, '_')}.${EXPORT_ENDINGS[as]}`,
    properties: ['showOverwriteConfirmation', 'createDirectory', 'dontAddToRecent'],
    filters: [{ name: t(`window.roots.files.${as}`), extensions: [EXPORT_ENDINGS[as]] }],
  });
  return filePath || undefined;
}
