UPDATE Package_Status SET status = 'Succeeded', lset = :current_extract_time, source_system = :source
WHERE package = :package_name;

UPDATE Batch_Statistics SET status = 'Succeeded', ended_at = strftime('%Y-%m-%d %H:%M:%f', 'now')
WHERE package = :package_name AND status = 'Running';

UPDATE Batch_Status SET status = 'Succeeded' WHERE batch = :batch_number AND :is_master_package;
