export const cleanupTables = {
  catalog: '',
  state: `
  -- looked is when its items were looked at, and since is the audit's last sequence before that.
  CREATE TABLE plan (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    digest TEXT NOT NULL,
    looked INTEGER NOT NULL,
    since INTEGER NOT NULL,
    approved INTEGER,
    refused TEXT NOT NULL
  );

  -- What the digest covers. It stands apart so that recording an outcome writes little, which counts on a full disk.
  CREATE TABLE frozen_item (plan TEXT NOT NULL, number INTEGER NOT NULL, frozen TEXT NOT NULL, UNIQUE (plan, number));

  -- From outcome on, it follows the audit, in the same transactions.
  CREATE TABLE plan_item (
    plan TEXT NOT NULL,
    number INTEGER NOT NULL,
    allocated REAL NOT NULL,
    reclaimable REAL NOT NULL,
    up_to INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    whereabouts TEXT NOT NULL,
    -- The action that was begun on it and has no outcome yet.
    intent TEXT,
    -- The sequence of an outcome that the catalog has yet to follow.
    untold INTEGER,
    problem TEXT,
    slot TEXT,
    UNIQUE (plan, number)
  );
  CREATE INDEX plan_item_waiting ON plan_item (whereabouts) WHERE whereabouts IN ('trash', 'trash-in-part');
  CREATE INDEX plan_item_open ON plan_item (plan) WHERE intent IS NOT NULL OR outcome = 'approved';
  CREATE INDEX plan_item_untold ON plan_item (untold) WHERE untold IS NOT NULL;

  -- A row goes when its digest is used.
  CREATE TABLE purge_offer (digest TEXT PRIMARY KEY, offer TEXT NOT NULL);

  CREATE TABLE audit (
    sequence INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    type TEXT NOT NULL,
    action TEXT NOT NULL,
    plan TEXT,
    detail TEXT NOT NULL
  );
  CREATE INDEX audit_plan ON audit (plan);
  CREATE TRIGGER audit_update BEFORE UPDATE ON audit BEGIN SELECT raise(ABORT, 'The audit is append-only.'); END;
  CREATE TRIGGER audit_delete BEFORE DELETE ON audit BEGIN SELECT raise(ABORT, 'The audit is append-only.'); END;
  `,
};
