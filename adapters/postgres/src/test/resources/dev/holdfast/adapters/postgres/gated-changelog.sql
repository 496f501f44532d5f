--liquibase formatted sql

--changeset test:before-the-gate
CREATE TABLE before_the_gate (id int);

--changeset test:gate
SELECT pg_advisory_xact_lock(42);

--changeset test:after-the-gate
CREATE TABLE after_the_gate (id int);
