#!lua flags=allow-oom
-- Tends the sale whose deadline is most overdue. Deadlines are data, not TTLs: a key that expires
-- cannot put its units back.
-- Outcome: ok(now, whether to call again)
-- @include sale

local id = redis.call('ZRANGE', key.deadlines(), '-inf', now, 'BYSCORE', 'LIMIT', 0, 1)[1]
if not id then
  return ok({ now, false })
end

local sale = load_sale(id)
tend_sale(sale)
local deadline = next_deadline(sale)
if deadline then
  redis.call('ZADD', key.deadlines(), deadline, id)
else
  redis.call('ZREM', key.deadlines(), id)
end
return ok({ now, true })
