export const places = {
  title: 'Add a place',
  welcome: 'Where did your space go?',
  intro: 'Pick a place to scan. Nothing in it is read until you approve it.',
  found: 'Places on this computer',
  approved: 'Approved',
  free: '{{free}} free of {{total}}',
  noCapacity: 'Capacity not known',
  choose: 'Choose a folder…',
  orDrop: 'or drop one on this window',
  settingsFirst: 'Set what to leave out first',
} as const;
