export const stateMigrations = [
  `
  -- volume is the volume as last seen, in JSON; mount is where it was mounted then.
  CREATE TABLE root (path BLOB PRIMARY KEY, volume TEXT NOT NULL, mount BLOB NOT NULL, approved INTEGER NOT NULL);
  -- The person's own patterns, and their choices about the presets' patterns.
  CREATE TABLE exclusion (pattern BLOB PRIMARY KEY, enabled INTEGER NOT NULL);
  CREATE TABLE setting (name TEXT PRIMARY KEY, value TEXT NOT NULL);
  `,
];
