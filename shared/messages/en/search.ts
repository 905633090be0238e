export const search = {
  about: 'find files and folders by name, in the last scans',
  text: 'words that must all be in the name, or a glob such as "*.iso"',
  largestAbout: 'list the largest files',
  options: {
    minSize: 'at least this large, such as 1.5gb or "500 MiB"',
    maxSize: 'at most this large',
    olderThan: 'last modified before this, such as "6 months" or 2024-03-15',
    newerThan: 'modified since this',
    type: 'only these types, separated by commas: {{choices}}',
    cloud: 'only these cloud states, separated by commas: {{choices}}',
    size: 'the size to go by: space on disk, or the files’ lengths',
  },
  notAChoice: 'The choices are {{choices}}.',
  matches_one: '{{count, number}} match.',
  matches_other: '{{count, number}} matches.',
  matching: 'Matching',
  none: 'Nothing matches.',
  scanned: 'Scanned {{age}}.',
  neverScanned: 'Nothing here has been scanned yet. Run “stowage scan” with a folder.',
  partial: 'Not everything here has been read, so there may be more. See “stowage coverage”.',
  more: 'Add --after {{next}} for the next page.',
} as const;

export const searchFailures = {
  'bad-size': '“{{text}}” is not a size. Write it like 500 MB, 1.5gb or 2 GiB.',
  'bad-time': '“{{text}}” is not an age or a date. Write it like 30 days, 6 months or 2024-03-15.',
  'too-many-stars': 'A search can have {{most}} stars (*) at most.',
} as const;
