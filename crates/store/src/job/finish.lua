#!lua flags=allow-oom
-- Ends a lease. A job that failed waits half as long as it has been failing. One that was asked for
-- again meanwhile is left due, since this run may have missed what it was asked for.
-- Arguments: job, when its lease ends, how long until it runs again or '', its error or '', its queue
-- Outcome: ok
-- @include clock

local MIN_WAIT_MS, MAX_WAIT_MS = 1000, 600000
local job, lease_ends_at, wait_ms, failed_with, queue = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4], ARGV[5]
local due_at = tonumber(redis.call('ZSCORE', key.jobs(queue), job))

if failed_with == '' or not due_at then
  redis.call('HDEL', key.job_failures(queue), job)
else
  local earlier = redis.call('HGET', key.job_failures(queue), job)
  local failure = earlier and cjson.decode(earlier) or { queue = queue, id = job, since = now, tries = 0 }
  failure.tries, failure.error = failure.tries + 1, failed_with
  wait_ms = math.min(MIN_WAIT_MS + math.floor((now - failure.since) / 2), MAX_WAIT_MS)
  failure.retry_at = now + wait_ms
  redis.call('HSET', key.job_failures(queue), job, cjson.encode(failure))
end

if due_at == lease_ends_at and wait_ms then
  redis.call('ZADD', key.jobs(queue), now + wait_ms, job)
elseif due_at == lease_ends_at then
  redis.call('ZREM', key.jobs(queue), job)
end
return ok(nil)
