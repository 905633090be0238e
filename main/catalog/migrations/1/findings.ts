export const findingsTables = { catalog: '', state: '' };
