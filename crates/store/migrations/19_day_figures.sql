CREATE INDEX runs_by_end ON runs (workspace_id, updated_at) WHERE status IN ('completed', 'failed');
CREATE INDEX tickets_by_triage ON tickets (workspace_id, triaged_at) WHERE triaged_at IS NOT NULL;

-- What the overview has added up of a past day. A row goes when a run or a ticket of that day changes.
CREATE TABLE day_figures (
    workspace_id TEXT NOT NULL,
    ends_at INTEGER NOT NULL,
    starts_at INTEGER NOT NULL,
    -- Who began to add it up. Only they may fill it in, so that a change in between is never missed.
    claim TEXT NOT NULL,
    figures TEXT,
    PRIMARY KEY (workspace_id, ends_at, starts_at)
) STRICT;

-- No day is as long as 172,800,000 ms.
CREATE TRIGGER run_added_to_day AFTER INSERT ON runs WHEN new.status IN ('completed', 'failed') BEGIN
    DELETE FROM day_figures WHERE workspace_id = new.workspace_id
        AND ends_at BETWEEN new.updated_at + 1 AND new.updated_at + 172800000 AND starts_at <= new.updated_at;
END;

CREATE TRIGGER run_changed_in_day AFTER UPDATE ON runs
WHEN old.status IN ('completed', 'failed') OR new.status IN ('completed', 'failed') BEGIN
    DELETE FROM day_figures WHERE workspace_id = old.workspace_id
        AND ends_at BETWEEN old.updated_at + 1 AND old.updated_at + 172800000 AND starts_at <= old.updated_at;
    DELETE FROM day_figures WHERE workspace_id = new.workspace_id
        AND ends_at BETWEEN new.updated_at + 1 AND new.updated_at + 172800000 AND starts_at <= new.updated_at;
END;

CREATE TRIGGER run_erased_from_day AFTER DELETE ON runs BEGIN
    DELETE FROM day_figures WHERE workspace_id = old.workspace_id
        AND ends_at BETWEEN old.updated_at + 1 AND old.updated_at + 172800000 AND starts_at <= old.updated_at;
END;

CREATE TRIGGER ticket_added_to_day AFTER INSERT ON tickets WHEN new.triaged_at IS NOT NULL BEGIN
    DELETE FROM day_figures WHERE workspace_id = new.workspace_id
        AND ends_at BETWEEN new.triaged_at + 1 AND new.triaged_at + 172800000 AND starts_at <= new.triaged_at;
END;

CREATE TRIGGER ticket_changed_in_day
AFTER UPDATE OF triaged_at, version, predicted_by, predicted, confirmed_at, category ON tickets BEGIN
    DELETE FROM day_figures WHERE workspace_id = old.workspace_id
        AND ends_at BETWEEN old.triaged_at + 1 AND old.triaged_at + 172800000 AND starts_at <= old.triaged_at;
    DELETE FROM day_figures WHERE workspace_id = new.workspace_id
        AND ends_at BETWEEN new.triaged_at + 1 AND new.triaged_at + 172800000 AND starts_at <= new.triaged_at;
END;

CREATE TRIGGER ticket_erased_from_day AFTER DELETE ON tickets BEGIN
    DELETE FROM day_figures WHERE workspace_id = old.workspace_id
        AND ends_at BETWEEN old.triaged_at + 1 AND old.triaged_at + 172800000 AND starts_at <= old.triaged_at;
END;
