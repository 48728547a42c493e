-- While a message streams in, each new piece of its text is a row here, so that the message is not
-- written again each time. The table is nearly always empty, and an index would only add writes.
CREATE TABLE message_pieces (
  number  INTEGER PRIMARY KEY,
  message TEXT NOT NULL REFERENCES messages ON DELETE CASCADE,
  text    TEXT NOT NULL
) STRICT;

-- A body that is written holds all of the text so far.
CREATE TRIGGER drop_message_pieces AFTER UPDATE OF body ON messages
BEGIN
  DELETE FROM message_pieces WHERE message = new.id;
END;

-- An ORDER BY inside group_concat would keep an older sqlite3 command from opening the store.
CREATE VIEW whole_messages AS
SELECT id, chat, position,
  iif(id IN (SELECT message FROM message_pieces),
    json_set(body, '$.text', (body ->> 'text') || (SELECT group_concat(text, '') FROM (
      SELECT text FROM message_pieces WHERE message = id ORDER BY number))),
    body) AS body,
  created_at, updated_at
FROM messages;
