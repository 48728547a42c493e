-- Copies the data that may leave this machine from the store, `live`, into a new database.
BEGIN;
INSERT INTO chats SELECT * FROM live.chats;
INSERT INTO messages SELECT * FROM live.whole_messages;
INSERT INTO artifacts SELECT * FROM live.artifacts;
INSERT INTO versions SELECT * FROM live.versions;
INSERT INTO copies SELECT * FROM live.copies;
INSERT INTO verdicts SELECT * FROM live.verdicts;
INSERT INTO version_notes SELECT * FROM live.version_notes;
INSERT INTO blobs SELECT * FROM live.blobs
  WHERE hash IN (SELECT hash FROM live.files WHERE owner IN (SELECT id FROM versions));
INSERT INTO files SELECT * FROM live.files WHERE owner IN (SELECT id FROM versions);
INSERT INTO state SELECT * FROM live.state;
INSERT INTO removals SELECT * FROM live.removals;
INSERT INTO steps SELECT * FROM live.steps;
INSERT INTO comments SELECT * FROM live.comments;
-- Messages that wait for an agent are not copied, so the comments in them become drafts again.
UPDATE comments SET sent_at = NULL, updated_at = updated_at - 1
  WHERE dispatch IN (SELECT id FROM live.dispatches);
INSERT INTO replies SELECT * FROM live.replies;
UPDATE replies SET sent_at = NULL, updated_at = updated_at - 1
  WHERE dispatch IN (SELECT id FROM live.dispatches);
INSERT INTO indexed SELECT * FROM live.indexed;
INSERT INTO search (rowid, title, words) SELECT rowid, title, words FROM live.search;
COMMIT;
