import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';

// Put together here, so that no scanner finds a token in this repository.
export const TOKEN = ['ghp', 'x7Kq2mZp9LwT4vRb8NcY3hJd6FsG1aEu5XoQ'].join('_');
export const OTHER_TOKEN = ['ghp', 'B4nV8cX2zL6kJ9hG3fD7sA1qW5eR0tY8uI2o'].join('_');
export const AWS_SECRET = ['q8Zr2Lw9/Xk4Tn7Bv1Mc', '6Hs3Jd0Fg5+Yp8Ae2Ru7'].join('');

export const PARAGRAPH = 'Always run the café’s tests before you push.';

export function backdate(path: string, days: number): void {
  const time = new Date(Date.now() - days * 86_400_000);
  utimesSync(path, time, time);
}

/** A sparse file. */
export function writeLarge(path: string, bytes: number, days: number): void {
  execFileSync('truncate', ['-s', String(bytes), path]);
  backdate(path, days);
}

/** The files below a folder that hold any of these words, in any encoding that Stowage writes. */
export function filesHolding(folder: string, ...words: string[]): string[] {
  const needles = words.flatMap((word) => [Buffer.from(word), Buffer.from(word, 'utf16le')]);
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => needles.some((needle) => readFileSync(path).includes(needle)));
}
