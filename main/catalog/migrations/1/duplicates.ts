export const duplicatesTables = { catalog: '', state: '' };
