import type { Provider } from '../../../shared/model/cloud.ts';

const NAMES: [Provider, RegExp][] = [
  ['onedrive', /^OneDrive/i],
  ['dropbox', /^Dropbox/i],
  ['google-drive', /^Google ?Drive/i],
  ['nextcloud', /^Nextcloud/i],
  ['icloud', /^iCloud/i],
  ['box', /^Box\b/i],
];

/** The provider behind a name that it gave to a folder, a drive or its entry in the registry. */
export const providerNamed = (name: string): Provider => NAMES.find(([, start]) => start.test(name))?.[0] ?? 'other';
