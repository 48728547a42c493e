-- Times are milliseconds since 1970. Ids are random, values that change carry the time of the
-- change, and deletions leave a mark, so that two machines' stores can be merged.

CREATE TABLE chats (
  id         TEXT PRIMARY KEY,
  title      TEXT NOT NULL,
  workspace  TEXT,
  agent      TEXT,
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
  imported   INTEGER NOT NULL DEFAULT 0,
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

-- A comment is a draft until `sent_at`. `dispatch` is the message that it went in.
CREATE TABLE comments (
  id           TEXT PRIMARY KEY,
  artifact     TEXT NOT NULL REFERENCES artifacts ON DELETE CASCADE,
  version      TEXT NOT NULL,
  intent       TEXT NOT NULL,
  text         TEXT NOT NULL,
  anchor       TEXT NOT NULL,
  reply        TEXT,
  resolved     INTEGER NOT NULL DEFAULT 0,
  dispatch     TEXT,
  sent_at      INTEGER,
  created_at   INTEGER NOT NULL,
  updated_at   INTEGER NOT NULL,
  deleted_at   INTEGER
) STRICT;
CREATE INDEX comments_by_artifact ON comments (artifact);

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

-- Messages for an artifact's agent: reviews, and what a page sends. A quiet one starts no turn.
CREATE TABLE dispatches (
  id           TEXT PRIMARY KEY,
  artifact     TEXT NOT NULL REFERENCES artifacts ON DELETE CASCADE,
  chat         TEXT,
  quiet        INTEGER NOT NULL,
  text         TEXT NOT NULL,
  pictures     TEXT NOT NULL,
  created_at   INTEGER NOT NULL
) STRICT;
CREATE INDEX dispatches_by_artifact ON dispatches (artifact);

-- What the stage saw at a comment's anchor in a later version.
CREATE TABLE sightings (
  comment  TEXT NOT NULL REFERENCES comments ON DELETE CASCADE,
  version  INTEGER NOT NULL,
  sighting TEXT NOT NULL,
  PRIMARY KEY (comment, version)
) STRICT;

-- A comment that is being typed, in the following window (pin 0) or in a pinned one.
CREATE TABLE composers (
  artifact TEXT NOT NULL REFERENCES artifacts ON DELETE CASCADE,
  pin      INTEGER NOT NULL,
  text     TEXT NOT NULL,
  PRIMARY KEY (artifact, pin)
) STRICT;

-- The last version that an agent knows of, when the person has made later ones.
CREATE TABLE unseen (
  artifact TEXT PRIMARY KEY REFERENCES artifacts ON DELETE CASCADE,
  known    INTEGER NOT NULL
) STRICT;

-- Where an artifact's following view is. With no place, the person closed it at `version`.
CREATE TABLE places (
  artifact TEXT PRIMARY KEY REFERENCES artifacts ON DELETE CASCADE,
  place    TEXT,
  version  INTEGER NOT NULL
) STRICT;

-- The open windows, as one row of JSON.
CREATE TABLE desk (
  id      INTEGER PRIMARY KEY CHECK (id = 1),
  windows TEXT NOT NULL
) STRICT;

CREATE TABLE thumbnails (
  artifact TEXT PRIMARY KEY REFERENCES artifacts ON DELETE CASCADE,
  version  INTEGER NOT NULL,
  png      BLOB NOT NULL
) STRICT;

-- The secret in an artifact's browser address.
CREATE TABLE keys (
  artifact TEXT PRIMARY KEY REFERENCES artifacts ON DELETE CASCADE,
  key      TEXT NOT NULL UNIQUE
) STRICT;

-- Each artifact's title and newest text. `indexed` gives it a row number that a VACUUM keeps.
CREATE VIRTUAL TABLE search USING fts5 (title, words, tokenize = 'unicode61 remove_diacritics 2');

CREATE TABLE indexed (
  row      INTEGER PRIMARY KEY,
  artifact TEXT NOT NULL UNIQUE REFERENCES artifacts ON DELETE CASCADE
) STRICT;

CREATE TRIGGER artifact_takes_its_words AFTER DELETE ON indexed
BEGIN
  DELETE FROM search WHERE rowid = old.row;
END;
