-- An unpaid cart order keeps stock from other shoppers, and stays in Redis for good. So one network may
-- have only a few at a time, and give up only so many in a day. `order.networks` is whose it is.
-- @include share

local MAX_ABANDONED, A_DAY = 100, 24 * 3600

-- `limits` has `unpaid_orders` and `unpaid_units`, where 0 is none. Returns a refusal, or nil.
local function check_unpaid(network, limits, units)
  for i, id in ipairs(network.ids) do
    local function most(usual)
      return usual == 0 and math.huge or math.max(1, math.floor(usual * network.scale * SHARES[i] + 0.5))
    end
    if units + (redis.call('ZSCORE', key.unpaid_units(), id) or 0) > most(limits.unpaid_units) then
      return refuse('forbidden', 'unpaid_units', { too_large = most(limits.unpaid_units) })
    elseif redis.call('SCARD', key.unpaid_from(id)) >= most(limits.unpaid_orders) then
      return refuse('forbidden', 'unpaid_orders', { too_many = most(limits.unpaid_orders) })
    elseif tonumber(redis.call('GET', key.abandoned(id)) or 0) >= most(MAX_ABANDONED) then
      return { 'rate_limited', cjson.encode({ wait_ms = redis.call('PTTL', key.abandoned(id)) }) }
    end
  end
end

-- Each time that such an order is saved.
local function count_unpaid(order, units)
  local is_unpaid = (order.state == 'held' or order.state == 'placed') and not order.paid_at
  for _, id in ipairs(order.networks) do
    if redis.call(is_unpaid and 'SADD' or 'SREM', key.unpaid_from(id), order.id) == 1
      and tonumber(redis.call('ZINCRBY', key.unpaid_units(), is_unpaid and units or -units, id)) <= 0 then
      redis.call('ZREM', key.unpaid_units(), id)
    end
    if (order.state == 'cancelled' or order.state == 'expired') and redis.call('INCR', key.abandoned(id)) == 1 then
      redis.call('EXPIRE', key.abandoned(id), A_DAY)
    end
  end
  order.networks = is_unpaid and order.networks or nil
end
