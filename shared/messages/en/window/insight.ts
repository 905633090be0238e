export const insight = {
  title: 'Overview',
  doing: { import: 'Importing', export: 'Exporting', sweep: 'Removing an import' },
  entries: 'Entries',
  written: 'Written',
} as const;
