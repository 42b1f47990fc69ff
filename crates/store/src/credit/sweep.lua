#!lua flags=allow-oom
-- Closes the packet or prize pool that is most overdue, and returns what is left in it.
-- Outcome: ok(whether to call again)
-- @include packet, pool

local due = redis.call('ZRANGE', key.credit_deadlines(), '-inf', now, 'BYSCORE', 'LIMIT', 0, 1)[1]
local kind, id = (due or ''):match('^(%a+):(.*)')
if kind == 'packet' then
  close_packet(load_packet(id))
elseif kind == 'pool' then
  close_pool(load_pool(id))
end
return ok(due ~= nil)
