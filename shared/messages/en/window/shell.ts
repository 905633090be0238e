export const shell = {
  name: 'Stowage',
  cannotStart: 'Stowage cannot start',
  sidebar: 'Views and places',
} as const;
