import type { Provider } from './cloud.ts';
import type { Totals } from './item.ts';

export type RootKind = 'home' | 'disk' | 'external' | 'network' | 'cloud' | 'folder';

export interface Capacity {
  totalBytes: number;
  usedBytes: number;
  freeBytes: number;
}

/** A place that can be approved. Finding it reads nothing inside it. */
export interface RootCandidate {
  path: string;
  /** A short label: the folder's, the volume's or the account's name. */
  name: string;
  kind: RootKind;
  provider: Provider | null;
  approved: boolean;
  /** Of the volume that holds it; unknown on a network or cloud mount, where asking can hang. */
  capacity: Capacity | null;
}

export interface Root extends RootCandidate {
  /** Whether its volume is mounted now. The last scan can be browsed either way. */
  available: boolean;
  /** The approved root whose totals already hold this one. */
  inside: string | null;
  /** `null` until a scan has listed it. */
  totals: Totals | null;
  scannedAt: string | null;
  errorCount: number;
  /** A scan stopped early, and can be resumed. */
  unfinished: boolean;
}

/** What a rescan of everything reads: the roots that are plugged in, each once. */
export const scannablePaths = (roots: Root[]): string[] =>
  roots.filter(({ available, inside }) => available && !inside).map(({ path }) => path);
