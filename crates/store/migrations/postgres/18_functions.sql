-- The functions and operators of SQLite that the store's statements use.

CREATE FUNCTION iif(condition boolean, yes anycompatible, no anycompatible) RETURNS anycompatible
    LANGUAGE sql IMMUTABLE PARALLEL SAFE AS 'SELECT CASE WHEN condition THEN yes ELSE no END';

CREATE FUNCTION instr(whole text, part text) RETURNS integer IMMUTABLE PARALLEL SAFE RETURN strpos(whole, part);

-- PostgreSQL reads no part of a document that has a NUL in one of its texts.
CREATE FUNCTION json_of(document text) RETURNS json IMMUTABLE PARALLEL SAFE
    RETURN replace(document, E'\\u0000', E'\\ufffd')::json;

-- A key, or a path such as `$.thread[#-1]`.
CREATE FUNCTION json_steps(path text) RETURNS text[] IMMUTABLE PARALLEL SAFE
    RETURN string_to_array(translate(ltrim(path, '$.'), '[#]', '.'), '.');

CREATE FUNCTION json_part(document text, path text) RETURNS text IMMUTABLE PARALLEL SAFE
    RETURN (json_of(document) #> json_steps(path))::text;
CREATE FUNCTION json_text(document text, path text) RETURNS text IMMUTABLE PARALLEL SAFE
    RETURN json_of(document) #>> json_steps(path);
CREATE FUNCTION json_text(document text, place bigint) RETURNS text IMMUTABLE PARALLEL SAFE
    RETURN json_of(document) ->> place::integer;

CREATE OPERATOR -> (LEFTARG = text, RIGHTARG = text, FUNCTION = json_part);
CREATE OPERATOR ->> (LEFTARG = text, RIGHTARG = text, FUNCTION = json_text);
CREATE OPERATOR ->> (LEFTARG = text, RIGHTARG = bigint, FUNCTION = json_text);

-- Of arrays only.
CREATE FUNCTION json_each(document text, path text DEFAULT '$') RETURNS TABLE (key bigint, value text)
    IMMUTABLE PARALLEL SAFE
BEGIN ATOMIC
    SELECT place - 1, item FROM json_array_elements_text(json_of(document) #> json_steps(path))
        WITH ORDINALITY items (item, place);
END;

-- Each connection sets `baton.zone` to its computer's.
CREATE FUNCTION clock_in(zone_name text, milliseconds bigint) RETURNS timestamp STABLE PARALLEL SAFE
    RETURN to_timestamp(milliseconds / 1000) AT TIME ZONE coalesce(zone_name, current_setting('baton.zone'));
CREATE FUNCTION day_in(zone_name text, milliseconds bigint) RETURNS text STABLE PARALLEL SAFE
    RETURN to_char(clock_in(zone_name, milliseconds), 'YYYY-MM-DD');
CREATE FUNCTION hour_in(zone_name text, milliseconds bigint) RETURNS integer STABLE PARALLEL SAFE
    RETURN date_part('hour', clock_in(zone_name, milliseconds))::integer;

-- The transaction that forgets a customer sets the pattern.
CREATE FUNCTION mentions(words text) RETURNS boolean STABLE PARALLEL SAFE
    RETURN coalesce(words ~ current_setting('baton.mentions', TRUE), FALSE);
