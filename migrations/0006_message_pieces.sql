-- While a message streams in, each new piece of its text is a row here, so that the message is not
-- written again each time. `at` is the piece's offset in the text, in bytes.
CREATE TABLE message_pieces (
  message TEXT NOT NULL REFERENCES messages ON DELETE CASCADE,
  at      INTEGER NOT NULL,
  text    TEXT NOT NULL,
  PRIMARY KEY (message, at)
) STRICT, WITHOUT ROWID;

-- A body that is written holds all of the text so far.
CREATE TRIGGER drop_message_pieces AFTER UPDATE OF body ON messages
BEGIN
  DELETE FROM message_pieces WHERE message = new.id;
END;

CREATE VIEW whole_messages AS
SELECT id, chat, position,
  iif(id IN (SELECT message FROM message_pieces),
    json_set(body, '$.text', (body ->> 'text')
      || (SELECT group_concat(text, '' ORDER BY at) FROM message_pieces WHERE message = id)),
    body) AS body,
  created_at, updated_at
FROM messages;
