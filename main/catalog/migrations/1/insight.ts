export const insightTables = { catalog: '', state: '' };
