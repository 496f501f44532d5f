--liquibase formatted sql

--changeset holdfast:1 splitStatements:false stripComments:false

/* Records of every kind. Rows are never removed, so a name never means a second record.
   Pages keep room, and no index covers what a plain save changes, so that a save stays on its page. */
CREATE TABLE records (
  version      bigint NOT NULL,
  fence        bigint NOT NULL,
  create_time  timestamptz NOT NULL,
  update_time  timestamptz NOT NULL,
  deleted      boolean NOT NULL,
  name         text COLLATE "C" PRIMARY KEY,
  updated_by   text NOT NULL,
  /* The reservation, its token and its queue; null if there is none of them. */
  custody      json,
  /* From custody, for queries: set until the reservation ends or its lapse is in the journal. */
  locked_by    text,
  locked_until timestamptz,
  /* From fields, for list filters. */
  lookup       text COLLATE "C",
  label        text COLLATE "C",
  /* Text by path, such as {"credit_limit": "5000.00 USD", "attributes.city": "Oslo"}. */
  fields       json NOT NULL
) WITH (fillfactor = 80, toast_tuple_target = 4000);

/* Compressing would take most of a large save's time. Only the journal, which keeps it, pays that. */
ALTER TABLE records ALTER fields SET STORAGE EXTERNAL;

CREATE INDEX records_reserved ON records (name) WHERE locked_by IS NOT NULL;
CREATE INDEX records_by_lookup ON records (lookup, name) WHERE lookup IS NOT NULL;
CREATE INDEX records_by_label ON records (label) WHERE label IS NOT NULL;

/* One row for each decision. With fields it is also a revision, and with a fingerprint also part
   of a receipt, so a save adds one row and three index entries. */
CREATE TABLE journal (
  decide_time      timestamptz NOT NULL,
  group_id         bigint NOT NULL,
  seq              integer NOT NULL,
  unit             integer NOT NULL,
  /* The record's version after the decision. Here and below, 0 is for none. */
  version          bigint NOT NULL,
  expected_version bigint NOT NULL,
  actual_version   bigint NOT NULL,
  lock_wait_micros bigint NOT NULL,
  create_time      timestamptz,
  fingerprint      uuid,
  receipt_part     integer,
  deleted          boolean NOT NULL,
  released         boolean NOT NULL,
  is_event         boolean NOT NULL,
  name             text COLLATE "C" NOT NULL,
  action           text NOT NULL,
  verdict          text NOT NULL,
  reason           text,
  entry            text NOT NULL,
  caller           text NOT NULL,
  operator         text COLLATE "C" NOT NULL,
  request_id       text COLLATE "C",
  comment          text NOT NULL,
  changed_paths    jsonb NOT NULL,
  /* The rest of the evidence, and the reservation afterwards; null if there is nothing to say. */
  circumstances    json,
  occupancy        json,
  fields           json,
  PRIMARY KEY (decide_time, group_id, seq)
);

CREATE INDEX journal_by_record ON journal (name, version, group_id, seq);
/* Only successes have a receipt_part, so only they are unique. */
CREATE UNIQUE INDEX journal_by_request ON journal (request_id, operator, receipt_part)
  WHERE request_id IS NOT NULL;

CREATE SEQUENCE group_ids;

/* Groups commit out of order, so a reader who followed group_id would skip the late ones.
   They wait here until holdfast_advance_feed gives them their positions. */
CREATE TABLE unsequenced_groups (
  group_id    bigint PRIMARY KEY,
  decide_time timestamptz NOT NULL
) WITH (vacuum_truncate = false);

CREATE TABLE feed (
  position    bigint PRIMARY KEY,
  stamp       bigint NOT NULL,
  group_id    bigint NOT NULL,
  decide_time timestamptz NOT NULL
);

CREATE VIEW customers AS
SELECT name, version,
       fields ->> 'display_name' AS display_name,
       fields ->> 'email' AS email,
       split_part(fields ->> 'credit_limit', ' ', 1)::numeric AS credit_limit,
       split_part(fields ->> 'credit_limit', ' ', 2) AS currency,
       (SELECT coalesce(jsonb_object_agg(substr(key, length('attributes.') + 1), value), '{}')
        FROM json_each_text(fields) WHERE starts_with(key, 'attributes.')) AS attributes,
       create_time, update_time, updated_by,
       CASE WHEN deleted THEN update_time END AS delete_time, locked_by, locked_until
FROM records WHERE name LIKE 'customers/%';

CREATE VIEW orders AS
SELECT name, version,
       fields ->> 'customer' AS customer,
       split_part(fields ->> 'total', ' ', 1)::numeric AS total,
       split_part(fields ->> 'total', ' ', 2) AS currency,
       fields ->> 'payment_status' AS payment_status,
       create_time, update_time, updated_by,
       CASE WHEN deleted THEN update_time END AS delete_time, locked_by, locked_until
FROM records WHERE name LIKE 'orders/%' AND name NOT LIKE 'orders/%/%';

CREATE VIEW order_notes AS
SELECT name, 'orders/' || split_part(name, '/', 2) AS parent, fields ->> 'text' AS text,
       updated_by AS author, create_time
FROM records WHERE name LIKE 'orders/%/notes/%';

/* Refuses a statement, unless the trigger names its kind and the commit layer sends it. */
CREATE FUNCTION holdfast_guard() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = ANY (TG_ARGV) AND current_setting('holdfast.writer', true) = 'commit layer' THEN
    RETURN NULL;
  END IF;
  RAISE insufficient_privilege USING
    MESSAGE = format('%s on %I goes round Holdfast''s commit layer', TG_OP, TG_TABLE_NAME),
    HINT = 'Change records through the Holdfast gRPC API, or in bulk with "holdfast import", '
      'so that versions, reservations and the journal are respected.';
END $$;

CREATE TRIGGER guard BEFORE INSERT OR UPDATE OR DELETE OR TRUNCATE ON records
  EXECUTE FUNCTION holdfast_guard('INSERT', 'UPDATE');
CREATE TRIGGER guard BEFORE INSERT OR UPDATE OR DELETE OR TRUNCATE ON journal
  EXECUTE FUNCTION holdfast_guard('INSERT');
CREATE TRIGGER guard BEFORE INSERT OR UPDATE OR DELETE OR TRUNCATE ON unsequenced_groups
  EXECUTE FUNCTION holdfast_guard('INSERT', 'DELETE');
CREATE TRIGGER guard BEFORE INSERT OR UPDATE OR DELETE OR TRUNCATE ON feed
  EXECUTE FUNCTION holdfast_guard('INSERT');

/* Without these, a write to a view would be refused for its computed columns, with no hint.
   The second trigger of each also speaks up when no row matches. */
CREATE TRIGGER guard_rows INSTEAD OF INSERT OR UPDATE OR DELETE ON customers
  FOR EACH ROW EXECUTE FUNCTION holdfast_guard();
CREATE TRIGGER guard BEFORE INSERT OR UPDATE OR DELETE ON customers EXECUTE FUNCTION holdfast_guard();
CREATE TRIGGER guard_rows INSTEAD OF INSERT OR UPDATE OR DELETE ON orders
  FOR EACH ROW EXECUTE FUNCTION holdfast_guard();
CREATE TRIGGER guard BEFORE INSERT OR UPDATE OR DELETE ON orders EXECUTE FUNCTION holdfast_guard();
CREATE TRIGGER guard_rows INSTEAD OF INSERT OR UPDATE OR DELETE ON order_notes
  FOR EACH ROW EXECUTE FUNCTION holdfast_guard();
CREATE TRIGGER guard BEFORE INSERT OR UPDATE OR DELETE ON order_notes EXECUTE FUNCTION holdfast_guard();

/* The functions below return no rows. They make their settings for one transaction, so they
   pass a connection pooler.

   Every statement has an index. A plan cached while a table was small would keep scanning it.
   Look-ups by key are planned once, and searches each time. */
CREATE FUNCTION holdfast_plan(search boolean) RETURNS SETOF boolean LANGUAGE plpgsql AS $$
DECLARE
  unused text;
BEGIN
  unused := set_config('enable_seqscan', 'off', true)
    || set_config('enable_bitmapscan', 'off', true)
    || set_config('enable_hashjoin', 'off', true)
    || set_config('enable_mergejoin', 'off', true)
    || set_config('jit', 'off', true)
    || set_config('plan_cache_mode',
                  CASE WHEN search THEN 'force_custom_plan' ELSE 'force_generic_plan' END, true)
    || set_config('statement_timeout', '25s', true);
END $$;

/* Makes this transaction the commit layer's: durable, and ended if its instance freezes.
   Only transaction_timeout, from PostgreSQL 17 on, ends one that froze in mid-message. */
CREATE FUNCTION holdfast_write() RETURNS SETOF boolean LANGUAGE plpgsql AS $$
DECLARE
  unused text;
BEGIN
  PERFORM holdfast_plan(false);
  unused := set_config('holdfast.writer', 'commit layer', true)
    || set_config('lock_timeout', '2s', true)
    || set_config('idle_in_transaction_session_timeout', '8s', true);
  IF current_setting('transaction_timeout', true) IS NOT NULL THEN
    unused := set_config('transaction_timeout', '8s', true);
  END IF;
  IF current_setting('synchronous_commit') = 'off' THEN
    unused := set_config('synchronous_commit', 'on', true);
  END IF;
END $$;

/* For a group whose version-guarded UPDATE missed a row. */
CREATE FUNCTION holdfast_roll_back(written bigint, expected bigint) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  RAISE 'the version guard let % of % rows through', written, expected;
END $$;

/* The sequencer. Two groups that share a record commit in the order of their numbers, so whoever
   sees the later one sees the earlier one too, and each record's versions stay in order. */
CREATE FUNCTION holdfast_advance_feed() RETURNS SETOF boolean LANGUAGE plpgsql AS $$
BEGIN
  PERFORM holdfast_write();
  IF EXISTS (SELECT FROM unsequenced_groups) THEN
    PERFORM pg_advisory_xact_lock(hashtext('holdfast feed'), 0);
    WITH committed AS (DELETE FROM unsequenced_groups WHERE group_id > 0 RETURNING *)
    INSERT INTO feed (position, stamp, group_id, decide_time)
    SELECT (SELECT coalesce(max(position), 0) FROM feed) + row_number() OVER (ORDER BY group_id),
           (SELECT extract(epoch FROM clock_timestamp()) * 1000000), group_id, decide_time
    FROM committed;
  END IF;
END $$;

--changeset holdfast:2 splitStatements:false stripComments:false

/* The functions below that run as the owner must find this schema's tables, and no others. */
SELECT set_config('search_path', quote_ident(current_schema()) || ', pg_temp', true);

/* A row for each time that the data was found in another database, or on another timeline.
   Every new version and fence is above the last floor. */
CREATE TABLE lineage (
  number    integer PRIMARY KEY,
  floor     bigint NOT NULL,
  note_time timestamptz NOT NULL,
  cause     text NOT NULL,
  copy      text NOT NULL,
  timeline  text NOT NULL
);
CREATE TRIGGER guard BEFORE INSERT OR UPDATE OR DELETE OR TRUNCATE ON lineage
  EXECUTE FUNCTION holdfast_guard('INSERT');

/* Restoring a dump changes the copy. A promotion or a point-in-time recovery changes the timeline. */
CREATE FUNCTION holdfast_location(OUT copy text, OUT timeline text) LANGUAGE sql AS $$
  SELECT concat_ws('/', system_identifier,
                   (SELECT oid FROM pg_database WHERE datname = current_database()),
                   'lineage'::regclass::oid),
         left(pg_walfile_name(pg_current_wal_lsn()), 8)
  FROM pg_control_system()
$$;

/* These two run as the owner, so that the service's role needs no grant on the table. */
CREATE FUNCTION holdfast_lineage() RETURNS SETOF lineage
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path FROM CURRENT AS $$
BEGIN
  RETURN QUERY SELECT * FROM lineage ORDER BY number;
END $$;

/* Adds the row after the given one, unless another instance just did. To skip, pass a number that
   the new floor must exceed. The floor is the time in units of 10 microseconds: no record gains
   versions that fast, and a backup that is restored twice gets a higher floor the second time. */
CREATE FUNCTION holdfast_note_lineage(after integer, why text, skip_past bigint) RETURNS SETOF lineage
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
BEGIN
  IF NOT has_table_privilege(coalesce(nullif(current_setting('role'), 'none'), session_user),
                             'journal', 'INSERT') THEN
    RAISE insufficient_privilege;
  END IF;
  PERFORM holdfast_write();
  RETURN QUERY
  INSERT INTO lineage (number, floor, note_time, cause, copy, timeline)
  SELECT after + 1,
         CASE WHEN skip_past IS NULL THEN last.floor
              ELSE greatest(last.floor + 1, skip_past + 1,
                            (extract(epoch FROM clock_timestamp()) * 1000)::bigint * 100) END,
         clock_timestamp(), why, here.copy, here.timeline
  FROM holdfast_location() here, (SELECT coalesce(max(floor), 0) AS floor FROM lineage) last
  ON CONFLICT DO NOTHING
  RETURNING *;
END $$;

/* Makes this transaction the commit layer's, whatever the site's own settings: durable, warned if
   no standby has it, and ended if its instance freezes. Only transaction_timeout, from PostgreSQL 17
   on, ends one that froze in mid-message, and its timer takes a new value only from 0. */
CREATE OR REPLACE FUNCTION holdfast_write() RETURNS SETOF boolean LANGUAGE plpgsql AS $$
DECLARE
  unused text;
BEGIN
  PERFORM holdfast_plan(false);
  unused := set_config('holdfast.writer', 'commit layer', true)
         || set_config('client_min_messages', 'warning', true)
         || set_config('lock_timeout', '2s', true)
         || set_config('idle_in_transaction_session_timeout', '8s', true);
  IF current_setting('transaction_timeout', true) != '8s' THEN
    unused := set_config('transaction_timeout', '0', true);
    unused := set_config('transaction_timeout', '8s', true);
  END IF;
  IF current_setting('synchronous_commit') = 'off' THEN
    unused := set_config('synchronous_commit', 'on', true);
  END IF;
END $$;

/* The site's declarations. Applying one may take two generations: the first says what is coming, so
   that saves keep its keys and totals while those are built, and the second puts it in force. */
CREATE TABLE declarations (
  generation bigint PRIMARY KEY,
  previous   bigint NOT NULL UNIQUE,
  version    bigint NOT NULL,
  apply_time timestamptz NOT NULL,
  operator   text NOT NULL,
  request_id text NOT NULL,
  comment    text NOT NULL,
  /* Each a FileDescriptorSet. */
  files      bytea NOT NULL,
  coming     bytea
);
CREATE TRIGGER guard BEFORE INSERT OR UPDATE OR DELETE OR TRUNCATE ON declarations
  EXECUTE FUNCTION holdfast_guard('INSERT');

/* Its keys, its shares in other records' totals, and its own totals; null if it has none of them. */
ALTER TABLE records ADD links json;

/* The entries of all declared indexes. A key is a digest of an index and its values. No index here is
   unique, because a whole group would wait for it and fail: a new unique key is claimed instead. */
CREATE TABLE record_keys (
  key     uuid,
  deleted boolean,
  name    text COLLATE "C",
  PRIMARY KEY (key, deleted, name)
);
CREATE TRIGGER guard BEFORE INSERT OR UPDATE OR DELETE OR TRUNCATE ON record_keys
  EXECUTE FUNCTION holdfast_guard('INSERT', 'DELETE');

/* The latest generation and floor. With "hold", the transaction shares that generation's lock, which
   whoever adds the next one waits for. Later saves share the next one's, so none ever queues.
   It runs as the owner, so that a site that declares nothing needs no grant. */
CREATE FUNCTION holdfast_state(hold boolean, OUT generation bigint, OUT floor bigint)
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
DECLARE
  held bigint;
BEGIN
  LOOP
    SELECT (SELECT coalesce(max(d.generation), 0) FROM declarations d),
           (SELECT l.floor FROM lineage l ORDER BY number DESC LIMIT 1) INTO generation, floor;
    EXIT WHEN NOT hold OR held = generation;
    /* It fails only if the next generation was added just now, and its author already waits. */
    IF pg_try_advisory_xact_lock_shared(hashtext('holdfast declarations'), hashint8(generation)) THEN
      held := generation;
    END IF;
  END LOOP;
END $$;

CREATE FUNCTION holdfast_may_declare(who name) RETURNS boolean
LANGUAGE sql STABLE SET search_path FROM CURRENT AS $$
  SELECT bool_and(has_table_privilege(who, relation, privilege))
  FROM (VALUES ('declarations', 'SELECT'), ('declarations', 'INSERT'), ('record_keys', 'SELECT'),
               ('record_keys', 'INSERT'), ('record_keys', 'DELETE')) needed (relation, privilege)
$$;

/* Gives each role that may save what declared kinds need. It does nothing unless the owner calls it. */
CREATE FUNCTION holdfast_grant() RETURNS void LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
  service name;
BEGIN
  FOR service IN
    SELECT rolname FROM pg_class, aclexplode(relacl) JOIN pg_roles ON pg_roles.oid = grantee
    WHERE pg_class.oid = 'journal'::regclass AND pg_has_role(relowner, 'USAGE')
      AND privilege_type = 'INSERT' AND NOT holdfast_may_declare(rolname)
  LOOP
    PERFORM pg_advisory_xact_lock(hashtext('holdfast migration'), 0);
    EXECUTE format('GRANT SELECT, INSERT ON declarations TO %I', service);
    EXECUTE format('GRANT SELECT, INSERT, DELETE ON record_keys TO %I', service);
  END LOOP;
END $$;

SELECT holdfast_grant();

/* The SQL type and the expression of each column of a declared kind's view. */
CREATE FUNCTION holdfast_view_columns(columns json)
RETURNS TABLE (name name, type regtype, expression text, place bigint)
LANGUAGE sql STABLE SET search_path FROM CURRENT AS $$
  SELECT c.name, sort.type::regtype, format(sort.template, c.field, c.field || '.'), c.place
  FROM ROWS FROM (json_to_recordset(columns) AS (name name, field text, sort text))
         WITH ORDINALITY c (name, field, sort, place)
  JOIN (VALUES
    ('NAME', 'text', 'name'),
    ('VERSION', 'bigint', 'version'),
    ('PARENT', 'text', $e$regexp_replace(name, '/[^/]+/[^/]+$', '')$e$),
    ('CREATE_TIME', 'timestamptz', 'create_time'),
    ('UPDATE_TIME', 'timestamptz', 'update_time'),
    ('UPDATED_BY', 'text', 'updated_by'),
    ('DELETE_TIME', 'timestamptz', 'CASE WHEN deleted THEN update_time END'),
    ('LOCKED_BY', 'text', 'locked_by'),
    ('LOCKED_UNTIL', 'timestamptz', 'locked_until'),
    ('TEXT', 'text', 'fields ->> %1$L'),
    ('NUMBER', 'numeric', 'fields ->> %1$L'),
    ('BOOLEAN', 'boolean', 'fields ->> %1$L'),
    ('DATE', 'date', 'fields ->> %1$L'),
    ('TIME', 'timestamptz', 'fields ->> %1$L'),
    ('JSON', 'jsonb', 'fields ->> %1$L'),
    ('MONEY', 'numeric', $e$split_part(fields ->> %1$L, ' ', 1)$e$),
    ('CURRENCY', 'text', $e$split_part(fields ->> %1$L, ' ', 2)$e$),
    ('MAP_OF_TEXT', 'jsonb', $e$SELECT coalesce(jsonb_object_agg(substr(key, length(%2$L) + 1), value), '{}')
                                FROM json_each_text(fields) WHERE starts_with(key, %2$L)$e$),
    ('MAP_OF_JSON', 'jsonb', $e$SELECT coalesce(jsonb_object_agg(substr(key, length(%2$L) + 1), value::jsonb), '{}')
                                FROM json_each_text(fields) WHERE starts_with(key, %2$L)$e$),
    ('KEYED_LIST', 'jsonb', $e$SELECT coalesce(jsonb_agg((parsed ->> (%2$L || key))::jsonb ORDER BY place), '[]')
                               FROM (SELECT fields::jsonb AS parsed OFFSET 0) once,
                                    string_to_table(parsed ->> %1$L, chr(10)) WITH ORDINALITY item (key, place)$e$)
  ) sort (name, type, template) ON sort.name = c.sort
$$;

/* Says what keeps the declared kinds' views from being these, and with "make" changes all the others.
   Each is {name, regex, columns}: data, which is only ever quoted. A view is ours if it has the trigger
   guard_declared, which a dump keeps. That holds a digest of the view's query, so that a view which
   stays as it is need not wait for its readers. */
CREATE FUNCTION holdfast_views(views json, make boolean) RETURNS TABLE (view_name name, obstacle text)
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
DECLARE
  here oid := (SELECT relnamespace FROM pg_class WHERE oid = 'records'::regclass);
  v record;
  target text;
  query text;
  digest text;
  must_go boolean;
BEGIN
  IF NOT has_table_privilege(coalesce(nullif(current_setting('role'), 'none'), session_user),
                             'journal', 'INSERT') THEN
    RAISE insufficient_privilege;
  END IF;
  FOR v IN
    SELECT * FROM json_to_recordset(views) wanted (name name, regex text, columns json)
    FULL JOIN (SELECT relname AS name, c.oid, reltype, encode(tgargs, 'escape') AS marked
               FROM pg_class c JOIN pg_trigger ON tgrelid = c.oid
               WHERE relnamespace = here AND relkind = 'v' AND tgname = 'guard_declared'
                 AND tgfoid = 'holdfast_guard'::regproc) ours USING (name)
    ORDER BY name
  LOOP
    view_name := v.name;
    target := format('%s.%I', here::regnamespace, v.name);
    /* A view keeps its grants and dependents only if its columns stay, and new ones come last. */
    must_go := v.regex IS NULL OR EXISTS (
      SELECT attname, atttypid FROM pg_attribute WHERE attrelid = v.oid
      EXCEPT SELECT name, type::oid FROM holdfast_view_columns(v.columns));
    SELECT format('SELECT %s FROM records WHERE name ~ %L',
                  string_agg(format('(%s)::%s AS %I', expression, type, name), ', ' ORDER BY attnum, place),
                  v.regex)
    INTO query FROM holdfast_view_columns(v.columns)
    LEFT JOIN pg_attribute ON attrelid = v.oid AND attname = name AND NOT must_go;
    digest := encode(sha256(convert_to(query, 'UTF8')), 'hex');

    IF v.oid IS NULL THEN
      SELECT 'its name is taken by ' || min(pg_describe_object(catalog, oid, 0)) INTO obstacle FROM (
        SELECT tableoid, oid FROM pg_class WHERE relname = v.name
          AND relnamespace IN (here, 'pg_catalog'::regnamespace)
        UNION ALL
        SELECT tableoid, oid FROM pg_type WHERE typname = v.name AND typnamespace = here AND typrelid = 0
      ) taken (catalog, oid);
    ELSE
      SELECT 'it would have to be dropped, but ' || min(pg_describe_object(classid, objid, 0)) || ' depends on it'
      INTO obstacle FROM pg_depend d
      WHERE must_go AND deptype = 'n'
        AND (refclassid, refobjid) IN (('pg_class'::regclass, v.oid), ('pg_type'::regclass, v.reltype))
        AND NOT EXISTS (SELECT FROM pg_depend part WHERE (part.classid, part.objid) = (d.classid, d.objid)
                          AND part.refobjid = v.oid AND part.deptype IN ('a', 'i'));
    END IF;

    IF obstacle IS NOT NULL THEN
      RETURN NEXT;
    ELSIF make AND (must_go OR starts_with(v.marked, digest) IS NOT TRUE) THEN
      BEGIN
        IF must_go THEN
          EXECUTE format('DROP VIEW %s', target);
        END IF;
        CONTINUE WHEN v.regex IS NULL;
        /* With the barrier, a reader's own conditions never see the rows of another kind. */
        EXECUTE format('CREATE %s VIEW %s WITH (security_barrier) AS %s',
                       CASE WHEN v.oid IS NOT NULL THEN 'OR REPLACE' END, target, query);
        EXECUTE format('CREATE OR REPLACE TRIGGER guard_rows INSTEAD OF INSERT OR UPDATE OR DELETE ON %s '
                       'FOR EACH ROW EXECUTE FUNCTION holdfast_guard()', target);
        EXECUTE format('CREATE OR REPLACE TRIGGER guard_declared BEFORE INSERT OR UPDATE OR DELETE ON %s '
                       'EXECUTE FUNCTION holdfast_guard(%L)', target, digest);
      EXCEPTION WHEN lock_not_available THEN
        obstacle := 'a transaction that reads it is still open; try again when that has ended';
        RETURN NEXT;
        RETURN;
      END;
    END IF;
  END LOOP;
END $$;

/* List filters take the Turkish İ for an I. */
SELECT set_config('holdfast.writer', 'commit layer', true);
UPDATE records
SET lookup = normalize(replace(lookup, 'İ', 'I')), label = normalize(replace(label, 'İ', 'I'))
WHERE strpos(lookup, 'İ') > 0 OR strpos(label, 'İ') > 0;

INSERT INTO lineage (number, floor, note_time, cause, copy, timeline)
SELECT 1, 0, now(), 'FIRST_SEEN', copy, timeline FROM holdfast_location();
