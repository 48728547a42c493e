-- Times are milliseconds since 1970. Ids are random, values that change carry the time of the
-- change, and deletions leave a mark, so that two machines' stores can be merged.

CREATE TABLE chats (
  id         TEXT PRIMARY KEY,
  title      TEXT NOT NULL,
  workspace  TEXT,
  composer   TEXT NOT NULL DEFAULT '',
  created_at INTEGER NOT NULL,
  updated_at INTEGER NOT NULL,
  deleted_at INTEGER
) STRICT;

CREATE TABLE messages (
  id         TEXT PRIMARY KEY,
  chat       TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
  position   INTEGER NOT NULL,
  body       TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  updated_at INTEGER NOT NULL,
  UNIQUE (chat, position)
) STRICT;

CREATE TABLE artifacts (
  id         TEXT PRIMARY KEY,
  title      TEXT NOT NULL,
  slug       TEXT NOT NULL,
  titled_at  INTEGER NOT NULL,
  chat       TEXT REFERENCES chats ON DELETE SET NULL,
  workspace  TEXT,
  latest     INTEGER NOT NULL,
  created_at INTEGER NOT NULL,
  updated_at INTEGER NOT NULL,
  deleted_at INTEGER
) STRICT;
CREATE INDEX artifacts_by_change ON artifacts (updated_at, id);
CREATE INDEX artifacts_by_workspace ON artifacts (workspace, updated_at, id);
CREATE INDEX artifacts_by_slug ON artifacts (slug);
CREATE INDEX artifacts_by_chat ON artifacts (chat);
CREATE INDEX artifacts_in_trash ON artifacts (deleted_at) WHERE deleted_at IS NOT NULL;

CREATE TABLE blobs (
  hash TEXT PRIMARY KEY,
  data BLOB NOT NULL
) STRICT;

-- `number` is this machine's label for a version; `parent` is its place in history.
CREATE TABLE versions (
  id         TEXT PRIMARY KEY,
  artifact   TEXT NOT NULL REFERENCES artifacts ON DELETE CASCADE,
  number     INTEGER NOT NULL,
  parent     TEXT,
  author     TEXT NOT NULL,
  kind       TEXT NOT NULL,
  entry      TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  UNIQUE (artifact, number)
) STRICT;

CREATE TRIGGER versions_never_change BEFORE UPDATE ON versions
BEGIN
  SELECT RAISE(ABORT, 'a version never changes');
END;

CREATE TABLE verdicts (
  version    TEXT PRIMARY KEY REFERENCES versions ON DELETE CASCADE,
  verdict    TEXT NOT NULL,
  findings   TEXT NOT NULL,
  updated_at INTEGER NOT NULL
) STRICT;

-- A page that failed its check, with the request that brought it.
CREATE TABLE drafts (
  id         TEXT PRIMARY KEY,
  kind       TEXT NOT NULL,
  entry      TEXT NOT NULL,
  intent     TEXT NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;

-- The manifest of a version or a draft. Paths under `.vitrine/` are what it ran with (libraries
-- and compiled files); the others are what its author wrote.
CREATE TABLE files (
  owner TEXT NOT NULL,
  path  TEXT NOT NULL,
  hash  TEXT NOT NULL REFERENCES blobs,
  size  INTEGER NOT NULL,
  PRIMARY KEY (owner, path)
) STRICT, WITHOUT ROWID;
CREATE INDEX files_by_hash ON files (hash);

CREATE TRIGGER files_never_change BEFORE UPDATE ON files
BEGIN
  SELECT RAISE(ABORT, 'a manifest never changes');
END;

CREATE TRIGGER version_takes_its_files AFTER DELETE ON versions
BEGIN
  DELETE FROM files WHERE owner = old.id;
END;

CREATE TRIGGER draft_takes_its_files AFTER DELETE ON drafts
BEGIN
  DELETE FROM files WHERE owner = old.id;
END;

-- What a page saved. A NULL value marks a removed key.
CREATE TABLE state (
  artifact   TEXT NOT NULL REFERENCES artifacts ON DELETE CASCADE,
  area       TEXT NOT NULL,
  key        TEXT NOT NULL,
  size       INTEGER NOT NULL,
  updated_at INTEGER NOT NULL,
  value      TEXT,
  PRIMARY KEY (artifact, area, key)
) STRICT;

-- The tables below stay on this machine.

CREATE TABLE faults (
  id       INTEGER PRIMARY KEY,
  artifact TEXT NOT NULL REFERENCES artifacts ON DELETE CASCADE,
  version  INTEGER NOT NULL,
  problem  TEXT NOT NULL,
  at       INTEGER NOT NULL
) STRICT;
CREATE INDEX faults_by_artifact ON faults (artifact);

CREATE TABLE hosts (
  artifact   TEXT NOT NULL REFERENCES artifacts ON DELETE CASCADE,
  host       TEXT NOT NULL,
  standing   TEXT NOT NULL,
  updated_at INTEGER NOT NULL,
  PRIMARY KEY (artifact, host)
) STRICT;

-- How a producer finds an artifact again: by the path or the MCP connection it came from.
CREATE TABLE handles (
  handle   TEXT NOT NULL,
  artifact TEXT NOT NULL REFERENCES artifacts ON DELETE CASCADE,
  at       INTEGER NOT NULL,
  PRIMARY KEY (handle, artifact)
) STRICT;
CREATE INDEX handles_by_artifact ON handles (artifact);

CREATE TABLE agent_sessions (
  chat    TEXT PRIMARY KEY REFERENCES chats ON DELETE CASCADE,
  agent   TEXT NOT NULL,
  session TEXT NOT NULL
) STRICT;

-- The reader's text size and theme.
CREATE TABLE reading (
  key   TEXT PRIMARY KEY,
  value TEXT NOT NULL
) STRICT;

-- Messages from a page, or about one, for its agent.
CREATE TABLE dispatches (
  id           TEXT PRIMARY KEY,
  artifact     TEXT NOT NULL REFERENCES artifacts ON DELETE CASCADE,
  text         TEXT NOT NULL,
  created_at   INTEGER NOT NULL,
  delivered_at INTEGER
) STRICT;
CREATE INDEX dispatches_by_artifact ON dispatches (artifact);
CREATE INDEX dispatches_waiting ON dispatches (created_at) WHERE delivered_at IS NULL;
