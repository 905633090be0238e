import { resolve } from 'node:path';
import envPaths from 'env-paths';

export function stateFolderPath(override?: string): string {
  return resolve(override || process.env.STOWAGE_STATE_DIR || envPaths('stowage', { suffix: '' }).data);
}
