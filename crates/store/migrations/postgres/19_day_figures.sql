-- As in the SQLite step.

CREATE INDEX runs_by_end ON runs (workspace_id, updated_at) WHERE status IN ('completed', 'failed');
CREATE INDEX tickets_by_triage ON tickets (workspace_id, triaged_at) WHERE triaged_at IS NOT NULL;

CREATE TABLE day_figures (
    workspace_id plain NOT NULL,
    ends_at bigint NOT NULL,
    starts_at bigint NOT NULL,
    claim plain NOT NULL,
    figures plain,
    PRIMARY KEY (workspace_id, ends_at, starts_at)
);

CREATE FUNCTION drop_day_of_run() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM day_figures WHERE workspace_id = old.workspace_id
        AND ends_at BETWEEN old.updated_at + 1 AND old.updated_at + 172800000 AND starts_at <= old.updated_at;
    DELETE FROM day_figures WHERE workspace_id = new.workspace_id
        AND ends_at BETWEEN new.updated_at + 1 AND new.updated_at + 172800000 AND starts_at <= new.updated_at;
    RETURN NULL;
END $$;
CREATE TRIGGER run_added_to_day AFTER INSERT ON runs FOR EACH ROW WHEN (new.status IN ('completed', 'failed'))
    EXECUTE FUNCTION drop_day_of_run();
CREATE TRIGGER run_changed_in_day AFTER UPDATE ON runs FOR EACH ROW
    WHEN (old.status IN ('completed', 'failed') OR new.status IN ('completed', 'failed'))
    EXECUTE FUNCTION drop_day_of_run();
CREATE TRIGGER run_erased_from_day AFTER DELETE ON runs FOR EACH ROW EXECUTE FUNCTION drop_day_of_run();

CREATE FUNCTION drop_day_of_ticket() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM day_figures WHERE workspace_id = old.workspace_id
        AND ends_at BETWEEN old.triaged_at + 1 AND old.triaged_at + 172800000 AND starts_at <= old.triaged_at;
    DELETE FROM day_figures WHERE workspace_id = new.workspace_id
        AND ends_at BETWEEN new.triaged_at + 1 AND new.triaged_at + 172800000 AND starts_at <= new.triaged_at;
    RETURN NULL;
END $$;
CREATE TRIGGER ticket_added_to_day AFTER INSERT ON tickets FOR EACH ROW WHEN (new.triaged_at IS NOT NULL)
    EXECUTE FUNCTION drop_day_of_ticket();
CREATE TRIGGER ticket_changed_in_day
    AFTER DELETE OR UPDATE OF triaged_at, version, predicted_by, predicted, confirmed_at, category ON tickets
    FOR EACH ROW EXECUTE FUNCTION drop_day_of_ticket();
