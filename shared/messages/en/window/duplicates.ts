export const duplicates = {
  title: 'Duplicates',
} as const;
