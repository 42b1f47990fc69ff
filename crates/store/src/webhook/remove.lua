#!lua flags=allow-oom
-- Removes a receiver, with all that waits for it.
-- Arguments: receiver
-- Outcome: ok

local receiver, queue = ARGV[1], 'webhook-' .. ARGV[1]
redis.call('HDEL', key.receivers(), receiver)
redis.call('UNLINK', key.deliveries(receiver), key.recent_deliveries(receiver), key.jobs(queue), key.job_failures(queue))
return ok(nil)
