
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE FUNCTION public.holdfast_advance_feed() RETURNS SETOF boolean
    LANGUAGE plpgsql
    AS $$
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

CREATE FUNCTION public.holdfast_guard() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
  IF TG_OP = ANY (TG_ARGV) AND current_setting('holdfast.writer', true) = 'commit layer' THEN
    RETURN NULL;
  END IF;
  RAISE insufficient_privilege USING
    MESSAGE = format('%s on %I goes round Holdfast''s commit layer', TG_OP, TG_TABLE_NAME),
    HINT = 'Change records through the Holdfast gRPC API, or in bulk with "holdfast import", '
      'so that versions, reservations and the journal are respected.';
END $$;

CREATE FUNCTION public.holdfast_plan(search boolean) RETURNS SETOF boolean
    LANGUAGE plpgsql
    AS $$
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

CREATE FUNCTION public.holdfast_roll_back(written bigint, expected bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
  RAISE 'the version guard let % of % rows through', written, expected;
END $$;

CREATE FUNCTION public.holdfast_write() RETURNS SETOF boolean
    LANGUAGE plpgsql
    AS $$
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

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE public.records (
    version bigint NOT NULL,
    fence bigint NOT NULL,
    create_time timestamp with time zone NOT NULL,
    update_time timestamp with time zone NOT NULL,
    deleted boolean NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    updated_by text NOT NULL,
    custody json,
    locked_by text,
    locked_until timestamp with time zone,
    lookup text COLLATE pg_catalog."C",
    label text COLLATE pg_catalog."C",
    fields json NOT NULL
)
WITH (fillfactor='80', toast_tuple_target='4000');
ALTER TABLE ONLY public.records ALTER COLUMN fields SET STORAGE EXTERNAL;

CREATE VIEW public.customers AS
 SELECT name,
    version,
    (fields ->> 'display_name'::text) AS display_name,
    (fields ->> 'email'::text) AS email,
    (split_part((fields ->> 'credit_limit'::text), ' '::text, 1))::numeric AS credit_limit,
    split_part((fields ->> 'credit_limit'::text), ' '::text, 2) AS currency,
    ( SELECT COALESCE(jsonb_object_agg(substr(json_each_text.key, (length('attributes.'::text) + 1)), json_each_text.value), '{}'::jsonb) AS "coalesce"
           FROM json_each_text(records.fields) json_each_text(key, value)
          WHERE starts_with(json_each_text.key, 'attributes.'::text)) AS attributes,
    create_time,
    update_time,
    updated_by,
        CASE
            WHEN deleted THEN update_time
            ELSE NULL::timestamp with time zone
        END AS delete_time,
    locked_by,
    locked_until
   FROM public.records
  WHERE (name ~~ 'customers/%'::text);

CREATE TABLE public.databasechangelog (
    id character varying(255) NOT NULL,
    author character varying(255) NOT NULL,
    filename character varying(255) NOT NULL,
    dateexecuted timestamp without time zone NOT NULL,
    orderexecuted integer NOT NULL,
    exectype character varying(10) NOT NULL,
    md5sum character varying(35),
    description character varying(255),
    comments character varying(255),
    tag character varying(255),
    liquibase character varying(20),
    contexts character varying(255),
    labels character varying(255),
    deployment_id character varying(10)
);

CREATE TABLE public.databasechangeloglock (
    id integer NOT NULL,
    locked boolean NOT NULL,
    lockgranted timestamp without time zone,
    lockedby character varying(255)
);

CREATE TABLE public.feed (
    "position" bigint NOT NULL,
    stamp bigint NOT NULL,
    group_id bigint NOT NULL,
    decide_time timestamp with time zone NOT NULL
);

CREATE SEQUENCE public.group_ids
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

CREATE TABLE public.journal (
    decide_time timestamp with time zone NOT NULL,
    group_id bigint NOT NULL,
    seq integer NOT NULL,
    unit integer NOT NULL,
    version bigint NOT NULL,
    expected_version bigint NOT NULL,
    actual_version bigint NOT NULL,
    lock_wait_micros bigint NOT NULL,
    create_time timestamp with time zone,
    fingerprint uuid,
    receipt_part integer,
    deleted boolean NOT NULL,
    released boolean NOT NULL,
    is_event boolean NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    action text NOT NULL,
    verdict text NOT NULL,
    reason text,
    entry text NOT NULL,
    caller text NOT NULL,
    operator text NOT NULL COLLATE pg_catalog."C",
    request_id text COLLATE pg_catalog."C",
    comment text NOT NULL,
    changed_paths jsonb NOT NULL,
    circumstances json,
    occupancy json,
    fields json
);

CREATE VIEW public.order_notes AS
 SELECT name,
    ('orders/'::text || split_part(name, '/'::text, 2)) AS parent,
    (fields ->> 'text'::text) AS text,
    updated_by AS author,
    create_time
   FROM public.records
  WHERE (name ~~ 'orders/%/notes/%'::text);

CREATE VIEW public.orders AS
 SELECT name,
    version,
    (fields ->> 'customer'::text) AS customer,
    (split_part((fields ->> 'total'::text), ' '::text, 1))::numeric AS total,
    split_part((fields ->> 'total'::text), ' '::text, 2) AS currency,
    (fields ->> 'payment_status'::text) AS payment_status,
    create_time,
    update_time,
    updated_by,
        CASE
            WHEN deleted THEN update_time
            ELSE NULL::timestamp with time zone
        END AS delete_time,
    locked_by,
    locked_until
   FROM public.records
  WHERE ((name ~~ 'orders/%'::text) AND (name !~~ 'orders/%/%'::text));

CREATE TABLE public.unsequenced_groups (
    group_id bigint NOT NULL,
    decide_time timestamp with time zone NOT NULL
)
WITH (vacuum_truncate='false');

INSERT INTO public.databasechangelog VALUES ('1', 'holdfast', 'dev/holdfast/adapters/postgres/changelog.sql', '2027-01-02 14:52:40.866009', 1, 'EXECUTED', '9:62feb66d1c1c6a9ce8af2f1c44495f16', 'sql', '', NULL, '4.33.0', NULL, NULL, '8901560906');

INSERT INTO public.databasechangeloglock VALUES (1, false, NULL, NULL);

INSERT INTO public.feed VALUES (1, 1798901564328555, 1, '2027-01-02 14:52:43.936852+00');
INSERT INTO public.feed VALUES (2, 1798901564328555, 3, '2027-01-02 14:52:44.209657+00');
INSERT INTO public.feed VALUES (3, 1798901564328555, 5, '2027-01-02 14:52:44.306619+00');
INSERT INTO public.feed VALUES (4, 1798901565220064, 8, '2027-01-02 14:52:44.507046+00');
INSERT INTO public.feed VALUES (5, 1798901565220064, 12, '2027-01-02 14:52:44.666867+00');
INSERT INTO public.feed VALUES (6, 1798901565220064, 14, '2027-01-02 14:52:44.775525+00');
INSERT INTO public.feed VALUES (7, 1798901565220064, 16, '2027-01-02 14:52:44.87662+00');
INSERT INTO public.feed VALUES (8, 1798901565220064, 18, '2027-01-02 14:52:44.978394+00');
INSERT INTO public.feed VALUES (9, 1798901565220064, 20, '2027-01-02 14:52:45.080915+00');
INSERT INTO public.feed VALUES (10, 1798901569201430, 22, '2027-01-02 14:52:48.222208+00');
INSERT INTO public.feed VALUES (11, 1798901569201430, 24, '2027-01-02 14:52:48.285042+00');
INSERT INTO public.feed VALUES (12, 1798901569201430, 26, '2027-01-02 14:52:48.336901+00');
INSERT INTO public.feed VALUES (13, 1798901569201430, 29, '2027-01-02 14:52:48.453905+00');
INSERT INTO public.feed VALUES (14, 1798901571205511, 43, '2027-01-02 14:52:50.642313+00');
INSERT INTO public.feed VALUES (15, 1798901571205511, 44, '2027-01-02 14:52:50.665655+00');
INSERT INTO public.feed VALUES (16, 1798901571205511, 46, '2027-01-02 14:52:50.712091+00');
INSERT INTO public.feed VALUES (17, 1798901573209663, 47, '2027-01-02 14:52:52.316948+00');
INSERT INTO public.feed VALUES (18, 1798901573209663, 48, '2027-01-02 14:52:52.401739+00');
INSERT INTO public.feed VALUES (19, 1798901573209663, 49, '2027-01-02 14:52:52.430694+00');
INSERT INTO public.feed VALUES (20, 1798901573209663, 50, '2027-01-02 14:52:52.455908+00');
INSERT INTO public.feed VALUES (21, 1798901573209663, 51, '2027-01-02 14:52:52.480319+00');
INSERT INTO public.feed VALUES (22, 1798901573209663, 52, '2027-01-02 14:52:52.505262+00');
INSERT INTO public.feed VALUES (23, 1798901574502942, 53, '2027-01-02 14:52:54.334954+00');
INSERT INTO public.feed VALUES (24, 1798901574502942, 54, '2027-01-02 14:52:54.377442+00');
INSERT INTO public.feed VALUES (25, 1798901574502942, 56, '2027-01-02 14:52:54.423523+00');

INSERT INTO public.journal VALUES ('2027-01-02 14:52:43.936852+00', 1, 0, 0, 1, 0, 0, 60278, '2027-01-02 14:52:43.936852+00', 'ff42735e-a714-436e-16a1-c23d136e5834', 0, false, false, true, 'customers/ada', 'CREATE', 'SAVED', NULL, 'CreateCustomer', 'portal', 'alice', 'create-ada', '', '["attributes.a.b", "attributes.city", "credit_limit", "display_name", "email"]', NULL, NULL, '{"attributes.a.b":"","attributes.city":"London","credit_limit":"5000.00 USD","display_name":"Ada Lovelace","email":"ada@example.com"}');
INSERT INTO public.journal VALUES ('2027-01-02 14:52:44.15287+00', 2, 0, 0, 1, 0, 1, 16086, NULL, NULL, NULL, false, false, false, 'customers/ada', 'CREATE', 'REPLAYED', NULL, 'CreateCustomer', 'portal', 'alice', 'create-ada', '', '[]', NULL, NULL, NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:44.209657+00', 3, 0, 0, 1, 0, 0, 2994, '2027-01-02 14:52:44.209657+00', 'c6d87a13-0262-d9f2-ccf1-47af584a2a55', 0, false, false, true, 'customers/18f6fb71107af4b0d767e00f83626b5c', 'CREATE', 'SAVED', NULL, 'CreateCustomer', 'portal', 'Zoë', 'create-unnamed', '', '["attributes.lines", "credit_limit", "display_name"]', NULL, NULL, '{"attributes.lines":"one\r\ntwo\\ \u0001; {?}","credit_limit":"250.005 KWD","display_name":"İpek \"東京\" O''Neil 🙂"}');
INSERT INTO public.journal VALUES ('2027-01-02 14:52:44.2547+00', 4, 0, 0, 1, 0, 1, 6924, NULL, NULL, NULL, false, false, false, 'customers/18f6fb71107af4b0d767e00f83626b5c', 'CREATE', 'REPLAYED', NULL, 'CreateCustomer', 'portal', 'Zoë', 'create-unnamed', '', '[]', NULL, NULL, NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:44.306619+00', 5, 0, 0, 2, 1, 1, 4505, '2027-01-02 14:52:43.936852+00', '90972908-1b00-adf0-2eed-a81f36912dfd', 0, false, false, true, 'customers/ada', 'UPDATE', 'SAVED', NULL, 'UpdateCustomer', 'portal', 'alice', 'raise-ada', 'annual review', '["credit_limit"]', NULL, NULL, '{"attributes.a.b":"","attributes.city":"London","credit_limit":"7500.50 USD","display_name":"Ada Lovelace","email":"ada@example.com"}');
INSERT INTO public.journal VALUES ('2027-01-02 14:52:44.363836+00', 6, 0, 0, 2, 1, 2, 3288, NULL, NULL, NULL, false, false, false, 'customers/ada', 'UPDATE', 'REPLAYED', NULL, 'UpdateCustomer', 'portal', 'alice', 'raise-ada', 'annual review', '[]', NULL, NULL, NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:44.40326+00', 7, 0, 0, 2, 1, 2, 5939, NULL, NULL, NULL, false, false, false, 'customers/ada', 'UPDATE', 'CONFLICT', 'VERSION_CONFLICT', 'UpdateCustomer', 'portal', 'bob', 'move-ada', '', '[]', NULL, NULL, NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:44.507046+00', 8, 0, 0, 3, 1, 2, 4921, '2027-01-02 14:52:43.936852+00', 'ec1f210a-7714-bf85-1e21-4070c1bed537', 0, false, false, true, 'customers/ada', 'UPDATE', 'MERGED', NULL, 'UpdateCustomer', 'portal', 'bob', 'move-ada', '', '["attributes.city"]', '{"reservation":null,"credential":"NONE","deleted":false,"merge":true}', NULL, '{"attributes.a.b":"","attributes.city":"York","credit_limit":"7500.50 USD","display_name":"Ada Lovelace","email":"ada@example.com"}');
INSERT INTO public.journal VALUES ('2027-01-02 14:52:44.54726+00', 9, 0, 0, 3, 1, 3, 7221, NULL, NULL, NULL, false, false, false, 'customers/ada', 'UPDATE', 'REPLAYED', NULL, 'UpdateCustomer', 'portal', 'bob', 'move-ada', '', '[]', '{"reservation":null,"credential":"NONE","deleted":false,"merge":true}', NULL, NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:44.578719+00', 10, 0, 0, 3, 3, 3, 1579, NULL, '062d32f6-8f1c-733a-aa2f-19aa5e27cac1', 0, false, false, false, 'customers/ada', 'UPDATE', 'UNCHANGED', NULL, 'UpdateCustomer', 'portal', 'bob', 'leave-ada', '', '[]', NULL, NULL, NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:44.623086+00', 11, 0, 0, 3, 3, 3, 8922, NULL, NULL, NULL, false, false, false, 'customers/ada', 'UPDATE', 'REPLAYED', NULL, 'UpdateCustomer', 'portal', 'bob', 'leave-ada', '', '[]', NULL, NULL, NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:44.666867+00', 12, 0, 0, 4, 3, 3, 4382, '2027-01-02 14:52:43.936852+00', 'cc88b2ee-012e-af33-7f35-d89a8356fb21', 0, false, false, true, 'customers/ada', 'UPDATE', 'SAVED', NULL, 'UpdateCustomer', 'portal', 'bob', 'clear-ada', '', '["attributes.a.b", "email"]', NULL, NULL, '{"attributes.city":"York","credit_limit":"7500.50 USD","display_name":"Ada Lovelace"}');
INSERT INTO public.journal VALUES ('2027-01-02 14:52:44.721541+00', 13, 0, 0, 4, 3, 4, 5272, NULL, NULL, NULL, false, false, false, 'customers/ada', 'UPDATE', 'REPLAYED', NULL, 'UpdateCustomer', 'portal', 'bob', 'clear-ada', '', '[]', NULL, NULL, NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:44.775525+00', 14, 0, 0, 1, 0, 0, 3917, '2027-01-02 14:52:44.775525+00', '72a08c13-cd15-570a-ddc7-bcdd01143a3a', 0, false, false, true, 'customers/grace', 'CREATE', 'SAVED', NULL, 'BatchWrite', 'portal', 'alice', 'row-1', 'import', '["display_name", "email"]', NULL, NULL, '{"display_name":"Grace Hopper","email":"Grace@example.com"}');
INSERT INTO public.journal VALUES ('2027-01-02 14:52:44.775525+00', 14, 1, 1, 1, 0, 0, 3917, '2027-01-02 14:52:44.775525+00', '4c2088d9-ba0e-b6dc-9b21-e037d47c8d36', 0, false, false, true, 'customers/edsger', 'CREATE', 'SAVED', NULL, 'BatchWrite', 'portal', 'alice', 'row-2', 'import', '["display_name"]', NULL, NULL, '{"display_name":"Edsger"}');
INSERT INTO public.journal VALUES ('2027-01-02 14:52:44.775525+00', 14, 2, 2, 1, 0, 0, 3917, '2027-01-02 14:52:44.775525+00', 'd766202f-fa09-1f98-0319-c41471590ee3', 0, false, false, true, 'customers/gone', 'CREATE', 'SAVED', NULL, 'BatchWrite', 'portal', 'alice', 'row-3', 'import', '["display_name"]', NULL, NULL, '{"display_name":"Gone"}');
INSERT INTO public.journal VALUES ('2027-01-02 14:52:44.837446+00', 15, 0, 0, 1, 0, 1, 6700, NULL, NULL, NULL, false, false, false, 'customers/grace', 'CREATE', 'REPLAYED', NULL, 'BatchWrite', 'portal', 'alice', 'row-1', 'import', '[]', NULL, NULL, NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:44.837446+00', 15, 1, 1, 1, 0, 1, 6700, NULL, NULL, NULL, false, false, false, 'customers/edsger', 'CREATE', 'REPLAYED', NULL, 'BatchWrite', 'portal', 'alice', 'row-2', 'import', '[]', NULL, NULL, NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:44.837446+00', 15, 2, 2, 1, 0, 1, 6700, NULL, NULL, NULL, false, false, false, 'customers/gone', 'CREATE', 'REPLAYED', NULL, 'BatchWrite', 'portal', 'alice', 'row-3', 'import', '[]', NULL, NULL, NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:44.87662+00', 16, 0, 0, 2, 1, 1, 1778, '2027-01-02 14:52:44.775525+00', 'eec67e77-7aa6-361b-8713-cf6ccd69dc15', 0, true, false, true, 'customers/gone', 'DELETE', 'SAVED', NULL, 'DeleteCustomer', 'portal', 'alice', 'delete-gone', '', '[]', NULL, NULL, '{"display_name":"Gone"}');
INSERT INTO public.journal VALUES ('2027-01-02 14:52:44.933434+00', 17, 0, 0, 2, 1, 2, 2924, NULL, NULL, NULL, true, false, false, 'customers/gone', 'DELETE', 'REPLAYED', NULL, 'DeleteCustomer', 'portal', 'alice', 'delete-gone', '', '[]', '{"reservation":null,"credential":"NONE","deleted":true,"merge":false}', NULL, NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:44.978394+00', 18, 0, 0, 2, 1, 1, 3037, '2027-01-02 14:52:44.775525+00', 'f092fe40-5291-0467-5a4a-0563fde2a0de', 0, true, false, true, 'customers/grace', 'DELETE', 'SAVED', NULL, 'DeleteCustomer', 'portal', 'alice', 'delete-grace', '', '[]', NULL, NULL, '{"display_name":"Grace Hopper","email":"Grace@example.com"}');
INSERT INTO public.journal VALUES ('2027-01-02 14:52:45.030455+00', 19, 0, 0, 2, 1, 2, 3704, NULL, NULL, NULL, true, false, false, 'customers/grace', 'DELETE', 'REPLAYED', NULL, 'DeleteCustomer', 'portal', 'alice', 'delete-grace', '', '[]', '{"reservation":null,"credential":"NONE","deleted":true,"merge":false}', NULL, NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:45.080915+00', 20, 0, 0, 3, 2, 2, 5774, '2027-01-02 14:52:44.775525+00', 'b7115c68-7d18-a77f-1aaa-559df84526ae', 0, false, false, true, 'customers/grace', 'RESTORE', 'SAVED', NULL, 'Restore', 'portal', 'sue', 'restore-grace', '', '[]', '{"reservation":null,"credential":"NONE","deleted":true,"merge":false}', NULL, '{"display_name":"Grace Hopper","email":"Grace@example.com"}');
INSERT INTO public.journal VALUES ('2027-01-02 14:52:45.147511+00', 21, 0, 0, 3, 2, 3, 5654, NULL, NULL, NULL, false, false, false, 'customers/grace', 'RESTORE', 'REPLAYED', NULL, 'Restore', 'portal', 'sue', 'restore-grace', '', '[]', NULL, NULL, NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:48.222208+00', 22, 0, 0, 1, 0, 0, 2408, '2027-01-02 14:52:48.222208+00', '7337082e-238e-318b-2203-206cea2bdf46', 0, false, false, true, 'orders/42', 'CREATE', 'SAVED', NULL, 'Commit', 'portal', 'bob', 'order-42', '', '["customer", "payment_status", "total"]', NULL, NULL, '{"customer":"customers/ada","payment_status":"AUTHORIZED","total":"597 JPY"}');
INSERT INTO public.journal VALUES ('2027-01-02 14:52:48.222208+00', 22, 1, 0, 1, 0, 0, 2408, '2027-01-02 14:52:48.222208+00', '7337082e-238e-318b-2203-206cea2bdf46', 1, false, false, true, 'orders/42/notes/18f6fb71ffacb6aabbe852bc07ec799b', 'CREATE', 'SAVED', NULL, 'Commit', 'portal', 'bob', 'order-42', '', '["text"]', NULL, NULL, '{"text":"Urgent"}');
INSERT INTO public.journal VALUES ('2027-01-02 14:52:48.222208+00', 22, 2, 0, 4, 4, 4, 2408, NULL, '7337082e-238e-318b-2203-206cea2bdf46', 2, false, false, false, 'customers/ada', 'RELY', 'UNCHANGED', NULL, 'Commit', 'portal', 'bob', 'order-42', '', '[]', NULL, NULL, NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:48.222208+00', 22, 3, 0, 0, 0, 0, 2408, NULL, '7337082e-238e-318b-2203-206cea2bdf46', 3, false, false, false, 'orders/41', 'RELY', 'UNCHANGED', NULL, 'Commit', 'portal', 'bob', 'order-42', '', '[]', NULL, NULL, NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:48.25703+00', 23, 0, 0, 1, 0, 1, 6380, NULL, NULL, NULL, false, false, false, 'orders/42', 'CREATE', 'REPLAYED', NULL, 'Commit', 'portal', 'bob', 'order-42', '', '[]', NULL, NULL, NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:48.25703+00', 23, 1, 0, 1, 0, 1, 6380, NULL, NULL, NULL, false, false, false, 'orders/42/notes/18f6fb71ffacb6aabbe852bc07ec799b', 'CREATE', 'REPLAYED', NULL, 'Commit', 'portal', 'bob', 'order-42', '', '[]', NULL, NULL, NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:48.285042+00', 24, 0, 0, 1, 0, 0, 1661, '2027-01-02 14:52:48.285042+00', 'd7d30749-dab6-6c28-a340-f8088407c8f0', 0, false, false, true, 'orders/43', 'CREATE', 'SAVED', NULL, 'CreateOrder', 'portal', 'bob', 'order-43', '', '["customer", "payment_status"]', NULL, NULL, '{"customer":"customers/grace","payment_status":"PENDING"}');
INSERT INTO public.journal VALUES ('2027-01-02 14:52:48.314123+00', 25, 0, 0, 1, 0, 1, 2457, NULL, NULL, NULL, false, false, false, 'orders/43', 'CREATE', 'REPLAYED', NULL, 'CreateOrder', 'portal', 'bob', 'order-43', '', '[]', NULL, NULL, NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:48.336901+00', 26, 0, 0, 1, 0, 0, 1993, '2027-01-02 14:52:48.336901+00', 'c14fc618-3294-f9c1-0802-cc78ade3b93a', 0, false, false, true, 'orders/43/notes/why', 'CREATE', 'SAVED', NULL, 'CreateOrderNote', 'portal', 'bob', 'note-43', '', '["text"]', NULL, NULL, '{"text":"Placed twice"}');
INSERT INTO public.journal VALUES ('2027-01-02 14:52:48.371091+00', 27, 0, 0, 1, 0, 1, 5497, NULL, NULL, NULL, false, false, false, 'orders/43/notes/why', 'CREATE', 'REPLAYED', NULL, 'CreateOrderNote', 'portal', 'bob', 'note-43', '', '[]', NULL, NULL, NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:48.417177+00', 28, 0, 0, 4, 1, 4, 2799, NULL, NULL, NULL, false, false, false, 'customers/ada', 'RELY', 'CONFLICT', 'VERSION_CONFLICT', 'Commit', 'portal', 'bob', NULL, '', '[]', NULL, NULL, NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:48.453905+00', 29, 0, 0, 2, 1, 1, 1701, '2027-01-02 14:52:48.285042+00', '48d3f543-a580-471b-2e4d-5ff8f0bc20d7', 0, true, false, true, 'orders/43', 'DELETE', 'SAVED', NULL, 'DeleteOrder', 'portal', 'bob', 'delete-43', '', '[]', NULL, NULL, '{"customer":"customers/grace","payment_status":"PENDING"}');
INSERT INTO public.journal VALUES ('2027-01-02 14:52:48.486914+00', 30, 0, 0, 2, 1, 2, 3980, NULL, NULL, NULL, true, false, false, 'orders/43', 'DELETE', 'REPLAYED', NULL, 'DeleteOrder', 'portal', 'bob', 'delete-43', '', '[]', '{"reservation":null,"credential":"NONE","deleted":true,"merge":false}', NULL, NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:48.521105+00', 31, 0, 0, 1, 1, 1, 1580, NULL, NULL, NULL, false, false, false, 'orders/42', 'UPDATE', 'REJECTED', 'RULE_VIOLATED', 'UpdateOrder', 'portal', 'bob', NULL, '', '[]', NULL, NULL, NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:50.608097+00', 42, 0, 0, 1, 1, 1, 2042050, NULL, NULL, NULL, false, false, false, 'orders/42', 'DELETE', 'BUSY', 'RECORD_BUSY', 'DeleteOrder', 'portal', 'bob', NULL, '', '[]', NULL, NULL, NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:50.642313+00', 43, 0, 0, 1, 0, 1, 3096, NULL, NULL, NULL, false, false, true, 'orders/42', 'RESERVE', 'RESERVED', NULL, 'Reserve', 'portal', 'bob', NULL, '', '[]', NULL, '{"reservation":{"holder":"bob","purpose":"payment","create_micros":1798901570642313,"expire_micros":1798901870642313,"fence":1}}', NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:50.665655+00', 44, 0, 0, 2, 1, 1, 1879, '2027-01-02 14:52:48.222208+00', '70e1ea0f-135e-68c7-3c09-0b1448ba3cd4', 0, false, true, true, 'orders/42', 'UPDATE', 'SAVED', NULL, 'UpdateOrder', 'portal', 'bob', 'pay-42', '', '["payment_status"]', '{"reservation":{"holder":"bob","purpose":"payment","create_micros":1798901570642313,"expire_micros":1798901870642313,"fence":1},"credential":"TOKEN","deleted":false,"merge":false}', NULL, '{"customer":"customers/ada","payment_status":"PAID","total":"597 JPY"}');
INSERT INTO public.journal VALUES ('2027-01-02 14:52:50.690179+00', 45, 0, 0, 2, 1, 2, 2785, NULL, NULL, NULL, false, false, false, 'orders/42', 'UPDATE', 'REPLAYED', NULL, 'UpdateOrder', 'portal', 'bob', 'pay-42', '', '[]', '{"reservation":null,"credential":"STALE_TOKEN","deleted":false,"merge":false}', NULL, NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:50.712091+00', 46, 0, 0, 4, 0, 4, 1975, NULL, NULL, NULL, false, false, true, 'customers/ada', 'RESERVE', 'RESERVED', NULL, 'Reserve', 'portal', 'bob', NULL, '', '[]', NULL, '{"reservation":{"holder":"bob","purpose":"","create_micros":1798901570712091,"expire_micros":1798901571712091,"fence":1}}', NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:52.316948+00', 47, 0, 0, 4, 0, 4, 1940, NULL, NULL, NULL, false, false, true, 'customers/ada', 'EXPIRE', 'EXPIRED', NULL, 'expiry-job', 'holdfast', 'holdfast', NULL, '', '[]', '{"reservation":{"holder":"bob","purpose":"","create_micros":1798901570712091,"expire_micros":1798901571712091,"fence":1},"credential":"NONE","deleted":false,"merge":false}', NULL, NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:52.401739+00', 48, 0, 0, 4, 0, 4, 1857, NULL, NULL, NULL, false, false, true, 'customers/ada', 'RENEW', 'REVIVED', NULL, 'Renew', 'portal', 'bob', NULL, '', '[]', '{"reservation":{"holder":"bob","purpose":"","create_micros":1798901570712091,"expire_micros":1798901571712091,"fence":1},"credential":"TOKEN","deleted":false,"merge":false}', '{"reservation":{"holder":"bob","purpose":"","create_micros":1798901570712091,"expire_micros":1798901872401739,"fence":1}}', NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:52.430694+00', 49, 0, 0, 4, 0, 4, 1763, NULL, NULL, NULL, false, true, true, 'customers/ada', 'RELEASE', 'RELEASED', NULL, 'Release', 'portal', 'bob', NULL, '', '[]', '{"reservation":{"holder":"bob","purpose":"","create_micros":1798901570712091,"expire_micros":1798901872401739,"fence":1},"credential":"TOKEN","deleted":false,"merge":false}', NULL, NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:52.455908+00', 50, 0, 0, 3, 0, 3, 1383, NULL, NULL, NULL, false, false, true, 'customers/grace', 'RESERVE', 'RESERVED', NULL, 'Reserve', 'portal', 'bob', NULL, '', '[]', NULL, '{"reservation":{"holder":"bob","purpose":"","create_micros":1798901572455908,"expire_micros":1798901872455908,"fence":1}}', NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:52.480319+00', 51, 0, 0, 3, 0, 3, 1390, NULL, NULL, NULL, false, false, true, 'customers/grace', 'BREAK', 'BROKEN', NULL, 'Break', 'portal', 'sue', NULL, 'gone home', '[]', '{"reservation":{"holder":"bob","purpose":"","create_micros":1798901572455908,"expire_micros":1798901872455908,"fence":1},"credential":"FENCE","deleted":false,"merge":false}', NULL, NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:52.505262+00', 52, 0, 0, 1, 0, 1, 2620, NULL, NULL, NULL, false, false, true, 'customers/edsger', 'RESERVE', 'RESERVED', NULL, 'Reserve', 'portal', 'bob', NULL, '', '[]', NULL, '{"reservation":{"holder":"bob","purpose":"","create_micros":1798901572505262,"expire_micros":1798901573505262,"fence":1}}', NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:54.334954+00', 53, 0, 0, 1, 0, 1, 1499, NULL, NULL, NULL, false, false, true, 'customers/edsger', 'EXPIRE', 'EXPIRED', NULL, 'expiry-job', 'holdfast', 'holdfast', NULL, '', '[]', '{"reservation":{"holder":"bob","purpose":"","create_micros":1798901572505262,"expire_micros":1798901573505262,"fence":1},"credential":"NONE","deleted":false,"merge":false}', NULL, NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:54.377442+00', 54, 0, 0, 4, 0, 4, 1513, NULL, '5146d17d-5daf-7cb8-8949-69ffb36e87bb', 0, false, false, true, 'customers/ada', 'RESERVE', 'RESERVED', NULL, 'Reserve', 'portal', 'alice', 'reserve-ada', '', '[]', NULL, '{"reservation":{"holder":"alice","purpose":"review","create_micros":1798901574377442,"expire_micros":1798905174377442,"fence":2}}', NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:54.3983+00', 55, 0, 0, 4, 0, 4, 5498, NULL, NULL, NULL, false, false, false, 'customers/ada', 'RESERVE', 'REPLAYED', NULL, 'Reserve', 'portal', 'alice', 'reserve-ada', '', '[]', '{"reservation":{"holder":"alice","purpose":"review","create_micros":1798901574377442,"expire_micros":1798905174377442,"fence":2},"credential":"NONE","deleted":false,"merge":false}', '{"reservation":{"holder":"alice","purpose":"review","create_micros":1798901574377442,"expire_micros":1798905174377442,"fence":2}}', NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:54.423523+00', 56, 0, 0, 5, 4, 4, 1358, '2027-01-02 14:52:43.936852+00', 'd94e0f84-7985-5c11-a2fc-2bc037140e1e', 0, false, false, true, 'customers/ada', 'UPDATE', 'SAVED', NULL, 'UpdateCustomer', 'portal', 'alice', 'rename-ada', '', '["display_name"]', '{"reservation":{"holder":"alice","purpose":"review","create_micros":1798901574377442,"expire_micros":1798905174377442,"fence":2},"credential":"TOKEN","deleted":false,"merge":false}', '{"reservation":{"holder":"alice","purpose":"review","create_micros":1798901574377442,"expire_micros":1798905174377442,"fence":2}}', '{"attributes.city":"York","credit_limit":"7500.50 USD","display_name":"Ada King"}');
INSERT INTO public.journal VALUES ('2027-01-02 14:52:54.448971+00', 57, 0, 0, 5, 4, 5, 1698, NULL, NULL, NULL, false, false, false, 'customers/ada', 'UPDATE', 'REPLAYED', NULL, 'UpdateCustomer', 'portal', 'alice', 'rename-ada', '', '[]', '{"reservation":{"holder":"alice","purpose":"review","create_micros":1798901574377442,"expire_micros":1798905174377442,"fence":2},"credential":"TOKEN","deleted":false,"merge":false}', '{"reservation":{"holder":"alice","purpose":"review","create_micros":1798901574377442,"expire_micros":1798905174377442,"fence":2}}', NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:54.469436+00', 58, 0, 0, 5, 5, 5, 1424, NULL, NULL, NULL, false, false, false, 'customers/ada', 'DELETE', 'LOCKED', 'RECORD_RESERVED', 'DeleteCustomer', 'portal', 'bob', NULL, '', '[]', '{"reservation":{"holder":"alice","purpose":"review","create_micros":1798901574377442,"expire_micros":1798905174377442,"fence":2},"credential":"NONE","deleted":false,"merge":false}', '{"reservation":{"holder":"alice","purpose":"review","create_micros":1798901574377442,"expire_micros":1798905174377442,"fence":2}}', NULL);
INSERT INTO public.journal VALUES ('2027-01-02 14:52:55.49693+00', 62, 0, 0, 5, 0, 5, 1276, NULL, NULL, NULL, false, false, false, 'customers/ada', 'RESERVE', 'LOCKED', 'RECORD_RESERVED', 'Reserve', 'portal', 'bob', NULL, '', '[]', '{"waiters":[{"ticket":"0ec109a9-6601-dcf4-be11-fedb88761bc7","operator":"bob","since_micros":1798901574497120,"until_micros":1798901578497120}],"reservation":{"holder":"alice","purpose":"review","create_micros":1798901574377442,"expire_micros":1798905174377442,"fence":2},"credential":"TURN","deleted":false,"merge":false}', '{"waiters":[{"ticket":"0ec109a9-6601-dcf4-be11-fedb88761bc7","operator":"bob","since_micros":1798901574497120,"until_micros":1798901578497120}],"reservation":{"holder":"alice","purpose":"review","create_micros":1798901574377442,"expire_micros":1798905174377442,"fence":2}}', NULL);

INSERT INTO public.records VALUES (1, 0, '2027-01-02 14:52:44.209657+00', '2027-01-02 14:52:44.209657+00', false, 'customers/18f6fb71107af4b0d767e00f83626b5c', 'Zoë', NULL, NULL, NULL, NULL, 'İPEK "東京" O''NEIL 🙂', '{"attributes.lines":"one\r\ntwo\\ \u0001; {?}","credit_limit":"250.005 KWD","display_name":"İpek \"東京\" O''Neil 🙂"}');
INSERT INTO public.records VALUES (2, 0, '2027-01-02 14:52:44.775525+00', '2027-01-02 14:52:44.87662+00', true, 'customers/gone', 'alice', NULL, NULL, NULL, NULL, 'GONE', '{"display_name":"Gone"}');
INSERT INTO public.records VALUES (5, 2, '2027-01-02 14:52:43.936852+00', '2027-01-02 14:52:54.423523+00', false, 'customers/ada', 'alice', '{"grant":{"holder":"alice","purpose":"review","create_micros":1798901574377442,"expire_micros":1798905174377442,"fence":2,"token":"a8ea469e-e9a6-46df-bb87-90f2270506ba","lapse_recorded":false},"last_broken":null}', 'alice', '2027-01-02 15:52:54.377442+00', NULL, 'ADA KING', '{"attributes.city":"York","credit_limit":"7500.50 USD","display_name":"Ada King"}');
INSERT INTO public.records VALUES (1, 0, '2027-01-02 14:52:48.222208+00', '2027-01-02 14:52:48.222208+00', false, 'orders/42/notes/18f6fb71ffacb6aabbe852bc07ec799b', 'bob', NULL, NULL, NULL, NULL, NULL, '{"text":"Urgent"}');
INSERT INTO public.records VALUES (1, 0, '2027-01-02 14:52:48.336901+00', '2027-01-02 14:52:48.336901+00', false, 'orders/43/notes/why', 'bob', NULL, NULL, NULL, NULL, NULL, '{"text":"Placed twice"}');
INSERT INTO public.records VALUES (2, 0, '2027-01-02 14:52:48.285042+00', '2027-01-02 14:52:48.453905+00', true, 'orders/43', 'bob', NULL, NULL, NULL, 'customers/grace', NULL, '{"customer":"customers/grace","payment_status":"PENDING"}');
INSERT INTO public.records VALUES (2, 1, '2027-01-02 14:52:48.222208+00', '2027-01-02 14:52:50.665655+00', false, 'orders/42', 'bob', NULL, NULL, NULL, 'customers/ada', NULL, '{"customer":"customers/ada","payment_status":"PAID","total":"597 JPY"}');
INSERT INTO public.records VALUES (3, 1, '2027-01-02 14:52:44.775525+00', '2027-01-02 14:52:45.080915+00', false, 'customers/grace', 'sue', '{"grant":null,"last_broken":{"holder":"bob","purpose":"","create_micros":1798901572455908,"expire_micros":1798901572480319,"fence":1,"broken_by":"sue","break_comment":"gone home","token":"363a98fd-a0e8-438a-ace6-6cfa7561c5d7","lapse_recorded":false}}', NULL, NULL, 'GRACE@EXAMPLE.COM', 'GRACE HOPPER', '{"display_name":"Grace Hopper","email":"Grace@example.com"}');
INSERT INTO public.records VALUES (1, 1, '2027-01-02 14:52:44.775525+00', '2027-01-02 14:52:44.775525+00', false, 'customers/edsger', 'alice', '{"grant":{"holder":"bob","purpose":"","create_micros":1798901572505262,"expire_micros":1798901573505262,"fence":1,"token":"2b9c05c4-e760-4f9a-b722-4c2a1fdee734","lapse_recorded":true},"last_broken":null}', NULL, NULL, NULL, 'EDSGER', '{"display_name":"Edsger"}');

SELECT pg_catalog.setval('public.group_ids', 63, true);

ALTER TABLE ONLY public.databasechangeloglock
    ADD CONSTRAINT databasechangeloglock_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.feed
    ADD CONSTRAINT feed_pkey PRIMARY KEY ("position");

ALTER TABLE ONLY public.journal
    ADD CONSTRAINT journal_pkey PRIMARY KEY (decide_time, group_id, seq);

ALTER TABLE ONLY public.records
    ADD CONSTRAINT records_pkey PRIMARY KEY (name);

ALTER TABLE ONLY public.unsequenced_groups
    ADD CONSTRAINT unsequenced_groups_pkey PRIMARY KEY (group_id);

CREATE INDEX journal_by_record ON public.journal USING btree (name, version, group_id, seq);

CREATE UNIQUE INDEX journal_by_request ON public.journal USING btree (request_id, operator, receipt_part) WHERE (request_id IS NOT NULL);

CREATE INDEX records_by_label ON public.records USING btree (label) WHERE (label IS NOT NULL);

CREATE INDEX records_by_lookup ON public.records USING btree (lookup, name) WHERE (lookup IS NOT NULL);

CREATE INDEX records_reserved ON public.records USING btree (name) WHERE (locked_by IS NOT NULL);

CREATE TRIGGER guard BEFORE INSERT OR DELETE OR UPDATE ON public.customers FOR EACH STATEMENT EXECUTE FUNCTION public.holdfast_guard();

CREATE TRIGGER guard BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.feed FOR EACH STATEMENT EXECUTE FUNCTION public.holdfast_guard('INSERT');

CREATE TRIGGER guard BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.journal FOR EACH STATEMENT EXECUTE FUNCTION public.holdfast_guard('INSERT');

CREATE TRIGGER guard BEFORE INSERT OR DELETE OR UPDATE ON public.order_notes FOR EACH STATEMENT EXECUTE FUNCTION public.holdfast_guard();

CREATE TRIGGER guard BEFORE INSERT OR DELETE OR UPDATE ON public.orders FOR EACH STATEMENT EXECUTE FUNCTION public.holdfast_guard();

CREATE TRIGGER guard BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.records FOR EACH STATEMENT EXECUTE FUNCTION public.holdfast_guard('INSERT', 'UPDATE');

CREATE TRIGGER guard BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.unsequenced_groups FOR EACH STATEMENT EXECUTE FUNCTION public.holdfast_guard('INSERT', 'DELETE');

CREATE TRIGGER guard_rows INSTEAD OF INSERT OR DELETE OR UPDATE ON public.customers FOR EACH ROW EXECUTE FUNCTION public.holdfast_guard();

CREATE TRIGGER guard_rows INSTEAD OF INSERT OR DELETE OR UPDATE ON public.order_notes FOR EACH ROW EXECUTE FUNCTION public.holdfast_guard();

CREATE TRIGGER guard_rows INSTEAD OF INSERT OR DELETE OR UPDATE ON public.orders FOR EACH ROW EXECUTE FUNCTION public.holdfast_guard();

