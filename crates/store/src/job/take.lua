#!lua flags=allow-oom
-- Leases the jobs that are due. They stay in the set, due again when the lease ends, so a server
-- that dies with one loses nothing.
-- Arguments: how many at most, how long the lease lasts
-- Outcome: ok(leases)
-- @include clock

local due = redis.call('ZRANGE', key.jobs(), '-inf', now, 'BYSCORE', 'LIMIT', 0, ARGV[1])
local leases = {}

for i, job in ipairs(due) do
  leases[i] = { job = job, ends_at = now + ARGV[2] }
  redis.call('ZADD', key.jobs(), leases[i].ends_at, job)
end
return ok(list(leases))
