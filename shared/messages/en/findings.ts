import { reasons } from './reasons.ts';

export const findings = {
  reasons,
  policy: { safe: 'Safe', ask: 'Ask first', protected: 'Protected' },
  recoverability: {
    automatic: 'It is made again by itself when it is next needed.',
    rebuild: 'The next build makes it again.',
    download: 'It is downloaded again when it is next needed or installed.',
    'large-download': 'It has to be downloaded again, which can take long.',
    manual: 'You would have to get or make it again yourself.',
    none: 'Nothing makes it again.',
  },
  restoreWith: '{{how}} Run: {{command}}',
} as const;

export const findingsFailures = {
  'rules-syntax': 'Your rules in {{path}} were left out, because the file is not JSON: {{detail}}',
  'rules-field': 'Your rules in {{path}} were left out, because {{field}} is missing or not valid.',
  'rules-unknown-field': 'Your rules in {{path}} were left out, because there is no field {{field}}.',
  'rules-repeated': 'Your rules in {{path}} were left out, because {{field}} is used twice.',
  'rules-marker':
    'Your rules in {{path}} were left out, because {{field}} is missing. A rule needs “paths”, or “folders” with “beside” or “inside”: a name alone proves nothing.',
} as const;

export const findingsJobKinds = {} as const;
