SELECT package FROM Package_Status
WHERE package <> :master
  AND (status <> 'Succeeded'
       OR (batch <> :batch_number AND julianday(lset) + interval_minutes / 1440.0 <= julianday(:now)))
ORDER BY package;
