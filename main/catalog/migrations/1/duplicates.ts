export const duplicatesTables = {
  catalog: `
  -- A log of packed records, many to a row, each with a file's identity, times and hashes. Later ones win.
  CREATE TABLE file_hash (id INTEGER PRIMARY KEY AUTOINCREMENT, volume TEXT NOT NULL, records BLOB NOT NULL);

  -- The last comparison, a column of its copies or groups in each row, and the last backup check's summary.
  CREATE TABLE duplicate_result (part TEXT PRIMARY KEY, data BLOB NOT NULL);

  -- Lists that can be long and are only ever paged through, in pieces of JSON.
  CREATE TABLE duplicate_list (list TEXT NOT NULL, piece INTEGER NOT NULL, rows TEXT NOT NULL, PRIMARY KEY (list, piece));

  -- What a cleanup has moved away since the last comparison began.
  CREATE TABLE duplicate_moved (path BLOB PRIMARY KEY, moved INTEGER NOT NULL);
  `,
  state: `
  -- place is the root's volume and the names from its top, in JSON, so that a role follows a drive to a new mount point.
  CREATE TABLE root_role (place TEXT PRIMARY KEY, role TEXT NOT NULL);
  CREATE TABLE duplicate_keeper (content TEXT PRIMARY KEY, path BLOB NOT NULL);
  -- paths is a JSON array of the copies that the person has seen.
  CREATE TABLE duplicate_intent (content TEXT PRIMARY KEY, paths TEXT NOT NULL);
  `,
};
