import { resolve } from 'node:path';
import { StowageError } from '../../shared/failure.ts';

export interface LaunchOptions {
  stateDir: string | undefined;
  /** A folder to offer for approval. */
  offer: string | undefined;
}

/** Chromium's own switches share the command line, so anything else on it is left alone. */
export function readLaunchOptions(argv: string[]): LaunchOptions {
  const option = (flag: string) => argv.findLast((word) => word.startsWith(flag))?.slice(flag.length);
  const offer = option('--offer=');
  return { stateDir: option('--state-dir='), offer: offer === undefined ? undefined : resolve(parseOffer(offer)) };
}

/** Arguments are decoded as UTF-8, so a path with other bytes survives only as JSON escapes. */
function parseOffer(json: string): string {
  try {
    const path: unknown = JSON.parse(json);
    if (typeof path === 'string' && path) return path;
  } catch {
    // Reported below, like any other value that is not a path.
  }
  throw new StowageError('bad-request', { detail: `--offer=${json}` }, 'usage');
}
