export const findingsTables = {
  catalog: `
  -- What the last pass found. The id is a path or a tool's own id, and the item is its evidence in JSON.
  -- A finding that was moved to the trash is kept, so that an undo brings it back.
  CREATE TABLE finding (id BLOB PRIMARY KEY, checked INTEGER NOT NULL, moved INTEGER NOT NULL, item TEXT NOT NULL);
  CREATE TABLE finding_pass (id INTEGER PRIMARY KEY CHECK (id = 1), pass TEXT NOT NULL);
  `,
  state: `
  -- The paths that the person protected, and the findings that they dismissed.
  CREATE TABLE choice (choice TEXT NOT NULL, subject BLOB NOT NULL, PRIMARY KEY (choice, subject)) WITHOUT ROWID;
  `,
};
