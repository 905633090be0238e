export const journalTables = `
  CREATE TABLE job (
    id INTEGER PRIMARY KEY,
    operation TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    lanes TEXT NOT NULL,
    state TEXT NOT NULL,
    cancelled INTEGER NOT NULL DEFAULT 0,
    pid INTEGER,
    request TEXT NOT NULL,
    progress TEXT,
    result TEXT,
    failure TEXT,
    created INTEGER NOT NULL,
    ended INTEGER
  );
  CREATE TABLE event (
    sequence INTEGER PRIMARY KEY AUTOINCREMENT,
    operation TEXT NOT NULL,
    at INTEGER NOT NULL,
    type TEXT NOT NULL,
    payload TEXT NOT NULL
  );
  -- Part of every cursor, so that one from another journal is not taken for ours.
  CREATE TABLE stream AS SELECT lower(hex(randomblob(4))) AS id;
  `;
