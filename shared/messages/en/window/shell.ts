export const shell = {
  name: 'Stowage',
  cannotStart: 'Stowage cannot start',
  sidebar: 'Views and places',
  tidy: 'Tidy up',
} as const;
