-- The master opens a new batch only if the last one succeeded.
INSERT INTO Batch_Status (batch, status)
SELECT (SELECT coalesce(max(batch), 0) + 1 FROM Batch_Status WHERE status = 'Succeeded'), 'Running'
WHERE :is_master_package
ON CONFLICT (batch) DO UPDATE SET status = 'Running';

INSERT INTO Package_Status (package) VALUES (:package_name) ON CONFLICT DO NOTHING;

UPDATE Package_Status
SET status = 'Running',
    batch = iif(:is_master_package, (SELECT max(batch) FROM Batch_Status), :batch_number),
    source_system = :source,
    cet = :current_extract_time
WHERE package = :package_name;

-- A run that was killed has left its row open.
UPDATE Batch_Statistics SET status = 'Failed' WHERE package = :package_name AND status = 'Running';

INSERT INTO Batch_Statistics (batch, package, status, started_at)
SELECT batch, package, status, cet FROM Package_Status WHERE package = :package_name;

SELECT batch AS batch_number, cet AS current_extract_time, lset AS last_extract_time
FROM Package_Status WHERE package = :package_name;
