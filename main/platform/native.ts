import { createRequire } from 'node:module';
import { once } from './once.ts';

export const koffi = once((): typeof import('koffi') => createRequire(import.meta.url)('koffi'));
