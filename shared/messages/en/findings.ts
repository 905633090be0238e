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

export const findingsFailures = {} as const;

export const findingsJobKinds = {} as const;
