#!lua flags=allow-oom
-- Gives each order the history that its own dates tell.
-- Arguments: how many orders are done
-- Outcome: ok(the same, or nil at the end)

local AT_ONCE, done = 200, tonumber(ARGV[1])
local ids = redis.call('LRANGE', key.orders(), done, done + AT_ONCE - 1)
for _, id in ipairs(ids) do
  local order = cjson.decode(redis.call('GET', key.order(id)))
  if order.placed_at and not order.history then
    order.history = { { at = order.placed_at, what = 'placed', by = 'shopper' } }
    order.history[2] = order.paid_at and { at = order.paid_at, what = 'paid', by = order.credit and 'shopper' or 'merchant' }
    for _, refund in ipairs(order.refunds or {}) do
      refund.is_told = refund.status == 'succeeded' or nil
    end
    redis.call('SET', key.order(id), cjson.encode(order))
  end
end
return ok(#ids == AT_ONCE and done + AT_ONCE or nil)
