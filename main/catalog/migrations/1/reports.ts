export const reportsTables = {
  catalog: `
  -- What was learnt from reading one folder's files, in JSON: positions and hashes, and none of their text.
  CREATE TABLE examined_folder (path BLOB PRIMARY KEY, files TEXT NOT NULL);
  `,
  state: `
  -- Only the worker of the latest attempt may finish a run, and it must renew its lease before that expires.
  CREATE TABLE report (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT AS ('r' || number),
    state TEXT NOT NULL,
    request TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    operation TEXT,
    expires INTEGER NOT NULL,
    error TEXT,
    counts TEXT,
    created INTEGER NOT NULL,
    ended INTEGER
  );
  -- keys holds a hash for each finding, and then for each that was cut, by which the next report knows them again.
  CREATE TABLE report_body (report TEXT PRIMARY KEY, body TEXT NOT NULL, keys TEXT NOT NULL);
  -- The only table with words from a file. The patch is what the suggested edit does to its bytes.
  CREATE TABLE report_detail (
    report TEXT NOT NULL,
    finding TEXT NOT NULL,
    detail TEXT NOT NULL,
    patch TEXT,
    quoted TEXT,
    PRIMARY KEY (report, finding)
  );
  CREATE INDEX report_detail_quoted ON report_detail (quoted);
  CREATE TABLE note_scope (path BLOB PRIMARY KEY, scope TEXT NOT NULL);
  `,
};
