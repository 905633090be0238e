export const cleanup = {
  title: 'Trash',
} as const;
