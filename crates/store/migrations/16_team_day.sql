DROP TRIGGER ticket_added;
DROP TRIGGER ticket_moved;
DROP TRIGGER ticket_erased;
DROP INDEX tickets_by_tray;
DROP INDEX tickets_assigned;
DROP TABLE tray_counts;
ALTER TABLE tickets DROP COLUMN tray;

-- It waits for the customer.
ALTER TABLE tickets ADD COLUMN waiting INTEGER NOT NULL DEFAULT 0;
-- Why it lies with the spam and the automatic mail.
ALTER TABLE tickets ADD COLUMN aside TEXT;
ALTER TABLE tickets ADD COLUMN tags TEXT NOT NULL DEFAULT '[]';
-- What a follow-up would have changed, had a person not decided it.
ALTER TABLE tickets ADD COLUMN suggestion TEXT;
-- Nobody has opened it since its customer last wrote.
ALTER TABLE tickets ADD COLUMN unread INTEGER NOT NULL DEFAULT 0;
-- The team wrote first.
ALTER TABLE tickets ADD COLUMN outbound INTEGER NOT NULL DEFAULT 0;
-- When the customer wrote what is still unanswered, and when the team was told that the answer is late.
ALTER TABLE tickets ADD COLUMN awaiting_since INTEGER;
ALTER TABLE tickets ADD COLUMN overdue_at INTEGER;
ALTER TABLE tickets ADD COLUMN first_reply_at INTEGER;
ALTER TABLE tickets ADD COLUMN first_reply_by TEXT;
-- By the priority and the targets of the moment at which the first reply went.
ALTER TABLE tickets ADD COLUMN first_due_at INTEGER;
-- They stay when it is reopened, in case that is undone.
ALTER TABLE tickets ADD COLUMN solved_at INTEGER;
ALTER TABLE tickets ADD COLUMN solved_by TEXT;

-- The one view that it is listed in.
ALTER TABLE tickets ADD COLUMN tray TEXT GENERATED ALWAYS AS (CASE
    WHEN aside IS NOT NULL THEN 'spam'
    WHEN done THEN 'done'
    WHEN snoozed_until IS NOT NULL THEN 'snoozed'
    WHEN waiting THEN 'waiting'
    WHEN status = 'routed' THEN 'queue:' || coalesce(queue, '')
    ELSE 'review' END) VIRTUAL;

UPDATE tickets SET aside = 'automatic' WHERE automatic AND NOT done AND decided_by IS NOT 'person';

UPDATE tickets SET awaiting_since = created_at
WHERE NOT done AND NOT EXISTS (SELECT 1 FROM messages WHERE ticket_id = tickets.id);

UPDATE tickets SET
    outbound = (SELECT body ->> 'outgoing' FROM messages WHERE ticket_id = tickets.id ORDER BY rowid LIMIT 1),
    awaiting_since = (SELECT min(at) FROM messages m
        WHERE ticket_id = tickets.id AND NOT body ->> 'outgoing' AND NOT body ->> 'automatic' AND NOT EXISTS (
            SELECT 1 FROM messages WHERE ticket_id = m.ticket_id AND id > m.id AND body ->> 'outgoing'))
WHERE id IN (SELECT ticket_id FROM messages);

UPDATE tickets SET
    first_reply_at = (SELECT min(at) FROM messages
        WHERE ticket_id = tickets.id AND body ->> 'outgoing' AND NOT body ->> 'automatic'),
    first_reply_by = (SELECT user_id FROM outbox WHERE ticket_id = tickets.id AND item ->> '$.thread[#-1]' = (
        SELECT body ->> '$.thread[#-1]' FROM messages
        WHERE ticket_id = tickets.id AND body ->> 'outgoing' AND NOT body ->> 'automatic' ORDER BY at LIMIT 1))
WHERE NOT outbound AND id IN (SELECT ticket_id FROM messages WHERE body ->> 'outgoing');

UPDATE tickets SET (solved_at, solved_by) = (
    SELECT at, (SELECT id FROM users WHERE name = user_name) FROM ticket_history
    WHERE ticket_id = tickets.id AND entry ->> '$.after.done' ORDER BY seq DESC LIMIT 1)
WHERE done;

-- Tickets that agree in all that a view filters by form a cell. A view finds its cells among these few rows, which
-- also give its count, and reads only the first tickets of each from the index.
CREATE TABLE ticket_cells (
    workspace_id TEXT NOT NULL,
    priority INTEGER NOT NULL,
    tray TEXT NOT NULL,
    -- These three are empty where a ticket has none.
    queue TEXT NOT NULL,
    category TEXT NOT NULL,
    assignee_id TEXT NOT NULL,
    unread INTEGER NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (workspace_id, priority, tray, queue, category, assignee_id, unread)
) STRICT, WITHOUT ROWID;

INSERT INTO ticket_cells
SELECT workspace_id, priority, tray, coalesce(queue, ''), coalesce(category, ''), coalesce(assignee_id, ''), unread, count(*)
FROM tickets GROUP BY 1, 2, 3, 4, 5, 6, 7;

-- Every ticket has a tray. The condition keeps SQLite from walking this index where only the workspace matches.
CREATE INDEX tickets_by_cell ON tickets (
    workspace_id, priority, tray, coalesce(queue, ''), coalesce(category, ''), coalesce(assignee_id, ''), unread, created_at)
    WHERE tray IS NOT NULL;
CREATE INDEX tickets_awaiting ON tickets (workspace_id, priority, awaiting_since)
    WHERE awaiting_since IS NOT NULL AND aside IS NULL AND NOT done AND snoozed_until IS NULL AND NOT waiting;
CREATE INDEX tickets_solved ON tickets (workspace_id, priority, solved_at) WHERE done;
CREATE INDEX tickets_overdue ON tickets (workspace_id, overdue_at) WHERE overdue_at IS NOT NULL;

-- An index of `tickets.tags`, in which a tag has one spelling.
CREATE TABLE ticket_tags (
    workspace_id TEXT NOT NULL,
    tag TEXT NOT NULL,
    priority INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    number INTEGER NOT NULL,
    PRIMARY KEY (workspace_id, tag, priority, created_at, number)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER ticket_added AFTER INSERT ON tickets BEGIN
    INSERT INTO ticket_cells VALUES (new.workspace_id, new.priority, new.tray, coalesce(new.queue, ''),
        coalesce(new.category, ''), coalesce(new.assignee_id, ''), new.unread, 1)
    ON CONFLICT DO UPDATE SET count = count + 1;
    INSERT INTO ticket_tags
    SELECT DISTINCT new.workspace_id, value, new.priority, new.created_at, new.number FROM json_each(new.tags);
END;

CREATE TRIGGER ticket_moved AFTER UPDATE ON tickets
WHEN (old.priority, old.tray, old.queue, old.category, old.assignee_id, old.unread)
    IS NOT (new.priority, new.tray, new.queue, new.category, new.assignee_id, new.unread)
BEGIN
    UPDATE ticket_cells SET count = count - 1
    WHERE (workspace_id, priority, tray, queue, category, assignee_id, unread) = (old.workspace_id, old.priority,
        old.tray, coalesce(old.queue, ''), coalesce(old.category, ''), coalesce(old.assignee_id, ''), old.unread);
    INSERT INTO ticket_cells VALUES (new.workspace_id, new.priority, new.tray, coalesce(new.queue, ''),
        coalesce(new.category, ''), coalesce(new.assignee_id, ''), new.unread, 1)
    ON CONFLICT DO UPDATE SET count = count + 1;
END;

CREATE TRIGGER ticket_tagged AFTER UPDATE OF tags, priority ON tickets WHEN old.tags != '[]' OR new.tags != '[]' BEGIN
    DELETE FROM ticket_tags WHERE workspace_id = old.workspace_id AND tag IN (SELECT value FROM json_each(old.tags))
        AND priority = old.priority AND created_at = old.created_at AND number = old.number;
    INSERT INTO ticket_tags
    SELECT DISTINCT new.workspace_id, value, new.priority, new.created_at, new.number FROM json_each(new.tags);
END;

CREATE TRIGGER ticket_erased AFTER DELETE ON tickets BEGIN
    UPDATE ticket_cells SET count = count - 1
    WHERE (workspace_id, priority, tray, queue, category, assignee_id, unread) = (old.workspace_id, old.priority,
        old.tray, coalesce(old.queue, ''), coalesce(old.category, ''), coalesce(old.assignee_id, ''), old.unread);
    DELETE FROM ticket_tags WHERE workspace_id = old.workspace_id AND tag IN (SELECT value FROM json_each(old.tags))
        AND priority = old.priority AND created_at = old.created_at AND number = old.number;
    DELETE FROM ticket_search WHERE rowid = old.number;
    DELETE FROM runs WHERE subject_id = old.id;
END;

-- Customers' later messages that wait to be triaged.
CREATE TABLE follow_ups (
    message_id TEXT PRIMARY KEY REFERENCES messages ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- What the team attaches. Drafts and the outbox name these, and one that none of them names is dropped.
CREATE TABLE reply_files (
    id TEXT PRIMARY KEY,
    workspace_id TEXT NOT NULL REFERENCES workspaces,
    added_at INTEGER NOT NULL,
    name TEXT NOT NULL,
    bytes BLOB NOT NULL
) STRICT;

-- The search now also holds notes, replies, writers, the names of files, and the digits of SF1402938475.
INSERT OR REPLACE INTO ticket_search (rowid, words)
SELECT number, search_words(concat_ws(' ', subject, body, external_id, sender_name, sender_address,
    (SELECT group_concat(body ->> 'text', ' ') FROM messages WHERE ticket_id = t.id AND body ->> 'outgoing'),
    (SELECT group_concat(concat_ws(' ', body ->> 'name', body ->> 'address'), ' ')
        FROM messages WHERE ticket_id = t.id AND NOT body ->> 'outgoing'),
    (SELECT group_concat(name, ' ') FROM attachments WHERE ticket_id = t.id),
    (SELECT group_concat(entry ->> 'text', ' ') FROM ticket_history WHERE ticket_id = t.id AND entry ->> 'type' = 'note')))
FROM tickets t;
