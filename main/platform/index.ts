import { linux } from './linux/index.ts';
import type { Platform } from './platform.ts';

export const platform: Platform = linux;
