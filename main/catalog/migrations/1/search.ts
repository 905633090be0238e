export const searchTables = { catalog: '', state: '' };
