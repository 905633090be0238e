import * as z from 'zod/mini';

export const settingsSchema = z.strictObject({
  /** Open apps and other packages like folders, instead of showing each as one item. */
  scanPackages: z.boolean(),
  theme: z.enum(['system', 'light', 'dark']),
  language: z.enum(['system', 'en', 'zh-CN']),
  /** Whether sizes are written in powers of 1,000 or of 1,024. */
  units: z.enum(['decimal', 'binary']),
  /** Scan every approved root that is plugged in when the window opens. */
  rescanAtLaunch: z.boolean(),
  /** A program and its arguments, which reads a prompt on standard input. Only a report that asks for it runs it. */
  modelCommand: z.array(z.string().check(z.minLength(1))),
});
export type Settings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Settings = {
  scanPackages: false,
  theme: 'system',
  language: 'system',
  units: 'decimal',
  rescanAtLaunch: false,
  modelCommand: [],
};

export const PRESETS = ['system', 'node_modules', 'build', 'cache'] as const;
export type Preset = (typeof PRESETS)[number];

export interface Exclusion {
  pattern: string;
  /** The preset that it came with; `null` for the person's own. */
  preset: Preset | null;
  enabled: boolean;
}

export interface ExclusionPreview {
  /** Matches in the catalog, not counting those inside another match. */
  count: number;
  /** The size of the matches that have been scanned. Those already left out have no known size. */
  allocatedBytes: number;
  unknownSizeCount: number;
  /** The largest matches. */
  matches: { path: string; allocatedBytes: number | null }[];
}
