SELECT package FROM Package_Status
WHERE package <> :master
  AND (status <> 'Succeeded'
       OR (batch <> :batch_number AND lset + make_interval(mins => interval_minutes) <= :now))
ORDER BY package;
