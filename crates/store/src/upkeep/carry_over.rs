//! What a restored backup takes over from the database that it replaces, since it has happened in the world.

use std::path::Path;

use crate::query::Connection;
use crate::sources::gather_text;
use crate::tickets::{index_again, reopen_unanswered, wait_if_answered};
use crate::{Result, Scope};

const AUDIT_LOG: &str = "INSERT INTO main.audit (workspace_id, at, user_id, user_name, action, subject, details)
    SELECT workspace_id, at, iif(user_id IN (SELECT id FROM main.users), user_id, 'system'),
        user_name, action, subject, details
    FROM replaced.audit
    WHERE workspace_id IN (SELECT id FROM main.workspaces)
    AND (workspace_id, at, action, details) NOT IN (SELECT workspace_id, at, action, details FROM main.audit)
    ORDER BY id";

const SPENDING: &str = "INSERT INTO main.spending SELECT * FROM replaced.spending
    WHERE workspace_id IN (SELECT id FROM main.workspaces)
    ON CONFLICT DO UPDATE SET cost = max(cost, excluded.cost)";

const THE_FORGOTTEN: &str = "INSERT OR IGNORE INTO main.forgotten SELECT * FROM replaced.forgotten
    WHERE workspace_id IN (SELECT id FROM main.workspaces)";

const INTERNAL_ARTICLES: &str = "INSERT OR REPLACE INTO main.audience_marks SELECT * FROM replaced.audience_marks
    WHERE internal AND workspace_id IN (SELECT id FROM main.workspaces);
    UPDATE main.articles SET internal = 1 WHERE id IN (SELECT id FROM replaced.articles WHERE internal)";

/// The tickets that came and were answered since, each with its first mail. The mailbox brings their later mail again.
const ANSWERED_TICKETS: &str = "CREATE TEMP TABLE answered AS
    SELECT t.*, (SELECT min(id) FROM replaced.messages WHERE ticket_id = t.id) AS first_id FROM replaced.tickets t
    WHERE id IN (SELECT ticket_id FROM replaced.outbox
        WHERE item ->> 'type' = 'mail' AND state IN ('sending', 'sent', 'uncertain'))
    AND id NOT IN (SELECT id FROM main.tickets) AND source_id IN (SELECT id FROM main.sources)
    AND ((source_id, fingerprint) IN (SELECT source_id, key FROM replaced.delivered) OR external_id IS NULL AND (
        SELECT body ->> 'outgoing' FROM replaced.messages WHERE ticket_id = t.id ORDER BY id LIMIT 1))
    AND (source_id, fingerprint) NOT IN (SELECT source_id, key FROM main.delivered);
    INSERT INTO main.tickets (id, workspace_id, fingerprint, text_key, origin, source_id, external_id, sender_name,
        sender_address, created_at, imported_at, automatic, done, subject, body, quoted)
    SELECT id, workspace_id, fingerprint, text_key, origin, source_id, external_id, sender_name,
        sender_address, created_at, imported_at, automatic, done, subject, body, quoted FROM answered ORDER BY number;
    INSERT INTO main.delivered SELECT source_id, fingerprint FROM answered;
    INSERT INTO main.messages SELECT * FROM replaced.messages WHERE id IN (SELECT first_id FROM answered);
    INSERT INTO main.attachments SELECT * FROM replaced.attachments WHERE message_id IN (SELECT first_id FROM answered);
    INSERT OR IGNORE INTO main.thread_keys SELECT * FROM replaced.thread_keys
    WHERE message_id IN (SELECT first_id FROM answered)";

/// Apart, since a database from before format 16 lacks these columns.
const WHEN_SOLVED: &str = "UPDATE main.tickets SET (solved_at, solved_by) = (
        SELECT a.solved_at, u.id FROM answered a LEFT JOIN main.users u ON u.id = a.solved_by WHERE a.id = tickets.id)
    WHERE id IN (SELECT id FROM answered)";

/// The replies that were written and sent since, so that their tickets do not look unanswered.
const SENT_REPLIES: &str = "CREATE TEMP TABLE sent_since AS SELECT * FROM replaced.outbox
    WHERE item ->> 'type' = 'mail' AND state IN ('sending', 'sent', 'uncertain')
    AND id NOT IN (SELECT id FROM main.outbox)
    AND ticket_id IN (SELECT id FROM main.tickets) AND source_id IN (SELECT id FROM main.sources)
    AND user_id IN (SELECT id FROM main.users) AND (item ->> '$.extras.side' OR item ->> 'to' IN (
        SELECT body ->> 'address' FROM main.messages WHERE ticket_id = outbox.ticket_id
        UNION ALL SELECT sender_address FROM main.tickets WHERE id = outbox.ticket_id));
    INSERT INTO main.outbox SELECT * FROM sent_since;
    INSERT INTO carried SELECT id FROM sent_since;
    -- Before format 14, an error was stored as text.
    UPDATE main.outbox SET fault = json_object('code', 'verbatim', 'text', fault) WHERE fault NOT LIKE '{%';
    INSERT OR IGNORE INTO main.messages SELECT m.* FROM sent_since s JOIN replaced.messages m USING (ticket_id)
    WHERE m.body ->> '$.thread[#-1]' = s.item ->> '$.thread[#-1]' ORDER BY m.rowid;
    INSERT OR IGNORE INTO main.thread_keys SELECT k.* FROM sent_since s JOIN main.messages m USING (ticket_id)
    JOIN replaced.thread_keys k ON k.message_id = m.id AND k.source_id = s.source_id";

const FILES_OF_REPLIES: &str = "INSERT OR IGNORE INTO main.reply_files SELECT * FROM replaced.reply_files
    WHERE id IN (SELECT file.value ->> 'id' FROM main.outbox, json_each(item, '$.extras.files') file)";

/// A run that the backup caught half way has gone on since, and must not call its tools again.
const RUNS_THAT_WENT_ON: &str = "CREATE TEMP TABLE gone_on AS WITH RECURSIVE family (id, subject_id) AS (
        SELECT id, old.subject_id FROM main.runs old JOIN replaced.runs new USING (id)
        WHERE old.status IN ('running', 'needs_approval') AND new.events > old.events
            AND new.subject_id = old.subject_id
        UNION SELECT r.id, r.subject_id FROM replaced.runs r
        JOIN family f ON r.subject_id = f.subject_id AND r.parent_id = f.id)
    SELECT id FROM family;
    DELETE FROM main.runs WHERE id IN gone_on;
    INSERT INTO main.runs SELECT * FROM replaced.runs WHERE id IN gone_on;
    INSERT INTO main.events SELECT * FROM replaced.events WHERE run_id IN gone_on";

/// Who is signed in is as it is now, not as it was: a token that was revoked since stays so.
const PASSES: &str = "INSERT INTO main.passes SELECT * FROM replaced.passes
    WHERE (workspace_id, user_id) IN (SELECT workspace_id, user_id FROM main.members)";

/// As in a keyring, which no restore touches. A refresh token in the backup may be dead.
const SECRETS: &str = "INSERT OR REPLACE INTO main.sealed_secrets SELECT * FROM replaced.sealed_secrets";

/// Each part is tried by itself, since the replaced database may be damaged in part or of another format.
pub(super) fn carry_over(db: &Connection, replaced: &Path) {
    if db.run("ATTACH ?1 AS replaced", [&*replaced.to_string_lossy()]).is_err() {
        return;
    }
    for part in [
        AUDIT_LOG,
        SPENDING,
        THE_FORGOTTEN,
        INTERNAL_ARTICLES,
        ANSWERED_TICKETS,
        WHEN_SOLVED,
        SENT_REPLIES,
        FILES_OF_REPLIES,
        RUNS_THAT_WENT_ON,
        PASSES,
        SECRETS,
    ] {
        if let Err(error) = db.transaction(|| db.run_script(part)) {
            tracing::warn!(%error, "a part of the replaced database was not carried over");
        }
    }
    db.run_script("DETACH replaced").ok();
}

/// Gives the tickets that were carried over their text and their place in the search.
pub(super) fn index_carried_tickets(tx: &Connection, scope: &Scope) -> Result<()> {
    let sql = "SELECT id FROM tickets WHERE +workspace_id = ?1 AND source_id IS NOT NULL
        AND NOT EXISTS (SELECT 1 FROM ticket_search WHERE rowid = number)";
    for id in tx.values::<String>(sql, [&scope.workspace_id])? {
        gather_text(tx, scope, &id)?;
    }
    Ok(())
}

/// A ticket that was answered since waits for its customer, and one whose reply is now uncertain needs a person.
pub(super) fn follow_carried_replies(tx: &Connection, scope: &Scope) -> Result<()> {
    let with_mail = "SELECT DISTINCT t.id FROM outbox o CROSS JOIN tickets t ON t.id = ticket_id
        WHERE workspace_id = ?1 AND item ->> 'type' = 'mail'";
    let sql = format!("{with_mail} AND state = 'sent' AND item ->> '$.extras.side' IS NULL AND o.id IN carried");
    for id in tx.values::<String>(&sql, [&scope.workspace_id])? {
        index_again(tx, &id)?;
        wait_if_answered(tx, scope, &id)?;
    }
    for id in tx.values::<String>(&format!("{with_mail} AND state = 'uncertain'"), [&scope.workspace_id])? {
        reopen_unanswered(tx, scope, &id)?;
    }
    Ok(())
}
