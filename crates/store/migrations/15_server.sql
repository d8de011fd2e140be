-- An IANA name. Without one, days are the computer's.
ALTER TABLE workspaces ADD COLUMN time_zone TEXT;

-- Sessions and API tokens, by the hash of their token.
CREATE TABLE passes (
    id TEXT PRIMARY KEY,
    hash BLOB NOT NULL UNIQUE,
    user_id TEXT NOT NULL REFERENCES users,
    workspace_id TEXT NOT NULL REFERENCES workspaces,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    used_at INTEGER NOT NULL
) STRICT;

-- Links that let someone in once.
CREATE TABLE links (
    id TEXT PRIMARY KEY,
    hash BLOB NOT NULL UNIQUE,
    workspace_id TEXT NOT NULL REFERENCES workspaces,
    purpose TEXT NOT NULL,
    maker_id TEXT NOT NULL REFERENCES users,
    -- The session that a link for another device ends with.
    pass_id TEXT REFERENCES passes ON DELETE CASCADE,
    expires_at INTEGER NOT NULL
) STRICT;

-- Whom a single sign-on provider's subject is here.
CREATE TABLE identities (
    issuer TEXT NOT NULL,
    subject TEXT NOT NULL,
    user_id TEXT NOT NULL REFERENCES users,
    PRIMARY KEY (issuer, subject)
) STRICT;

-- A server's secrets, encrypted under its master key.
CREATE TABLE sealed_secrets (
    account TEXT PRIMARY KEY,
    sealed BLOB NOT NULL
) STRICT;

-- Hashes of the external ids that were handed in. They outlive their tickets, so that none is made twice.
CREATE TABLE submissions (
    workspace_id TEXT NOT NULL REFERENCES workspaces,
    hash BLOB NOT NULL,
    ticket_id TEXT NOT NULL,
    PRIMARY KEY (workspace_id, hash)
) STRICT, WITHOUT ROWID;

-- It hangs on an entry of the history, and so follows a merge, an undo and an erasure.
CREATE TABLE notifications (
    history_seq INTEGER NOT NULL REFERENCES ticket_history ON DELETE CASCADE,
    user_id TEXT NOT NULL REFERENCES users,
    is_read INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (history_seq, user_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX notifications_by_user ON notifications (user_id, history_seq);

CREATE INDEX outbox_sent_webhooks ON outbox (source_id, id) WHERE state = 'sent' AND item = '{"type":"webhook"}';

-- Who typed last. Null if Baton has changed the draft since.
ALTER TABLE reply_drafts ADD COLUMN writer_id TEXT REFERENCES users;
