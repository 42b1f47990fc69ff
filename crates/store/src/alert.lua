#!lua flags=allow-oom
-- Raises an alert that is about no order, unless it is up already.
-- Arguments: its id, the alert as JSON
-- Outcome: ok
-- @include job

if redis.call('HSETNX', key.alerts(), ARGV[1], ARGV[2]) == 1 then
  enqueue_mail('normal', 'alert:' .. ARGV[1])
end
return ok(nil)
