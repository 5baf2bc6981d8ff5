-- For SQLite and PostgreSQL alike. Times are in UTC. Log Event makes Batch_Event_Log by itself.
CREATE TABLE IF NOT EXISTS Batch_Status (
  batch      integer PRIMARY KEY,
  status     text NOT NULL
);

CREATE TABLE IF NOT EXISTS Package_Status (
  package          text PRIMARY KEY,
  interval_minutes integer NOT NULL DEFAULT 0,
  status           text NOT NULL DEFAULT 'New',
  batch            integer,
  source_system    text,
  lset             timestamp NOT NULL DEFAULT '1900-01-01 00:00:00',
  cet              timestamp
);

CREATE TABLE IF NOT EXISTS Batch_Statistics (
  batch      integer NOT NULL,
  package    text NOT NULL,
  status     text NOT NULL,
  started_at timestamp NOT NULL,
  ended_at   timestamp
);

-- The children, and how often each is due.
INSERT INTO Package_Status (package, interval_minutes)
VALUES ('StgEmp', 60), ('StgModels', 15)
ON CONFLICT DO NOTHING;

CREATE TABLE IF NOT EXISTS stg_employee (id integer PRIMARY KEY, name text, changed_at timestamp NOT NULL);
CREATE TABLE IF NOT EXISTS stg_model    (id integer PRIMARY KEY, name text, changed_at timestamp NOT NULL);
CREATE TABLE IF NOT EXISTS employee     (id integer PRIMARY KEY, name text NOT NULL, changed_at timestamp NOT NULL);
CREATE TABLE IF NOT EXISTS model        (id integer PRIMARY KEY, name text NOT NULL, changed_at timestamp NOT NULL);

-- Made-up staging rows.
INSERT INTO stg_employee
VALUES (1, 'Miller', '2024-01-08 09:00:00'), (2, 'Millwright', '2024-01-09 10:30:00'), (3, 'Carter', '2024-02-01 08:15:00')
ON CONFLICT DO NOTHING;

INSERT INTO stg_model
VALUES (1, 'Overshot', '2024-01-10 12:00:00'), (2, 'Undershot', '2024-01-11 12:00:00'),
       (3, 'Breastshot', '2024-01-12 12:00:00'), (4, 'Pitchback', '2024-02-02 12:00:00')
ON CONFLICT DO NOTHING;
