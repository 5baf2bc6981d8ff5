CREATE OR REPLACE PROCEDURE usp_StartPackage(
  package_name text,
  INOUT current_extract_time timestamp,
  is_master_package boolean,
  INOUT batch_number integer,
  source text,
  INOUT last_extract_time timestamp DEFAULT NULL)
LANGUAGE plpgsql AS $$
BEGIN
  -- The master opens a new batch only if the last one succeeded.
  IF is_master_package THEN
    SELECT coalesce(max(batch), 0) + 1 INTO batch_number FROM Batch_Status WHERE status = 'Succeeded';
    INSERT INTO Batch_Status (batch, status) VALUES (batch_number, 'Running')
    ON CONFLICT (batch) DO UPDATE SET status = 'Running';
  END IF;

  INSERT INTO Package_Status (package) VALUES (package_name) ON CONFLICT DO NOTHING;

  UPDATE Package_Status
  SET status = 'Running', batch = batch_number, source_system = source, cet = current_extract_time
  WHERE package = package_name
  RETURNING lset INTO last_extract_time;

  -- A run that was killed has left its row open.
  UPDATE Batch_Statistics SET status = 'Failed' WHERE package = package_name AND status = 'Running';

  INSERT INTO Batch_Statistics (batch, package, status, started_at)
  VALUES (batch_number, package_name, 'Running', current_extract_time);
END
$$;

CREATE OR REPLACE PROCEDURE usp_EndPackage(
  package_name text,
  current_extract_time timestamp,
  is_master_package boolean,
  batch_number integer,
  source text)
LANGUAGE plpgsql AS $$
BEGIN
  UPDATE Package_Status SET status = 'Succeeded', lset = current_extract_time, source_system = source
  WHERE package = package_name;

  UPDATE Batch_Statistics SET status = 'Succeeded', ended_at = now() AT TIME ZONE 'UTC'
  WHERE package = package_name AND status = 'Running';

  UPDATE Batch_Status SET status = 'Succeeded' WHERE batch = batch_number AND is_master_package;
END
$$;
