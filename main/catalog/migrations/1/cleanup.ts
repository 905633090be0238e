export const cleanupTables = { catalog: '', state: '' };
