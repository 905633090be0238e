import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';

/**
 * Makes `folder` appear complete or not at all, even if this is interrupted or runs twice at once.
 * @param {string} folder
 * @param {(scratch: string) => string} prepare Returns the finished folder, somewhere inside `scratch`.
 */
export function createWhole(folder, prepare) {
  if (existsSync(folder)) return;
  mkdirSync(dirname(folder), { recursive: true });
  const scratch = mkdtempSync(`${folder}-partial-`);
  try {
    renameSync(prepare(scratch), folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
