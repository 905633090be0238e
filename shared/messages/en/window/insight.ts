export const insight = {
  title: 'Overview',
} as const;
