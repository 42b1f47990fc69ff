-- Asks for work that leaves the shop, in the same step as the change that needs it. So no job is
-- lost, and none exists for a change that did not happen.

local function enqueue(kind, order, at)
  redis.call('ZADD', key.jobs(), 'LT', at, kind .. ':' .. order.id)
end
