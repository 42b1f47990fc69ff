#!lua flags=allow-oom
-- Marks the shop as restored from a backup. It has forgotten invoices that were issued, so it
-- starts a new series, and it moves no money until it has caught up with Stripe. What was
-- queued may have gone out since, and a staff key may have been revoked, so both are dropped.
-- Arguments: the new series
-- Outcome: ok
-- @include clock, events

local latest = redis.call('XREVRANGE', key.events(), '+', '-', 'COUNT', 1)[1]
redis.call('HSETNX', key.settings(), 'behind_stripe', latest and latest[1]:match('%d+') or 0)
redis.call('HSET', key.settings(), 'invoice_series', ARGV[1], 'restored_at', now)
local queues = { 'mail-urgent', 'mail-normal', 'mail-bulk' }
for _, receiver in ipairs(redis.call('HKEYS', key.receivers())) do
  table.insert(queues, 'webhook-' .. receiver)
  redis.call('UNLINK', key.deliveries(receiver), key.recent_deliveries(receiver))
end
for _, queue in ipairs(queues) do
  redis.call('UNLINK', key.jobs(queue), key.job_failures(queue))
end
redis.call('UNLINK', key.digest(), key.staff_keys())
if redis.call('HGET', key.settings(), 'rehearsal') == '1' then
  redis.call('UNLINK', key.receivers())
end
announce('settings.changed')
return ok(nil)
