export const insightTables = {
  catalog: `
  -- Its tree's top is the folder named import:ID. One that is not shown is being written, or waits to be deleted.
  CREATE TABLE import (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    shown INTEGER NOT NULL,
    imported INTEGER NOT NULL,
    source TEXT NOT NULL
  );

  -- What is below a large folder, by type and by day. A state of 0 means that something there has changed since.
  CREATE TABLE folder_sums (
    folder INTEGER NOT NULL,
    packages_open INTEGER NOT NULL,
    state INTEGER NOT NULL,
    sums TEXT,
    PRIMARY KEY (folder, packages_open)
  );
  CREATE TRIGGER folder_sums_age AFTER UPDATE ON folder
    BEGIN UPDATE folder_sums SET state = 0 WHERE folder = new.id AND state != 0; END;
  CREATE TRIGGER folder_sums_go AFTER DELETE ON folder
    BEGIN DELETE FROM folder_sums WHERE folder = old.id; END;
  `,
  state: '',
};
