export const reportsTables = { catalog: '', state: '' };
