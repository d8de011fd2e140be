-- What follows a change by itself, as in the SQLite steps.

CREATE FUNCTION refuse_audit_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'the audit log is append-only';
END $$;
CREATE TRIGGER audit_is_never_changed BEFORE UPDATE OR DELETE OR TRUNCATE ON audit
    EXECUTE FUNCTION refuse_audit_change();

CREATE FUNCTION count_ticket() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF tg_op = 'UPDATE' THEN
        UPDATE ticket_cells SET count = count - 1
        WHERE (workspace_id, priority, tray, queue, category, assignee_id, unread) = (old.workspace_id, old.priority,
            old.tray, coalesce(old.queue, ''), coalesce(old.category, ''), coalesce(old.assignee_id, ''), old.unread);
    END IF;
    INSERT INTO ticket_cells VALUES (new.workspace_id, new.priority, new.tray, coalesce(new.queue, ''),
        coalesce(new.category, ''), coalesce(new.assignee_id, ''), new.unread, 1)
    ON CONFLICT ON CONSTRAINT ticket_cells_pkey DO UPDATE SET count = ticket_cells.count + 1;
    RETURN NULL;
END $$;
CREATE TRIGGER ticket_added AFTER INSERT ON tickets FOR EACH ROW EXECUTE FUNCTION count_ticket();
CREATE TRIGGER ticket_moved AFTER UPDATE ON tickets FOR EACH ROW
    WHEN ((old.priority, old.tray, old.queue, old.category, old.assignee_id, old.unread)
        IS DISTINCT FROM (new.priority, new.tray, new.queue, new.category, new.assignee_id, new.unread))
    EXECUTE FUNCTION count_ticket();

CREATE FUNCTION list_tags() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM ticket_tags WHERE number = new.number;
    INSERT INTO ticket_tags
    SELECT DISTINCT new.workspace_id, value, new.priority, new.created_at, new.number FROM json_each(new.tags);
    RETURN NULL;
END $$;
CREATE TRIGGER ticket_added_with_tags AFTER INSERT ON tickets FOR EACH ROW WHEN (new.tags != '[]')
    EXECUTE FUNCTION list_tags();
CREATE TRIGGER ticket_tagged AFTER UPDATE OF tags, priority ON tickets FOR EACH ROW
    WHEN (old.tags != new.tags OR new.tags != '[]' AND old.priority != new.priority)
    EXECUTE FUNCTION list_tags();

-- Once for a whole statement: a cell that is counted down row by row gets slower with each.
CREATE FUNCTION follow_erased_tickets() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO ticket_cells
    SELECT workspace_id, priority, tray, coalesce(queue, ''), coalesce(category, ''), coalesce(assignee_id, ''), unread,
        -count(*)
    FROM erased GROUP BY 1, 2, 3, 4, 5, 6, 7
    ON CONFLICT ON CONSTRAINT ticket_cells_pkey DO UPDATE SET count = ticket_cells.count + excluded.count;
    DELETE FROM ticket_tags WHERE number IN (SELECT number FROM erased);
    DELETE FROM ticket_search WHERE rowid IN (SELECT number FROM erased);
    DELETE FROM ticket_vectors WHERE number IN (SELECT number FROM erased);
    DELETE FROM runs WHERE subject_id IN (SELECT id FROM erased);
    RETURN NULL;
END $$;
CREATE TRIGGER ticket_erased AFTER DELETE ON tickets REFERENCING OLD TABLE AS erased
    EXECUTE FUNCTION follow_erased_tickets();

CREATE FUNCTION drop_ticket_vector() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM ticket_vectors WHERE number = old.number;
    RETURN NULL;
END $$;
CREATE TRIGGER ticket_reworded AFTER UPDATE OF subject, body ON tickets FOR EACH ROW
    WHEN ((old.subject, old.body) IS DISTINCT FROM (new.subject, new.body))
    EXECUTE FUNCTION drop_ticket_vector();

CREATE FUNCTION mark_unwritten() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE remote_tickets SET unwritten = TRUE WHERE ticket_id = new.id;
    RETURN NULL;
END $$;
CREATE TRIGGER triage_to_write_back AFTER UPDATE OF status, category, queue, priority ON tickets FOR EACH ROW
    WHEN (new.source_id IS NOT NULL AND (old.status, old.category, old.queue, old.priority)
        IS DISTINCT FROM (new.status, new.category, new.queue, new.priority))
    EXECUTE FUNCTION mark_unwritten();

CREATE FUNCTION erase_runs_of_case() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM runs WHERE subject_id = old.id;
    RETURN NULL;
END $$;
CREATE TRIGGER case_erased AFTER DELETE ON cases FOR EACH ROW EXECUTE FUNCTION erase_runs_of_case();
