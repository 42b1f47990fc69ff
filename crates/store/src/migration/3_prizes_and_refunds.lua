#!lua flags=allow-oom
-- Marks the orders that were won as prizes, and takes them off the best-seller boards. Gives each
-- order that was paid and then cancelled the record of its refund.
-- Arguments: how many orders are done
-- Outcome: ok(the same, or nil at the end)
-- @include search_index

local AT_ONCE, done = 200, tonumber(ARGV[1])
local ids = redis.call('LRANGE', key.orders(), done, done + AT_ONCE - 1)

for _, id in ipairs(ids) do
  local order = cjson.decode(redis.call('GET', key.order(id)))
  local is_unmarked_prize = order.stamps.held and not order.sale and not order.is_prize
  local lacks_refund = order.state == 'cancelled' and order.paid_at and order.total > 0 and not order.refunds

  if is_unmarked_prize then
    order.is_prize = true
    local handle = order.lines[1].label.handle
    for _, span in ipairs((order.state == 'placed' or order.state == 'fulfilled') and { order.day, 'all' } or {}) do
      if redis.call('ZADD', key.best_sellers(span), 'XX', 'INCR', -1, handle) then
        redis.call('ZREMRANGEBYSCORE', key.best_sellers(span), '-inf', 0)
      end
    end
    reindex(handle)
  end
  if lacks_refund then
    order.refunded = order.total
    order.refunds = {
      { id = id, amount = order.total, status = 'succeeded', at = order.paid_at, seq = order.stamps.cancelled },
    }
  end
  if is_unmarked_prize or lacks_refund then
    redis.call('SET', key.order(id), cjson.encode(order))
  end
end
return ok(#ids == AT_ONCE and done + AT_ONCE or nil)
