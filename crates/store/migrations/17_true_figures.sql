-- Every shadow and A/B test, so that its figures outlive it. The setting `experiment` names the one that runs.
CREATE TABLE experiments (
    id TEXT PRIMARY KEY,
    workspace_id TEXT NOT NULL REFERENCES workspaces,
    body TEXT NOT NULL,
    ended_at INTEGER
) STRICT;

-- What one side made of a ticket, or NULL where its provider failed. It holds none of the ticket's words and is read
-- only through the ticket, so it has no foreign key, and counts again when a merge is undone.
CREATE TABLE experiment_decisions (
    experiment_id TEXT NOT NULL,
    ticket_id TEXT NOT NULL,
    is_candidate INTEGER NOT NULL,
    decision TEXT,
    PRIMARY KEY (experiment_id, ticket_id, is_candidate)
) STRICT, WITHOUT ROWID;

INSERT INTO experiments
    SELECT value ->> 'id', workspace_id, value, NULL FROM settings WHERE key = 'experiment' AND value != 'null';

-- Of a test that is under way, only the categories are known.
INSERT INTO experiment_decisions
    SELECT experiment_id, ticket_id, 1, json_object('category', category) FROM shadow_results
    WHERE experiment_id IN (SELECT id FROM experiments);
INSERT OR IGNORE INTO experiment_decisions
    SELECT e.id, t.id, t.team_id != e.body ->> 'against', json_object('category', predicted)
    FROM experiments e JOIN tickets t ON t.workspace_id = e.workspace_id AND triaged_at >= e.body ->> 'started_at'
    WHERE t.team_id IN (e.body ->> 'team_id', e.body ->> 'against');

DROP TABLE shadow_results;

CREATE TABLE chat_photos (
    id TEXT PRIMARY KEY,
    exchange_id TEXT NOT NULL REFERENCES exchanges (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    bytes BLOB NOT NULL
) STRICT;

CREATE INDEX photos_by_exchange ON chat_photos (exchange_id);
