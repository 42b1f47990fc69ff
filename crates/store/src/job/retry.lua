#!lua flags=allow-oom
-- Makes jobs due now, unless they are running: two servers must not both send one mail.
-- Arguments: queue, jobs
-- Outcome: ok
-- @include clock

local queue = ARGV[1]
for _, job in ipairs({ unpack(ARGV, 2) }) do
  local failure = redis.call('HGET', key.job_failures(queue), job)
  if failure and tonumber(redis.call('ZSCORE', key.jobs(queue), job)) == cjson.decode(failure).retry_at then
    redis.call('ZADD', key.jobs(queue), 'LT', now, job)
  end
end
return ok(nil)
