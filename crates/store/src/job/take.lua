#!lua flags=allow-oom
-- Leases the jobs that are due, from the most urgent queue first. They stay in their set, due again
-- when the lease ends, so a server that dies with one loses nothing.
-- Arguments: how many at most, how long the lease lasts, the most in a minute or 0, the queues
-- Outcome: ok(leases)
-- @include clock

local count, ends_at, per_minute = tonumber(ARGV[1]), now + ARGV[2], tonumber(ARGV[3])

-- Each job uses up some time, and only a few seconds can be saved up.
local gap_ms, used_until = 60000 / per_minute, nil
if per_minute > 0 then
  used_until = math.max(redis.call('GET', key.mail_pace()) or 0, now - math.max(gap_ms, 5000))
  count = math.min(count, math.floor((now - used_until) / gap_ms))
end

local leases = {}
for _, queue in ipairs({ unpack(ARGV, 4) }) do
  local room = math.max(count - #leases, 0)
  local due = redis.call('ZRANGE', key.jobs(queue), '-inf', now, 'BYSCORE', 'LIMIT', 0, room, 'WITHSCORES')
  for i = 1, #due, 2 do
    local failure = cjson.decode(redis.call('HGET', key.job_failures(queue), due[i]) or '{}')
    redis.call('ZADD', key.jobs(queue), ends_at, due[i])
    table.insert(leases, {
      queue = queue, job = due[i], ends_at = ends_at,
      waited_ms = now - (failure.since or due[i + 1]), last_error = failure.error,
    })
  end
end
if used_until and #leases > 0 then
  redis.call('SET', key.mail_pace(), math.floor(used_until + #leases * gap_ms), 'EX', 60)
end
return ok(list(leases))
