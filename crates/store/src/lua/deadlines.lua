-- How orders end, and what happens when a sale's deadlines pass.
-- @include waiting_list

local LAPSES_AT_ONCE = 25

-- Ends a live order. A sale's units go to its waiting list or back on sale.
local function end_order(order, state, by, sale)
  transition(order, state, by, sale)
  if not sale then
    return
  end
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

-- A hold is over at its deadline, whether or not a sweeper has been by.
local function lapse_if_due(sale, order)
  if order and order.state == 'held' and now >= order.expires_at then
    end_order(order, 'expired', 'deadline', sale)
  end
  return order
end

-- Returns whether any had lapsed.
local function lapse_holds(sale)
  local due = redis.call('ZRANGE', key.sale_holds(sale.id), '-inf', now, 'BYSCORE', 'LIMIT', 0, LAPSES_AT_ONCE)
  for _, id in ipairs(due) do
    end_order(load_order(id), 'expired', 'deadline', sale)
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
