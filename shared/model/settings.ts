import * as z from 'zod/mini';

export const settingsSchema = z.strictObject({
  /** Open apps and other packages like folders, instead of showing each as one item. */
  scanPackages: z.boolean(),
  theme: z.enum(['system', 'light', 'dark']),
});
export type Settings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Settings = { scanPackages: false, theme: 'system' };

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
