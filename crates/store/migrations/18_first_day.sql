-- The embeddings of the newest tickets, which can be made again.
CREATE TABLE ticket_vectors (
    number INTEGER PRIMARY KEY,
    workspace_id TEXT NOT NULL,
    vector BLOB NOT NULL
) STRICT;

CREATE INDEX vectors_in_order ON ticket_vectors (workspace_id, number);

CREATE TRIGGER ticket_reworded AFTER UPDATE OF subject, body ON tickets
WHEN (old.subject, old.body) IS NOT (new.subject, new.body)
BEGIN
    DELETE FROM ticket_vectors WHERE number = old.number;
END;

CREATE TRIGGER ticket_vector_erased AFTER DELETE ON tickets BEGIN
    DELETE FROM ticket_vectors WHERE number = old.number;
END;

-- Its label is that of a group that a person accepted as a whole, so it proves nothing.
ALTER TABLE examples ADD COLUMN guessed INTEGER NOT NULL DEFAULT 0;

-- These were embedded with their greetings and signatures.
UPDATE examples SET vector = NULL
WHERE vector IS NOT NULL AND (instr(body, char(10)) OR length(CAST(subject || body AS BLOB)) >= 120);
