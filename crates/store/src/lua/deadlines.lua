-- How a sale's orders end, and what happens when its deadlines pass.
-- @include waiting_list

local LAPSES_AT_ONCE = 25

-- Ends a live order. Its units go to the waiting list or back on sale, or after the close to
-- ordinary stock.
local function end_sale_order(sale, order, state)
  local line = order.lines[1]
  local from = order.state == 'held' and 'held' or 'sold'
  move_in_sale(sale, line.variant, line.quantity, from, sale.closed_seq and 'returned' or 'available')
  redis.call('ZREM', key.sale_holds(sale.id), order.id)
  redis.call('ZREM', key.sale_winners(sale.id), order.id)
  enter_state(order, state)
  local participation = load_participation(sale, order.shopper)
  participation[state] = (participation[state] or 0) + 1
  -- Someone who bought both as a guest and in their account still has a claim.
  local other = load_order(participation.other_purchase)
  if other and is_live(other) then
    redis.call('HSET', key.sale_claims(sale.id), order.shopper, other.id)
  end
  save_participation(sale, order.shopper, participation)
  serve_waiting(sale)
end

-- The same for any order. One from a cart or a prize draw has no sale.
local function end_order(sale, order, state)
  if sale then
    return end_sale_order(sale, order, state)
  end
  for _, line in ipairs(order.lines) do
    move_stock(line.variant, line.quantity, order.state == 'held' and 'held' or 'sold', 'available')
  end
  redis.call('ZREM', key.unpaid(), order.id)
  enter_state(order, state)
end

-- A hold is over at its deadline, whether or not a sweeper has been by.
local function lapse_if_due(sale, order)
  if order and order.state == 'held' and now >= order.expires_at then
    end_order(sale, order, 'expired')
  end
  return order
end

-- Returns whether any had lapsed.
local function lapse_holds(sale)
  local due = redis.call('ZRANGE', key.sale_holds(sale.id), '-inf', now, 'BYSCORE', 'LIMIT', 0, LAPSES_AT_ONCE)
  for _, id in ipairs(due) do
    end_sale_order(sale, load_order(id), 'expired')
  end
  return #due > 0
end

-- When the sale next needs a sweep, or nil if it never will.
local function next_deadline(sale)
  local first_hold = tonumber(redis.call('ZRANGE', key.sale_holds(sale.id), 0, 0, 'WITHSCORES')[2])
  if sale.closed_seq then
    return first_hold
  elseif (sale.awaits_draw and not sale.is_paused) or next_waiting(sale) then
    return math.max(now, sale.opens_at)
  end
  return math.min(first_hold or sale.closes_at, sale.closes_at)
end
