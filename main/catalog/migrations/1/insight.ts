export const insightTables = {
  catalog: `
  -- Its tree's top is the folder named import:ID. One that is not shown is being written, or waits to be deleted.
  CREATE TABLE import (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    shown INTEGER NOT NULL,
    imported INTEGER NOT NULL,
    source TEXT NOT NULL
  );
  `,
  state: '',
};
